package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.function.user.Journal;
import java.util.function.IntBinaryOperator;

/// The rows `[from, to)` of an input, to be evaluated as one batch.
///
/// @param workers how many threads may share it
/// @param memory holds its results
/// @param journal what users' functions have given for these rows
public record RowRange(
    InputBatch input,
    int from,
    int to,
    int workers,
    OnFailure onFailure,
    Workspace memory,
    Journal journal) {
  /// What becomes of a row that fails.
  public enum OnFailure {
    RAISE,
    /// The result has the rows before it, and its error.
    STOP,
    /// It goes to the rejects.
    REJECT
  }

  public int rows() {
    return to - from;
  }

  /// New bits for its rows, from the bytes of two such sets.
  long combine(long left, long right, IntBinaryOperator operator) {
    long bytes = (rows() + 7L) / 8;
    long bits = memory.scratch(bytes);
    for (long at = 0; at < bytes; at++) {
      Native.putByte(
          bits + at,
          (byte) operator.applyAsInt(Native.getByte(left + at), Native.getByte(right + at)));
    }
    return bits;
  }

  public RowRange with(InputBatch sameRows) {
    return new RowRange(sameRows, from, to, workers, onFailure, memory, journal);
  }
}
