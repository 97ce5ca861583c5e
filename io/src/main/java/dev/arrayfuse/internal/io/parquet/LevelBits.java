package dev.arrayfuse.internal.io.parquet;

import dev.arrayfuse.internal.columnar.memory.Bits;
import java.util.Arrays;

/// The repetition or definition levels of some entries, as one bitmap for each binary digit. So 64
/// levels are compared at once. The highest level is stored as no bit at all, which makes the
/// elements of a list without nulls free.
public final class LevelBits {
  private final int max;
  private final int width;

  /// The lowest bit of each level, where a word holds them side by side.
  private final long lanes;

  private final long[][] planes;

  /// All start at the highest level.
  public LevelBits(int max, int capacity) {
    this.max = max;
    this.width = bitWidth(max);
    this.planes = new long[width][words(capacity) + 1];
    long lowest = 0;
    for (int bit = 0; width > 0 && bit + width <= Long.SIZE; bit += width) {
      lowest |= 1L << bit;
    }
    this.lanes = lowest;
  }

  public static int bitWidth(int max) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(max);
  }

  public static int words(int bits) {
    return (int) ((bits + 63L) >>> 6);
  }

  public int max() {
    return max;
  }

  public int width() {
    return width;
  }

  public void reserve(int capacity) {
    if (width > 0 && planes[0].length <= words(capacity)) {
      Arrays.setAll(planes, digit -> Arrays.copyOf(planes[digit], 2 * words(capacity) + 1));
    }
  }

  /// Each entry may be given its level once, by any of the setters.
  public void set(int position, int level) {
    for (int digit = 0, bits = level ^ max; bits != 0; digit++, bits >>>= 1) {
      planes[digit][position >>> 6] |= (bits & 1L) << position;
    }
  }

  /// Sets the entry `from + i` for each bit `i` of the mask.
  public void set(int from, long mask, int level) {
    for (int digit = 0, bits = level ^ max; bits != 0; digit++, bits >>>= 1) {
      or(planes[digit], from, mask & -(bits & 1L));
    }
  }

  public void fill(int from, int count, int level) {
    for (int done = 0; level != max && done < count; done += Long.SIZE) {
      set(from + done, Bits.lowMask(Math.min(Long.SIZE, count - done)), level);
    }
  }

  /// Sets as many levels as a word can hold side by side, or fewer.
  public void setPacked(int from, int count, long packed) {
    long bits = (packed ^ (lanes * max)) & Bits.lowMask(count * width);
    if (width == 1) {
      or(planes[0], from, bits);
      return;
    }
    for (int digit = 0; digit < width; digit++) {
      or(planes[digit], from, Long.compress(bits >>> digit, lanes));
    }
  }

  private static void or(long[] plane, int from, long bits) {
    plane[from >>> 6] |= bits << from;
    plane[(from >>> 6) + 1] |= (bits >>> 1) >>> ~from;
  }

  private static long read(long[] plane, int from) {
    return (plane[from >>> 6] >>> from) | ((plane[(from >>> 6) + 1] << 1) << ~from);
  }

  /// Eight levels side by side, and garbage above them.
  public long packed(int from) {
    if (width == 1) {
      return ~read(planes[0], from);
    }
    long bits = 0;
    for (int digit = 0; digit < width; digit++) {
      bits |= Long.expand(read(planes[digit], from), lanes) << digit;
    }
    return bits ^ (lanes * max);
  }

  public int get(int position) {
    int bits = 0;
    for (int digit = 0; digit < width; digit++) {
      bits |= (int) ((planes[digit][position >>> 6] >>> position) & 1) << digit;
    }
    return bits ^ max;
  }

  /// Which of the 64 entries from a position on have that level.
  public long equalTo(int level, int from) {
    long differing = 0;
    for (int digit = 0; digit < width; digit++) {
      differing |= read(planes[digit], from) ^ -(((level ^ max) >>> digit) & 1L);
    }
    return ~differing;
  }

  /// Which of the entries from `from` to before `to` have at least that level. Its first bit is
  /// that of `from`, and those past the end are clear.
  public long[] atLeast(int level, int from, int to) {
    long[] result = new long[words(to - from)];
    if (bitWidth(level) > width || to == from) {
      return result;
    }
    Arrays.fill(result, -1);
    for (int digit = 0; level > 0 && digit < width; digit++) {
      compareDigit(planes[digit], from, -((max >>> digit) & 1L), -((level >>> digit) & 1L), result);
    }
    result[result.length - 1] &= -1L >>> (from - to);
    return result;
  }

  /// A digit decides, unless it is the wanted one: then the lower digits do.
  private static void compareDigit(long[] plane, int from, long flip, long wanted, long[] result) {
    for (int i = 0; i < result.length; i++) {
      long own = read(plane, from + (i << 6)) ^ flip;
      result[i] = (own & result[i]) | ((own | result[i]) & ~wanted);
    }
  }
}
