package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.Workers;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.Split;
import java.io.IOException;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// A split whose first batch a worker decodes while it waits for its turn.
final class PendingSplit implements AutoCloseable {
  /// A batch, and the memory that its taker closes.
  record Decoded(Batch batch, Workspace memory) {}

  private final Split split;
  private final BufferAllocator allocator;
  private Workers.@Nullable Task<@Nullable Decoded> first;

  PendingSplit(Split split, BufferAllocator allocator, Workers workers) {
    this.split = split;
    this.allocator = allocator;
    this.first = split.isDecoded() ? null : workers.<@Nullable Decoded>start(this::decode);
  }

  boolean isDecoded() {
    return split.isDecoded();
  }

  /// The next batch that has rows or stands for skipped ones, or null at the end.
  @Nullable Decoded take() throws IOException {
    Decoded next = first == null ? decode() : first.join();
    first = null;
    return next;
  }

  private @Nullable Decoded decode() throws IOException {
    Workspace memory = new Workspace(allocator);
    try {
      for (Batch batch = split.next(memory); batch != null; batch = split.next(memory)) {
        if (batch.rows() > 0 || batch.skippedRows() > 0 || !batch.bad().isEmpty()) {
          return new Decoded(batch, memory);
        }
        memory.close();
      }
    } catch (IOException | RuntimeException | Error e) {
      memory.close();
      throw e;
    }
    memory.close();
    return null;
  }

  @Override
  public void close() {
    Decoded untaken = first == null ? null : first.cancel();
    if (untaken != null) {
      untaken.memory.close();
    }
    split.close();
  }
}
