package dev.arrayfuse.internal.cpu.primitive;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;

/// Booleans of a tile. Unlike [Bits], it reads and writes whole words, which scratch memory allows.
public final class Masks {
  private Masks() {}

  public static long word(long mask, int position) {
    return Native.getLong(mask + ((position >>> 6) << 3));
  }

  public static void setWord(long mask, int position, long word) {
    Native.putLong(mask + ((position >>> 6) << 3), word);
  }

  public static void set(long mask, int position) {
    setWord(mask, position, word(mask, position) | 1L << position);
  }

  public static void fill(long mask, int count, boolean value) {
    for (int i = 0; i < count; i += Long.SIZE) {
      setWord(mask, i, value ? -1 : 0);
    }
  }

  /// Whether the first `count` bits, of which there is at least one, all have that value.
  public static boolean isAll(long mask, int count, boolean value) {
    long expected = value ? -1 : 0;
    int last = (count - 1) & -Long.SIZE;
    long differences = (word(mask, last) ^ expected) & Bits.lowMask(count - last);
    for (int i = 0; i < last && differences == 0; i += Long.SIZE) {
      differences = word(mask, i) ^ expected;
    }
    return differences == 0;
  }

  /// How many bits are set in `[from, to)`, which is not empty.
  public static int count(long mask, int from, int to) {
    long word = word(mask, from) & (-1L << from);
    int count = 0;
    for (int next = (from | 63) + 1; next < to; next += Long.SIZE) {
      count += Long.bitCount(word);
      word = word(mask, next);
    }
    return count + Long.bitCount(word & (-1L >>> -to));
  }

  /// The first set bit in `[from, to)`, or something no less than `to`.
  public static int nextSet(long mask, int from, int to) {
    long word = word(mask, from) & (-1L << from);
    int base = from & -Long.SIZE;
    while (word == 0 && base + Long.SIZE < to) {
      base += Long.SIZE;
      word = word(mask, base);
    }
    return base + Long.numberOfTrailingZeros(word);
  }

  /// Gives each segment its parent's bit.
  public static void spread(long out, long parents, Tile tile) {
    // A bit marks each change of value, and the running XOR of the marks is the value.
    fill(out, tile.size, false);
    long previous = 0;
    for (int segment = 0; segment < tile.segments; segment++) {
      int parent = tile.parent[segment];
      long bit = word(parents, parent) >>> parent & 1;
      int begin = tile.begin[segment];
      setWord(out, begin, word(out, begin) | (bit ^ previous) << begin);
      previous = bit;
    }
    long carry = 0;
    for (int i = 0; i < tile.size; i += Long.SIZE) {
      long word = word(out, i);
      for (int shift = 1; shift < Long.SIZE; shift <<= 1) {
        word ^= word << shift;
      }
      word ^= carry;
      setWord(out, i, word);
      carry = word >> 63;
    }
  }

  /// Packs the bits of `values` that `keep` selects.
  public static void compress(long out, long values, long keep, int count) {
    int size = 0;
    long pending = 0;
    for (int i = 0; i < count; i += Long.SIZE) {
      long selected = word(keep, i);
      long packed = Long.compress(word(values, i), selected);
      int used = size & 63;
      pending |= packed << used;
      setWord(out, size, pending);
      size += Long.bitCount(selected);
      if (used + Long.bitCount(selected) >= Long.SIZE) {
        pending = used == 0 ? 0 : packed >>> -used;
      }
    }
    setWord(out, size, pending);
  }
}
