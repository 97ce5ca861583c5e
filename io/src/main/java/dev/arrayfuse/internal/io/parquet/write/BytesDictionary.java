package dev.arrayfuse.internal.io.parquet.write;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.util.Arrays;

/// A dictionary of values of any size, as the plain encoding has them.
abstract class BytesDictionary extends ChunkDictionary {
  private static final long MOST_BYTES = 4 << 20;
  private static final int MOST_ENTRIES = 1 << 17;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /// Each is a hash above an index plus one, or zero in a free slot.
  private long[] slots = new long[BLOCK];

  /// Where each entry starts, and where the last ends.
  private int[] starts = new int[BLOCK];

  BytesDictionary(int count, Workspace workspace) {
    super(Math.min(count / 2, MOST_ENTRIES), MOST_BYTES, workspace);
  }

  final int indexOf(long address, int size) {
    int hash = hash(address, size);
    int slot = hash & (slots.length - 1);
    for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
      int index = (int) slots[slot] - 1;
      if ((int) (slots[slot] >>> Integer.SIZE) == hash && isEntry(index, address, size)) {
        return index;
      }
    }
    int index = addEntry(address, size);
    starts[index + 1] = (int) plain().size();
    slots[slot] = ((long) hash << Integer.SIZE) | (index + 1);
    if (2 * entries() >= slots.length) {
      grow();
    }
    return index;
  }

  private boolean isEntry(int index, long address, int size) {
    long entry = plain().address() + starts[index];
    boolean same = starts[index + 1] - starts[index] == size;
    for (int at = 0; same && at < size; at += Long.BYTES) {
      same = word(entry, at, size) == word(address, at, size);
    }
    return same;
  }

  private static int hash(long address, int size) {
    long hash = size;
    for (int at = 0; at < size; at += Long.BYTES) {
      hash = (hash ^ word(address, at, size)) * GOLDEN_RATIO;
      hash ^= hash >>> Integer.SIZE;
    }
    return (int) ((hash * GOLDEN_RATIO) >>> Integer.SIZE);
  }

  /// The last word of a value overlaps the one before it.
  private static long word(long address, int at, int size) {
    return size < Long.BYTES
        ? Bits.read(address, 0, Byte.SIZE * size)
        : Native.getLong(address + Math.min(at, size - Long.BYTES));
  }

  private void grow() {
    long[] old = slots;
    slots = new long[4 * old.length];
    starts = Arrays.copyOf(starts, slots.length);
    for (long entry : old) {
      int slot = (int) (entry >>> Integer.SIZE) & (slots.length - 1);
      while (entry != 0 && slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] |= entry;
    }
  }
}
