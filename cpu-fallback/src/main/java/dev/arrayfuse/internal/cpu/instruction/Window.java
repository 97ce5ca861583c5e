package dev.arrayfuse.internal.cpu.instruction;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.cpu.primitive.Cells;
import dev.arrayfuse.internal.hof.ir.Storage;

/// The memory that a source has now.
public final class Window {
  public final Storage storage;
  private long address;
  private int bitOffset;
  private long count;
  private long readable;

  public Window(Storage storage) {
    this.storage = storage;
  }

  /// @param newReadable how many values may be read at all: the count, and any garbage after them
  void set(long newAddress, int newBitOffset, long newCount, long newReadable) {
    address = newAddress;
    bitOffset = newBitOffset;
    count = newCount;
    readable = newReadable;
  }

  public long count() {
    return count;
  }

  public int bitOffset() {
    return bitOffset;
  }

  public long readable() {
    return readable;
  }

  /// The address of the number at that position.
  public long address(long position) {
    return address + storage.bytes(position);
  }

  /// Whether it is a validity with no nulls, which has no memory.
  public boolean isAllValid() {
    return storage == Storage.BIT && address == 0;
  }

  /// The value at that position, or zero outside.
  public long get(long position) {
    if (position < 0 || position >= count) {
      return 0;
    }
    return isAllValid() ? 1 : Cells.get(storage, address, position + bitOffset);
  }

  /// Copies values that it holds to position `to` of a tile, and widens them to their lane.
  public void copy(long from, long target, long to, int values) {
    if (isAllValid()) {
      Bits.fill(target, to, values, true);
    } else if (storage == Storage.BIT) {
      Bits.copy(address, bitOffset + from, target, to, values);
    } else {
      Storage wide = storage.lane().storage();
      Cells.copy(storage, address(from), wide, target + wide.bytes(to), values);
    }
  }
}
