package dev.arrayfuse.internal.io.parquet.read;

import static dev.arrayfuse.internal.io.CorruptException.require;

import dev.arrayfuse.internal.columnar.Dictionaries;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.io.CorruptException;
import dev.arrayfuse.internal.io.parquet.LevelBits;
import java.lang.foreign.MemorySegment;

/// Decodes, in bulk, the mix of runs and bit-packed groups that levels and dictionary indexes use.
/// It reads whole words, and so needs a page's padding.
final class RunDecoder {
  private static final String TOO_SHORT = "a page's levels or indexes end too soon";

  /// What a word holds wherever in a byte it starts.
  private static final int WORD_BITS = 56;

  private final long end;
  private final int bitWidth;
  private final int perWord;

  /// The address of the next header.
  private long position;

  private long left;
  private boolean packed;
  private int repeated;

  /// The address of the next packed value, counted in bits.
  private long bit;

  RunDecoder(MemorySegment runs, int bitWidth) throws CorruptException {
    require(bitWidth >= 0 && bitWidth <= Integer.SIZE, "a page's bit width is wrong");
    this.position = runs.address();
    this.end = position + runs.byteSize();
    this.bitWidth = bitWidth;
    this.perWord = WORD_BITS / Math.max(1, bitWidth);
  }

  LevelBits readLevels(int max, int count) throws CorruptException {
    LevelBits levels = new LevelBits(max, count);
    for (int done = 0; max > 0 && done < count; ) {
      done += readRunOfLevels(levels, done, count - done);
    }
    return levels;
  }

  private int readRunOfLevels(LevelBits levels, int from, int most) throws CorruptException {
    int count = nextRun(most);
    if (!packed) {
      require(repeated >= 0 && repeated <= levels.max(), "a level is too high");
      levels.fill(from, count, repeated);
      return count;
    }
    for (int done = 0; done < count; done += perWord) {
      levels.setPacked(
          from + done, Math.min(perWord, count - done), word(bit + (long) done * bitWidth));
    }
    bit += (long) count * bitWidth;
    return count;
  }

  /// Writes `int`s, and checks that they are below the limit.
  void readIndexes(long target, int count, int limit) throws CorruptException {
    for (int done = 0; done < count; ) {
      done += readRunOfIndexes(target + 4L * done, count - done, limit);
    }
  }

  private int readRunOfIndexes(long target, int most, int limit) throws CorruptException {
    int count = nextRun(most);
    boolean fit;
    if (packed) {
      unpack(target, count);
      fit = 1L << bitWidth <= limit || Dictionaries.areBelow(target, count, limit);
    } else {
      fill(target, count, repeated);
      fit = count == 0 || (repeated >= 0 && repeated < limit);
    }
    require(fit, "an index is outside its dictionary");
    return count;
  }

  private static void fill(long target, int count, int value) {
    for (int i = 0; i < count; i++) {
      Native.putInt(Native.bounded(target) + 4L * i, value);
    }
  }

  /// Takes at most that many values of one run, and returns how many.
  private int nextRun(int most) throws CorruptException {
    if (left == 0) {
      readHeader();
    }
    int count = (int) Math.min(left, most);
    left -= count;
    return count;
  }

  private void readHeader() throws CorruptException {
    long header = 0;
    for (int shift = 0, next = 0x80; next >= 0x80; shift += 7) {
      require(position < end && shift < 35, TOO_SHORT);
      next = Native.getByte(position++) & 0xff;
      header |= (next & 0x7fL) << shift;
    }
    packed = (header & 1) != 0;
    left = header >>> 1;
    long size = packed ? left * bitWidth : (bitWidth + 7) >>> 3;
    if (packed) {
      // Some writers leave off the padding of the last group.
      left = size <= end - position ? 8 * left : 8 * (end - position) / bitWidth;
      bit = 8 * position;
    } else {
      require(size <= end - position, TOO_SHORT);
      repeated = (int) (Native.getLong(position) & ((1L << (8 * size)) - 1));
    }
    position += size;
  }

  private void unpack(long target, int count) {
    long mask = (1L << bitWidth) - 1;
    int done = 0;
    if (bitWidth <= 16 && (bit & 7) == 0) {
      unpackGroups(bit >>> 3, bitWidth, target, count >>> 3);
      done = count & -8;
    }
    for (; done < count; done++) {
      Native.putInt(target + 4L * done, (int) (word(bit + (long) done * bitWidth) & mask));
    }
    bit += (long) count * bitWidth;
  }

  /// Two words hold a group of eight, and each store takes two of them.
  private static void unpackGroups(long source, int width, long target, int groups) {
    long low = (1L << width) - 1;
    long high = low << Integer.SIZE;
    int apart = Integer.SIZE - width;
    for (long from = source, to = target, stop = target + 32L * groups;
        to < stop;
        from += width, to += 32) {
      long first = Native.getLong(from);
      long second = first >>> (2 * width);
      long third = Native.getLong(from + (width >>> 1)) >>> (4 * (width & 1));
      long fourth = third >>> (2 * width);
      Native.putLong(to, (first & low) | ((first << apart) & high));
      Native.putLong(to + 8, (second & low) | ((second << apart) & high));
      Native.putLong(to + 16, (third & low) | ((third << apart) & high));
      Native.putLong(to + 24, (fourth & low) | ((fourth << apart) & high));
    }
  }

  private static long word(long bitAddress) {
    return Native.getLong(bitAddress >>> 3) >>> (bitAddress & 7);
  }
}
