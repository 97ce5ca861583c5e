package dev.arrayfuse.internal.runtime.stream;

import dev.arrayfuse.internal.runtime.bind.HeldTable;
import dev.arrayfuse.internal.runtime.bind.TableChunk;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Stands for a resident table as the source of a stream, which takes its chunks as they are.
public final class TableReader extends ArrowReader {
  private final HeldTable table;
  private final AtomicBoolean closed = new AtomicBoolean();
  private int next;

  /// The caller has entered the table's lifetime, and closing exits it.
  public TableReader(HeldTable table, BufferAllocator allocator) {
    super(allocator);
    this.table = table;
  }

  /// Null at the end.
  @Nullable TableChunk nextChunk() {
    return next < table.chunks().size() ? table.chunks().get(next++) : null;
  }

  @Override
  public boolean loadNextBatch() {
    throw new IllegalStateException("Its rows are never vectors");
  }

  @Override
  public long bytesRead() {
    return 0;
  }

  @Override
  protected Schema readSchema() {
    return table.schema();
  }

  @Override
  protected void closeReadSource() {
    if (!closed.getAndSet(true)) {
      table.lifetime().exit();
    }
  }
}
