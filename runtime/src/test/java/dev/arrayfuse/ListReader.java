package dev.arrayfuse;

import java.io.IOException;
import java.util.List;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;

/// Serves rows of [Fixture#SCHEMA] in batches of one size.
class ListReader extends ArrowReader {
  private final Fixture fixture;
  private final List<List<Object>> rows;
  private final int batchRows;
  int served;
  boolean closed;

  ListReader(Fixture fixture, List<List<Object>> rows, int batchRows) {
    super(fixture.allocator);
    this.fixture = fixture;
    this.rows = rows;
    this.batchRows = batchRows;
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    if (served == rows.size()) {
      return false;
    }
    int end = Math.min(rows.size(), served + batchRows);
    fill(getVectorSchemaRoot(), rows.subList(served, end));
    served = end;
    return true;
  }

  void fill(VectorSchemaRoot root, List<List<Object>> next) throws IOException {
    try (VectorSchemaRoot batch = fixture.batch(Fixture.SCHEMA, next);
        ArrowRecordBatch unloaded = new VectorUnloader(batch).getRecordBatch()) {
      new VectorLoader(root).load(unloaded);
    }
  }

  @Override
  public long bytesRead() {
    return served;
  }

  @Override
  protected void closeReadSource() {
    closed = true;
  }

  @Override
  protected Schema readSchema() {
    return Fixture.SCHEMA;
  }
}
