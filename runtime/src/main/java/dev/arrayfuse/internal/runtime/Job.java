package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.internal.hof.memory.Workspace;

/// The rows `[from, to)` of an input, to be evaluated as one batch.
///
/// @param workers how many threads may share it
/// @param memory holds its results
record Job(Input input, int from, int to, int workers, OnFailure onFailure, Workspace memory) {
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
