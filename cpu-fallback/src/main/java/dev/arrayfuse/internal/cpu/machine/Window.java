package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.primitive.Cells;
import dev.arrayfuse.internal.hof.ir.Storage;

/// The memory that a source has now.
final class Window {
  final Storage storage;
  long address;
  int bitOffset;
  long count;

  /// How many values, garbage included, may be read, if that is more than `count`.
  long readable;

  Window(Storage storage) {
    this.storage = storage;
  }

  void set(long newAddress, int newBitOffset, long newCount) {
    address = newAddress;
    bitOffset = newBitOffset;
    count = newCount;
  }

  /// Whether it is a validity with no nulls, which has no memory.
  boolean isAllValid() {
    return storage == Storage.BIT && address == 0;
  }

  /// The value at that position, or zero outside.
  long get(long position) {
    if (position < 0 || position >= count) {
      return 0;
    }
    return isAllValid() ? 1 : Cells.get(storage, address, position + bitOffset);
  }
}
