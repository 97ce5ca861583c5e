package dev.arrayfuse.internal.hof.hash;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.hof.ir.Reduction;

/// A count and that many indexes, as `int`s that run down from an address. [Chains] may begin at
/// the same address.
public final class IndexList {
  private IndexList() {}

  /// The words that it takes below its address. They are a multiple of four, as those of a table
  /// are, so that no entry straddles two cache lines.
  public static long words(int count) {
    return (count / 8 + 1) * 4L;
  }

  public static void setCount(long list, int count) {
    Native.putInt(list - 4, count);
  }

  public static void set(long list, int position, int index) {
    Native.putInt(list - 8 - 4L * position, index);
  }

  /// [Reduction#NONE] outside the list.
  public static int get(long list, int position) {
    return Integer.compareUnsigned(position, Native.getInt(list - 4)) < 0
        ? Native.getInt(list - 8 - 4L * position)
        : Reduction.NONE;
  }
}
