package dev.arrayfuse.internal.io.parquet.write;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;

/// A dictionary of values of any size, as the plain encoding has them. It soon outgrows the cache,
/// so it looks for a block of values in steps whose loads do not wait for each other.
abstract class BytesDictionary extends ChunkDictionary {
  private static final long MOST_BYTES = 4 << 20;
  private static final int MOST_ENTRIES = 1 << 17;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /// So many values' slots and entries stay in the first-level cache from one step to the next.
  private static final int WINDOW = 128;

  /// A value is read as four words at a time, which leaves no branch on a short one's size.
  private static final int STRIDE = 4 * Long.BYTES;

  /// A slot has the low bits of a hash, an index plus one, and where that entry starts. A free one
  /// is zero.
  private static final int HASH_BITS = 20;

  private static final int INDEX_BITS = 18;
  private static final int HASH_MASK = (1 << HASH_BITS) - 1;

  private long[] slots = new long[BLOCK];

  /// The values that wait to be looked for.
  private final long[] addresses = new long[WINDOW];

  private final int[] sizes = new int[WINDOW];
  private final int[] hashes = new int[WINDOW];
  private final int[] positions = new int[WINDOW];
  private int waiting;

  /// Keeps the loads that only fill the cache from being optimized away.
  @SuppressWarnings("UnusedVariable")
  private long touched;

  BytesDictionary(int count, Workspace workspace) {
    super(Math.min(count / 2, MOST_ENTRIES), MOST_BYTES, workspace);
  }

  /// Has the value's index written to that position, by the next [#flush] at the latest.
  final void lookFor(long address, int size, int[] indexes, int position) {
    addresses[waiting] = address;
    sizes[waiting] = size;
    hashes[waiting] = hash(address, size);
    positions[waiting] = position;
    if (++waiting == WINDOW) {
      flush(indexes);
    }
  }

  final void flush(int[] indexes) {
    long[] table = slots;
    long plain = plain().address();
    long loaded = 0;
    for (int i = 0; i < waiting; i++) {
      loaded += table[hashes[i] & (table.length - 1)];
    }
    for (int i = 0; i < waiting && entries() > 0; i++) {
      loaded += Native.getByte(plain + start(table[hashes[i] & (table.length - 1)]));
    }
    touched = loaded;
    for (int i = 0; i < waiting; i++) {
      indexes[positions[i]] = indexOf(addresses[i], sizes[i], hashes[i]);
    }
    waiting = 0;
  }

  private int indexOf(long address, int size, int hash) {
    int at = hash & (slots.length - 1);
    for (long slot; (slot = slots[at]) != 0; at = (at + 1) & (slots.length - 1)) {
      if (((int) slot & HASH_MASK) == hash && isEntry(start(slot), address, size)) {
        return ((int) (slot >>> HASH_BITS) & ((1 << INDEX_BITS) - 1)) - 1;
      }
    }
    long start = plain().size();
    int index = addEntry(address, size);
    // Past the limit the dictionary is given up, and need not find its entries again.
    if (start <= MOST_BYTES) {
      slots[at] = start << (HASH_BITS + INDEX_BITS) | (index + 1L) << HASH_BITS | hash;
    }
    if (2 * entries() >= slots.length) {
      grow();
    }
    return index;
  }

  private static long start(long slot) {
    return slot >>> (HASH_BITS + INDEX_BITS);
  }

  /// Values have one size or start with theirs, so none is the start of another.
  private boolean isEntry(long start, long address, int size) {
    if (start + size > plain().size()) {
      return false;
    }
    long entry = plain().address() + start;
    if (size < Long.BYTES) {
      return shortWord(entry, size) == shortWord(address, size);
    }
    long differing = 0;
    for (int at = 0; at < size && differing == 0; at += STRIDE) {
      differing =
          (word(entry, at, size) ^ word(address, at, size))
              | (word(entry, at + 8, size) ^ word(address, at + 8, size))
              | (word(entry, at + 16, size) ^ word(address, at + 16, size))
              | (word(entry, at + 24, size) ^ word(address, at + 24, size));
    }
    return differing == 0;
  }

  private static int hash(long address, int size) {
    long hash = size < Long.BYTES ? shortWord(address, size) : 0;
    for (int at = 0; at < size && size >= Long.BYTES; at += STRIDE) {
      hash = mixed(mixed(hash, word(address, at, size)), word(address, at + 8, size));
      hash = mixed(mixed(hash, word(address, at + 16, size)), word(address, at + 24, size));
    }
    return (int) ((mixed(hash, size) * GOLDEN_RATIO) >>> (Long.SIZE - HASH_BITS));
  }

  private static long mixed(long hash, long word) {
    long product = (hash ^ word) * GOLDEN_RATIO;
    return product ^ (product >>> Integer.SIZE);
  }

  /// Past the value's last word, it is that one again.
  private static long word(long address, int at, int size) {
    return Native.getLong(address + Math.min(at, size - Long.BYTES));
  }

  private static long shortWord(long address, int size) {
    return Bits.read(address, 0, Byte.SIZE * size);
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    for (long slot : old) {
      int at = (int) slot & (slots.length - 1);
      while (slot != 0 && slots[at] != 0) {
        at = (at + 1) & (slots.length - 1);
      }
      slots[at] |= slot;
    }
  }
}
