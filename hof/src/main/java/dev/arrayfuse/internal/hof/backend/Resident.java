package dev.arrayfuse.internal.hof.backend;

import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.hof.ir.Source;
import org.jspecify.annotations.Nullable;

/// Consecutive rows of a resident table. They never change, and any thread may ask for them.
public interface Resident {
  Residency residency();

  /// Whether the input is of one of its columns, and not of a parameter or a constant.
  boolean has(Source.Input input);

  /// For all its rows. It is the same memory at every call.
  InputBuffer buffer(Source.Input input);

  /// The numbers of a list in each row, in blocks that are made on first use. Null if they would be
  /// mostly padding, or the table's allocator has no room for them.
  @Nullable RowBlocks blocks(Source.Input values);
}
