package dev.arrayfuse.internal.io.parquet.write;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;

/// A dictionary of values of four or eight bytes. It goes by their bits, so a NaN keeps its
/// payload.
final class NumberDictionary extends ChunkDictionary {
  private static final long MOST_BYTES = 1 << 20;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final long values;
  private final int width;
  private long[] keys = new long[4 * BLOCK];

  /// Each is an index plus one, or zero in a free slot.
  private int[] slots = new int[keys.length];

  NumberDictionary(long values, int width, int count, Workspace workspace) {
    super((int) Math.min(count / 3, MOST_BYTES / width), MOST_BYTES, workspace);
    this.values = values;
    this.width = width;
  }

  @Override
  void index(int from, int count, int[] indexes, int at) {
    if (3L * (entries() + count) > slots.length) {
      grow();
    }
    int shift = Long.numberOfLeadingZeros(slots.length) + 1;
    for (int i = 0; i < count; i++) {
      long address = values + (long) (from + i) * width;
      long key = width == Integer.BYTES ? Native.getInt(address) : Native.getLong(address);
      int slot = slotOf(key, shift);
      if (slots[slot] == 0) {
        keys[slot] = key;
        slots[slot] = addEntry(address, width) + 1;
      }
      indexes[at + i] = slots[slot] - 1;
    }
  }

  private int slotOf(long key, int shift) {
    // The low bits of a double are often all zero.
    int slot = (int) (((key ^ (key >>> Integer.SIZE)) * GOLDEN_RATIO) >>> shift);
    while (keys[slot] != key && slots[slot] != 0) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private void grow() {
    long[] oldKeys = keys;
    int[] oldSlots = slots;
    keys = new long[4 * oldKeys.length];
    slots = new int[keys.length];
    int shift = Long.numberOfLeadingZeros(slots.length) + 1;
    for (int old = 0; old < oldSlots.length; old++) {
      if (oldSlots[old] != 0) {
        int slot = slotOf(oldKeys[old], shift);
        keys[slot] = oldKeys[old];
        slots[slot] = oldSlots[old];
      }
    }
  }
}
