package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.ir.Storage;

/// The jobs of `chores.cl`, with the integers that each takes. A start is a place in the heap, and
/// `wanted` is the first of the cells that say which rows are wanted.
public enum Chore {
  /// The cells of the bytes, of the bitmap and of their count. An item makes one byte of the
  /// bitmap.
  PACK,
  /// The rounds. It overwrites the start of the heap.
  SPIN,
  /// The start. An item copies eight bytes of the other buffer.
  COPY,
  /// `wanted`, the start of a list of rows or -1 for all, their count, and the start of the result.
  BEST_OF,
  /// `wanted`, the start of a list with a row for each item, and how many are wanted.
  SET_BAR,
  /// `wanted`, and the start of an integer for each row, which becomes 1 if the row is wanted.
  MARK,
  /// The start of the prefix sums of those, and that of the list of the rows.
  LIST,
  /// The starts of that list, of a column and of its values at those rows, and their bits.
  GATHER;

  public static final String ENTRY_POINT = "run_chore";

  /// What stand for the start of a bitmap whose bits are all the same.
  public static final long ALL_SET = -1;

  public static final long NONE_SET = -2;

  /// The kind of a sort key that is an unsigned `I64`. That of any other is its storage's code.
  public static final long UNSIGNED = -1;

  public static String source(KernelTarget target) {
    return KernelText.prelude(target)
        + KernelText.define("", values())
        + KernelText.define("KIND_", Storage.values())
        + KernelText.define("KIND_UNSIGNED", UNSIGNED)
        + KernelText.define("ALL_SET", ALL_SET)
        + KernelText.define("NONE_SET", NONE_SET)
        + KernelText.resource("chores.cl");
  }
}
