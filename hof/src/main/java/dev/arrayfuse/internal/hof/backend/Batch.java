package dev.arrayfuse.internal.hof.backend;

import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.hof.ir.Storage;

/// The checked inputs of one run, and the memory for its results. The caller frees all of it,
/// whatever happens.
public interface Batch {
  int rows();

  /// The buffer of `program.inputs().get(index)`.
  InputBuffer input(int index);

  /// The buffer for `program.results().get(index)`.
  OutputBuffer result(int index);

  /// A buffer that lives until the run ends.
  OutputBuffer temporary(Storage storage);

  Tally tally();
}
