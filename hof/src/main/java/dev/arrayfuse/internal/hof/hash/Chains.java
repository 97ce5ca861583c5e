package dev.arrayfuse.internal.hof.hash;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.hof.ir.Reduction;
import java.util.concurrent.ThreadLocalRandom;

/// A chained hash table at an address, from a key to the index that it was first added with. Its
/// keys are all 64-bit words, or all strings of bytes.
///
/// | Words | Hold |
/// | --- | --- |
/// | 0 to 3 | An entry that ends every search: no index, the shift, the table's address, the seed |
/// | Then | An `int` head for each bucket |
/// | Then | An entry for each index: its link and index, then its word or its string's three |
///
/// A head or a link counts words from the table's start, so a device can walk a copy, as
/// `find_word` in `operations.cl` does. An empty bucket leads to word 0, which spares a branch.
public final class Chains {
  /// The word that holds the table's own address.
  public static final int ADDRESS_WORD = 2;

  /// A string of up to this many bytes lies in its entry. For a longer one, that holds a hash and
  /// an address, and the bytes must outlive the table.
  static final int LONGEST_INLINE = 16;

  static final int FIRST = 8;
  static final int SECOND = 16;
  static final int LENGTH = 24;

  private static final int HEADER_WORDS = 4;
  private static final int FEWEST_BUCKETS = 8;
  private static final long GOLDEN = 0x9E37_79B9_7F4A_7C15L;

  /// Differs in each process, so that no fixed set of keys always collides. It is negative, so that
  /// no string has it for a length.
  private static final long SEED = ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE;

  private Chains() {}

  /// The words that a table takes for that many indexes. They must not be more than an `int`
  /// counts.
  public static long words(int count, boolean ofBytes) {
    return HEADER_WORDS + buckets(count) / 2 + (ofBytes ? 4L : 2L) * ((count + 1L) & -2);
  }

  /// Makes an empty table for indexes below `count`.
  public static void clear(long table, int count) {
    long buckets = buckets(count);
    Native.putLong(table, (long) Reduction.NONE << 32);
    Native.putLong(table + 8, Long.numberOfLeadingZeros(buckets - 1));
    Native.putLong(table + 8 * ADDRESS_WORD, table);
    Native.putLong(table + 24, SEED);
    for (long at = table + 8 * HEADER_WORDS, end = at + 4 * buckets; at < end; at += 8) {
      Native.putLong(at, 0);
    }
  }

  /// Adds a key that is new. Either way, returns the index that it has.
  public static int addWord(long table, int index, long key) {
    long head = head(table, hash(key));
    int known = walk(table, Native.getInt(head), key);
    if (known != Reduction.NONE) {
      return known;
    }
    Native.putLong(link(table, head, index, 2) + FIRST, key);
    return index;
  }

  /// As [#addWord].
  public static int addBytes(long table, int index, long address, int length) {
    long first = first(address, length);
    long second = second(address, length);
    long head = head(table, hash(first, second, length));
    int known = walk(table, Native.getInt(head), first, second, length);
    if (known != Reduction.NONE) {
      return known;
    }
    long entry = link(table, head, index, 4);
    Native.putLong(entry + FIRST, first);
    Native.putLong(entry + SECOND, second);
    Native.putLong(entry + LENGTH, length);
    return index;
  }

  /// The key's index, or [Reduction#NONE]. For many keys, a [Prober] is faster.
  public static int findWord(long table, long key) {
    return walk(table, Native.getInt(head(table, hash(key))), key);
  }

  /// As [#findWord].
  static int findBytes(long table, long address, int length) {
    long first = first(address, length);
    long second = second(address, length);
    long head = head(table, hash(first, second, length));
    return walk(table, Native.getInt(head), first, second, length);
  }

  /// Gives another index to the key that was added with `index`.
  static void renumber(long table, boolean ofBytes, int index, int newIndex) {
    Native.putInt(table + 8L * offset(table, index, ofBytes ? 4 : 2) + 4, newIndex);
  }

  /// The address of the head of a hash's chain.
  static long head(long table, long hash) {
    return table + 8 * HEADER_WORDS + 4 * (hash >>> Native.getLong(table + 8));
  }

  static long hash(long key) {
    long mixed = (key ^ SEED) * GOLDEN;
    return (mixed ^ mixed >>> 32) * GOLDEN;
  }

  static long hash(long first, long second, int length) {
    return length > LONGEST_INLINE ? first : fold(first, second, SEED + length) * GOLDEN;
  }

  /// With [#second] and the length, it tells a short string from every other. Neither reads outside
  /// the string, and from 4 to 16 bytes they take one branch.
  static long first(long address, int length) {
    if (length < 4) {
      return length == 0
          ? 0
          : Native.getByte(address) << 16
              | (Native.getByte(address + (length >> 1)) & 0xFF) << 8
              | (Native.getByte(address + length - 1) & 0xFF);
    }
    return length > LONGEST_INLINE
        ? hashOfLong(address, length)
        : pair(address, address + (length >> 3 << 2));
  }

  static long second(long address, int length) {
    if (length < 4) {
      return 0;
    }
    long last = address + length - 4;
    return length > LONGEST_INLINE ? address : pair(last, last - (length >> 3 << 2));
  }

  /// Whether two strings that are not inline are equal.
  static boolean isSame(long left, long right, int length) {
    long last = length - 8L;
    for (long at = 0; at < last; at += 8) {
      if (Native.getLong(left + at) != Native.getLong(right + at)) {
        return false;
      }
    }
    return Native.getLong(left + last) == Native.getLong(right + last);
  }

  private static int walk(long table, int link, long key) {
    do {
      long entry = table + 8L * link;
      if (Native.getLong(entry + FIRST) == key) {
        return Native.getInt(entry + 4);
      }
      link = Native.getInt(entry);
    } while (link != 0);
    return Reduction.NONE;
  }

  private static int walk(long table, int link, long first, long second, int length) {
    do {
      long entry = table + 8L * link;
      if (Native.getLong(entry + FIRST) == first && Native.getLong(entry + LENGTH) == length) {
        long own = Native.getLong(entry + SECOND);
        if (own == second || (length > LONGEST_INLINE && isSame(own, second, length))) {
          return Native.getInt(entry + 4);
        }
      }
      link = Native.getInt(entry);
    } while (link != 0);
    return Reduction.NONE;
  }

  /// Puts the index's entry at the head of a chain, and returns its address.
  private static long link(long table, long head, int index, int entryWords) {
    int offset = offset(table, index, entryWords);
    long entry = table + 8L * offset;
    Native.putLong(entry, (long) index << 32 | Native.getInt(head));
    Native.putInt(head, offset);
    return entry;
  }

  private static int offset(long table, int index, int entryWords) {
    return HEADER_WORDS + (int) (Long.MIN_VALUE >>> Native.getLong(table + 8)) + index * entryWords;
  }

  /// At least two for each key, and a power of two.
  private static long buckets(int count) {
    return Long.highestOneBit(Math.max(FEWEST_BUCKETS, 4L * count - 1));
  }

  private static long hashOfLong(long address, int length) {
    long hash = SEED + length;
    long last = address + length - 16;
    for (long at = address; at < last; at += 16) {
      hash = fold(Native.getLong(at), Native.getLong(at + 8), hash);
    }
    return fold(Native.getLong(last), Native.getLong(last + 8), hash) * GOLDEN;
  }

  /// Both halves of a 128-bit product, whose factors no fixed input can make zero.
  private static long fold(long a, long b, long state) {
    long x = a ^ (SEED * GOLDEN);
    long y = b ^ state;
    return Math.multiplyHigh(x, y) ^ (x * y);
  }

  private static long pair(long high, long low) {
    return (long) Native.getInt(high) << 32 | (Native.getInt(low) & 0xFFFF_FFFFL);
  }
}
