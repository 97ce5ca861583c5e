package dev.arrayfuse.internal.io.parquet;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.apache.arrow.memory.ArrowBuf;

/// Bitmaps on the heap, as [LevelBits] gives them.
public final class Bitmaps {
  private Bitmaps() {}

  public static int count(long[] bits) {
    int count = 0;
    for (long word : bits) {
      count += Long.bitCount(word);
    }
    return count;
  }

  public static int count(long[] bits, int from, int to) {
    if (from == to) {
      return 0;
    }
    int last = (to - 1) >>> 6;
    int count = -Long.bitCount(bits[from >>> 6] & ~(-1L << from));
    for (int word = from >>> 6; word < last; word++) {
      count += Long.bitCount(bits[word]);
    }
    return count + Long.bitCount(bits[last] & (-1L >>> -to));
  }

  /// The position of the set bit that has `skipped` others between `from` and it, or else `end`.
  public static int select(long[] bits, int from, int skipped, int end) {
    int left = skipped;
    long mask = -1L << from;
    for (int word = from >>> 6; word < bits.length; word++, mask = -1) {
      long set = bits[word] & mask;
      if (Long.bitCount(set) > left) {
        for (; left > 0; left--) {
          set &= set - 1;
        }
        return Long.SIZE * word + Long.numberOfTrailingZeros(set);
      }
      left -= Long.bitCount(set);
    }
    return end;
  }

  /// Clears in the first what is set in the second, and returns the first.
  public static long[] without(long[] bits, long[] others) {
    for (int i = 0; i < bits.length; i++) {
      bits[i] &= ~others[i];
    }
    return bits;
  }

  /// Appends the bits at the chosen positions to `count` bits, and returns the new count.
  ///
  /// @param target is clear past those, and has a word to spare
  public static int appendChosen(long[] bits, long[] chosen, long[] target, int count) {
    int at = count;
    for (int i = 0; i < bits.length; i++) {
      long picked = Long.compress(bits[i], chosen[i]);
      target[at >>> 6] |= picked << at;
      target[(at >>> 6) + 1] |= (picked >>> 1) >>> ~at;
      at += Long.bitCount(chosen[i]);
    }
    return at;
  }

  public static ArrowBuf toArrow(long[] bits, int count, Workspace workspace) {
    ArrowBuf bitmap = workspace.allocate((count + 7L) / 8);
    MemorySegment.copy(
        bits,
        0,
        Native.ALL,
        ValueLayout.JAVA_LONG_UNALIGNED,
        bitmap.memoryAddress(),
        LevelBits.words(count));
    return bitmap;
  }
}
