package dev.arrayfuse.internal.perf.engine;

import dev.arrayfuse.internal.perf.workload.Batch;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/// Reads batches that are in memory, with no copy.
public final class Replayer extends ArrowReader {
  private final Iterator<Batch> batches;
  private final VectorSchemaRoot root;
  private Batch current;

  public Replayer(List<Batch> batches, BufferAllocator allocator) {
    super(allocator);
    this.batches = batches.iterator();
    this.current = batches.getFirst();
    this.root = VectorSchemaRoot.create(current.root().getSchema(), allocator);
  }

  @Override
  public boolean loadNextBatch() {
    if (!batches.hasNext()) {
      return false;
    }
    current = batches.next();
    Batch.share(current.root(), root);
    return true;
  }

  @Override
  public VectorSchemaRoot getVectorSchemaRoot() {
    return root;
  }

  @Override
  public Dictionary lookup(long id) {
    return current.dictionaries().lookup(id);
  }

  @Override
  public Set<Long> getDictionaryIds() {
    return current.dictionaries().getDictionaryIds();
  }

  @Override
  public Map<Long, Dictionary> getDictionaryVectors() {
    return getDictionaryIds().stream().collect(Collectors.toMap(id -> id, this::lookup));
  }

  @Override
  public long bytesRead() {
    return 0;
  }

  @Override
  protected void closeReadSource() {
    root.close();
  }

  @Override
  protected Schema readSchema() {
    return root.getSchema();
  }
}
