package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.function.user.Journal;

/// The rows `[from, to)` of an input, to be evaluated as one batch.
///
/// @param workers how many threads may share it
/// @param memory holds its results
/// @param journal what users' functions have given for these rows
record Job(
    Input input,
    int from,
    int to,
    int workers,
    OnFailure onFailure,
    Workspace memory,
    Journal journal) {
  /// What becomes of a row that fails.
  enum OnFailure {
    RAISE,
    /// The outcome has the rows before it, and its error.
    STOP,
    /// It goes to the rejects.
    REJECT
  }

  int rows() {
    return to - from;
  }
}
