package dev.arrayfuse.it.safety;

import java.io.IOException;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;

/// Serves batches that the test keeps.
public class BatchesReader extends ArrowReader {
  private final List<VectorSchemaRoot> batches;
  int served;
  volatile boolean closed;

  public BatchesReader(List<VectorSchemaRoot> batches, BufferAllocator allocator) {
    super(allocator);
    this.batches = batches;
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    if (served == batches.size()) {
      return false;
    }
    try (ArrowRecordBatch next = new VectorUnloader(batches.get(served++)).getRecordBatch()) {
      new VectorLoader(getVectorSchemaRoot()).load(next);
    }
    return true;
  }

  @Override
  public long bytesRead() {
    return 0;
  }

  @Override
  protected void closeReadSource() {
    closed = true;
  }

  @Override
  protected Schema readSchema() {
    return batches.getFirst().getSchema();
  }
}
