package dev.arrayfuse.internal.columnar.memory;

/// Bitmaps in native memory, in Arrow's order. No method touches a byte that holds none of the bits
/// it is given.
public final class Bits {
  private Bits() {}

  /// A word whose low `count` bits are set, for a count from 1 to 64.
  public static long lowMask(int count) {
    return -1L >>> -count;
  }

  /// The `count` bits from `from` on, for a count from 1 to 64.
  public static long read(long address, long from, int count) {
    long at = address + (from >>> 3);
    int shift = (int) from & 7;
    int end = shift + count;
    long word = 0;
    if (end > 56) {
      word = Native.getLong(at) >>> shift;
      if (end > 64) {
        word |= (long) Native.getByte(at + 8) << -shift;
      }
    } else {
      for (int bit = 0; bit < end; bit += 8) {
        word |= (Native.getByte(at + (bit >>> 3)) & 0xFFL) << bit;
      }
      word >>>= shift;
    }
    return word & lowMask(count);
  }

  /// Replaces the `count` bits from `from` on by the low bits of `word`, for a count from 1 to 64.
  public static void write(long address, long from, int count, long word) {
    long at = address + (from >>> 3);
    int shift = (int) from & 7;
    if (shift == 0 && count == 64) {
      Native.putLong(at, word);
      return;
    }
    long mask = lowMask(count);
    long bits = word & mask;
    Native.putByte(at, (byte) ((Native.getByte(at) & ~(mask << shift)) | bits << shift));
    for (int done = 8 - shift; done < count; done += 8) {
      at++;
      Native.putByte(at, (byte) ((Native.getByte(at) & ~(mask >>> done)) | bits >>> done));
    }
  }

  /// The ranges must not overlap.
  public static void copy(long source, long from, long target, long to, long count) {
    long done = Math.min(count, -to & 7);
    if (done > 0) {
      write(target, to, (int) done, read(source, from, (int) done));
    }
    if (((from + done) & 7) == 0 && count - done >= 512) {
      long bytes = (count - done) >>> 3;
      Native.copy(source + ((from + done) >>> 3), target + ((to + done) >>> 3), bytes);
      done += bytes << 3;
    }
    for (; done < count; done += 64) {
      int step = (int) Math.min(64, count - done);
      write(target, to + done, step, read(source, from + done, step));
    }
  }

  public static void fill(long address, long from, long count, boolean value) {
    long word = value ? -1 : 0;
    long done = Math.min(count, -from & 7);
    if (done > 0) {
      write(address, from, (int) done, word);
    }
    if (count - done >= 4096) {
      long bytes = (count - done) >>> 3;
      Native.fill(address + ((from + done) >>> 3), bytes, (byte) word);
      done += bytes << 3;
    }
    for (; done < count; done += 64) {
      write(address, from + done, (int) Math.min(64, count - done), word);
    }
  }

  /// How many of the `count` bits from `from` on are set.
  public static long count(long address, long from, long count) {
    long set = 0;
    for (long done = 0; done < count; done += 64) {
      set += Long.bitCount(read(address, from + done, (int) Math.min(64, count - done)));
    }
    return set;
  }

  /// Whether all `count` bits from `from` on are set.
  public static boolean allSet(long bits, long from, long count) {
    int head = (int) Math.min(count, -from & 7);
    if (head > 0 && read(bits, from, head) != lowMask(head)) {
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
    return tail == 0 || read(first, 64 * words, tail) == lowMask(tail);
  }

  /// The first set bit in `[from, to)`, or `to`.
  public static long nextSet(long address, long from, long to) {
    for (long at = from; at < to; at += 64) {
      long word = read(address, at, (int) Math.min(64, to - at));
      if (word != 0) {
        return at + Long.numberOfTrailingZeros(word);
      }
    }
    return to;
  }
}
