package dev.arrayfuse.internal.io.column;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A reader that finds where a batch ends only by decoding it.
public abstract class SequentialReader implements BatchReader {
  private long rowsRead;

  /// The next batch, or null at the end.
  ///
  /// @param columns see [Scan#columns]
  /// @param workspace owns the batch's buffers
  protected abstract @Nullable Batch next(List<Integer> columns, Workspace workspace)
      throws IOException;

  @Override
  public final @Nullable Split nextSplit(Scan scan) throws IOException {
    try (Workspace workspace = new Workspace(scan.allocator())) {
      Batch batch = next(scan.columns(), workspace);
      if (batch == null) {
        return null;
      }
      rowsRead += batch.rows();
      return new Decoded(batch, rowsRead - batch.rows(), new Workspace(scan.allocator()));
    }
  }

  private static final class Decoded implements Split {
    private final long firstRow;
    private final Workspace memory;
    private @Nullable Batch batch;

    Decoded(Batch batch, long firstRow, Workspace memory) {
      this.batch = batch;
      this.firstRow = firstRow;
      this.memory = memory;
      batch.columns().forEach(column -> column.retainIn(memory));
    }

    @Override
    public long firstRow() {
      return firstRow;
    }

    @Override
    public @Nullable Batch next(Workspace workspace) {
      Batch next = batch;
      batch = null;
      if (next != null) {
        next.columns().forEach(column -> column.retainIn(workspace));
      }
      return next;
    }

    @Override
    public boolean isDecoded() {
      return true;
    }

    @Override
    public void close() {
      memory.close();
    }
  }
}
