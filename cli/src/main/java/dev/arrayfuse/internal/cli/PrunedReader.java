package dev.arrayfuse.internal.cli;

import dev.arrayfuse.io.Input;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.IntConsumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/// Reads some of an input's columns, and puts a column of nulls in the place of each other one.
///
/// So a projection that was resolved against all the columns runs as it is. Resolving it again
/// against fewer could change it: `* EXCEPT (b)` and `if(true, a, b)` never read `b`, but need it.
final class PrunedReader extends ArrowReader {
  private final List<Field> columns;
  private final ArrowReader source;
  private final IntConsumer rowsRead;
  private VectorSchemaRoot batch;

  PrunedReader(Input input, List<String> names, IntConsumer rowsRead, BufferAllocator allocator)
      throws IOException {
    super(allocator);
    this.columns = input.schema().getFields();
    this.source = input.read(names);
    this.rowsRead = rowsRead;
    this.batch = padded();
  }

  private VectorSchemaRoot padded() throws IOException {
    VectorSchemaRoot read = source.getVectorSchemaRoot();
    Map<String, Queue<FieldVector>> byName = new HashMap<>();
    for (FieldVector vector : read.getFieldVectors()) {
      byName.computeIfAbsent(vector.getName(), _ -> new ArrayDeque<>()).add(vector);
    }
    List<FieldVector> vectors = new ArrayList<>();
    for (Field column : columns) {
      Queue<FieldVector> named = byName.get(column.getName());
      vectors.add(
          named == null ? new NullVector(column.getName(), read.getRowCount()) : named.remove());
    }
    List<Field> fields = vectors.stream().map(FieldVector::getField).toList();
    return new VectorSchemaRoot(
        new Schema(fields, read.getSchema().getCustomMetadata()), vectors, read.getRowCount());
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    if (!source.loadNextBatch()) {
      return false;
    }
    batch = padded();
    rowsRead.accept(batch.getRowCount());
    return true;
  }

  @Override
  public VectorSchemaRoot getVectorSchemaRoot() {
    return batch;
  }

  @Override
  public Map<Long, Dictionary> getDictionaryVectors() throws IOException {
    return source.getDictionaryVectors();
  }

  @Override
  public Dictionary lookup(long id) {
    return source.lookup(id);
  }

  @Override
  public Set<Long> getDictionaryIds() {
    return source.getDictionaryIds();
  }

  @Override
  public long bytesRead() {
    return source.bytesRead();
  }

  @Override
  protected Schema readSchema() {
    return batch.getSchema();
  }

  /// The input owns the source, and closes it.
  @Override
  protected void closeReadSource() {}
}
