package dev.arrayfuse.internal.io.column;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Consecutive rows of a file, as a rule one batch, that any thread can decode while other threads
/// decode the rows around them. One thread at a time uses it.
public interface Split extends AutoCloseable {
  long UNCOUNTED = -1;

  /// Stands for rows that are not read.
  static Split skipping(long firstRow, long rows) {
    Iterator<Batch> only = List.of(new Batch(0, List.of(), rows, List.of())).iterator();
    return new Split() {
      @Override
      public long firstRow() {
        return firstRow;
      }

      @Override
      public @Nullable Batch next(Workspace workspace) {
        return only.hasNext() ? only.next() : null;
      }
    };
  }

  /// How many rows of the file come before it, for messages, or [#UNCOUNTED].
  long firstRow();

  /// The next batch, or null at the end.
  ///
  /// @param workspace owns the batch's buffers
  @Nullable Batch next(Workspace workspace) throws IOException;

  /// Whether cutting it off was all the work, so that to read further ahead gains nothing.
  default boolean isDecoded() {
    return false;
  }

  /// Called once, before the file is closed.
  @Override
  default void close() {}
}
