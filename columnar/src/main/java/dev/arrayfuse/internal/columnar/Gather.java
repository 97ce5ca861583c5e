package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.Native;

/// Copies the selected values of one flat buffer to another. A run of nulls gives zeros.
final class Gather {

  private Gather() {}

  /// Writes from bit `to` of the target on.
  static void bits(long source, Selection selection, long target, long to) {
    for (int run = 0; run < selection.runs(); run++) {
      int start = selection.start(run);
      int length = selection.length(run);
      if (length == 1) {
        Native.putBit(target, to, start != Selection.NULLS && Native.getBit(source, start));
      } else if (start == Selection.NULLS) {
        Bits.fill(target, to, length, false);
      } else {
        Bits.copy(source, start, target, to, length);
      }
      to += length;
    }
  }

  static void values(long source, int width, Selection selection, long target) {
    for (int run = 0; run < selection.runs(); run++) {
      long start = selection.start(run);
      long bytes = (long) selection.length(run) * width;
      if (start == Selection.NULLS) {
        Native.fill(target, bytes, (byte) 0);
      } else if (bytes == Long.BYTES) {
        Native.putLong(target, Native.getLong(source + start * width));
      } else {
        Bytes.copy(source + start * width, target, bytes);
      }
      target += bytes;
    }
  }
}
