package dev.arrayfuse.internal.hof.arrow;

import dev.arrayfuse.internal.hof.memory.Bits;
import dev.arrayfuse.internal.hof.memory.Native;

/// Copies the selected values of one flat buffer to another. A run of nulls gives zeros.
public final class Gather {
  /// Below this many bytes, a loop beats the call that copies in bulk.
  private static final int SHORT_RUN = 64;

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
      } else {
        bytes(source + start * width, target, bytes);
      }
      target += bytes;
    }
  }

  public static void bytes(long source, long target, long bytes) {
    if (bytes >= 4 && bytes <= 16) {
      // Four moves that overlap cover any such length, with no branch to mispredict.
      long step = bytes >> 3 << 2;
      long last = bytes - 4;
      Native.putInt(target, Native.getInt(source));
      Native.putInt(target + step, Native.getInt(source + step));
      Native.putInt(target + last - step, Native.getInt(source + last - step));
      Native.putInt(target + last, Native.getInt(source + last));
    } else if (bytes > 16 && bytes < SHORT_RUN) {
      for (long at = 0; at < bytes - 8; at += 8) {
        Native.putLong(target + at, Native.getLong(source + at));
      }
      Native.putLong(target + bytes - 8, Native.getLong(source + bytes - 8));
    } else {
      Native.copy(source, target, bytes);
    }
  }

  /// Whether all `count` bits from `from` on are set.
  static boolean allSet(long bits, long from, long count) {
    int head = (int) Math.min(count, -from & 7);
    if (head > 0 && Bits.read(bits, from, head) != Bits.lowMask(head)) {
      return false;
    }
    long first = bits + ((from + head) >>> 3);
    long words = (count - head) >>> 6;
    for (long word = 0; word < words; word++) {
      if (Native.getLong(first + 8 * word) != -1) {
        return false;
      }
    }
    int tail = (int) (count - head) & 63;
    return tail == 0 || Bits.read(first, 64 * words, tail) == Bits.lowMask(tail);
  }
}
