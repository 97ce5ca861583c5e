package dev.arrayfuse.internal.hof.backend;

import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.hof.ir.Storage;
import org.jspecify.annotations.Nullable;

/// The checked inputs of one run, and the memory for its results. The caller frees all of it,
/// whatever happens.
public interface Batch {
  int rows();

  /// The buffer of `program.inputs().get(index)`.
  InputBuffer input(int index);

  /// The part of a resident table that its rows lie in, if they do. Each input of a column is then
  /// within that part's own buffer.
  default @Nullable Resident resident() {
    return null;
  }

  /// The place of its first row in [#resident].
  default int firstResidentRow() {
    return 0;
  }

  /// For an input of a parameter, a literal or a table, an object that is the same for as long as
  /// its contents are. Null for a column.
  default @Nullable Object constant(int index) {
    return null;
  }

  /// The buffer for `program.results().get(index)`.
  OutputBuffer result(int index);

  /// A buffer that lives until the run ends.
  OutputBuffer temporary(Storage storage);

  Tally tally();
}
