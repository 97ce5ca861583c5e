package dev.arrayfuse.internal.io.parquet.write;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;

/// A dictionary of values of four or eight bytes. It goes by their bits, so a NaN keeps its
/// payload.
final class NumberDictionary extends ChunkDictionary {
  private static final long MOST_BYTES = 1 << 20;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /// Values within so narrow a range have a slot each, and need no hashing.
  private static final int NEAR = 1 << 18;

  private final long values;
  private final int width;

  /// The value of the first slot, for as long as each has its own.
  private long least;

  private boolean isHashed;

  /// Each is an index plus one, or zero in a free slot.
  private int[] slots = {};

  NumberDictionary(long values, int width, int count, Workspace workspace) {
    super((int) Math.min(count / 3, MOST_BYTES / width), MOST_BYTES, workspace);
    this.values = values;
    this.width = width;
    least = count == 0 ? 0 : valueAt(values, 0);
  }

  @Override
  void index(int from, int count, int[] indexes, int at) {
    int done = 0;
    while (!isHashed
        && (done += indexNear(from + done, count - done, indexes, at + done)) < count) {
      widen(valueAt(values, from + done));
    }
    if (done < count) {
      indexHashed(from + done, count - done, indexes, at + done);
    }
  }

  /// Stops at the first value that has no slot, and returns how many came before it.
  private int indexNear(int from, int count, int[] indexes, int at) {
    int[] table = slots;
    for (int i = 0; i < count; i++) {
      long slot = valueAt(values, from + i) - least;
      if (slot < 0 || slot >= table.length) {
        return i;
      }
      if (table[(int) slot] == 0) {
        table[(int) slot] = add(from + i);
      }
      indexes[at + i] = table[(int) slot] - 1;
    }
    return count;
  }

  /// Doubles the slots towards that value, or turns to hashing. Differences may wrap around.
  private void widen(long value) {
    long distance = value - least;
    isHashed = slots.length >= NEAR || distance < -NEAR || distance > NEAR;
    if (isHashed) {
      slots = new int[0];
      return;
    }
    int[] wider = new int[Math.max(BLOCK, 2 * slots.length)];
    int shift = distance < 0 ? wider.length - slots.length : 0;
    System.arraycopy(slots, 0, wider, shift, slots.length);
    slots = wider;
    least -= shift;
  }

  private void indexHashed(int from, int count, int[] indexes, int at) {
    if (2L * (entries() + count) > slots.length) {
      slots = new int[4 * Integer.highestOneBit(entries() + count)];
      for (int entry = 0; entry < entries(); entry++) {
        slots[slotOf(valueAt(plain().address(), entry))] = entry + 1;
      }
    }
    for (int i = 0; i < count; i++) {
      int slot = slotOf(valueAt(values, from + i));
      if (slots[slot] == 0) {
        slots[slot] = add(from + i);
      }
      indexes[at + i] = slots[slot] - 1;
    }
  }

  private int slotOf(long value) {
    // The low bits of a double are often all zero.
    long hash = (value ^ (value >>> Integer.SIZE)) * GOLDEN_RATIO;
    int slot = (int) (hash >>> (Long.numberOfLeadingZeros(slots.length) + 1));
    while (slots[slot] != 0 && valueAt(plain().address(), slots[slot] - 1) != value) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  /// Returns what its slot must hold.
  private int add(int position) {
    return addEntry(values + (long) position * width, width) + 1;
  }

  private long valueAt(long address, int position) {
    return width == Integer.BYTES
        ? Native.getInt(address + 4L * position)
        : Native.getLong(address + 8L * position);
  }
}
