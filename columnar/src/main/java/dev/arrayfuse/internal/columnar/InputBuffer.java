package dev.arrayfuse.internal.columnar;

/// Native memory that holds `count` values.
///
/// @param address 0 for a validity with no nulls
/// @param bitOffset for `BIT` storage, the bit of the first byte that holds the first value
/// @param total for lengths, their sum; otherwise 0
/// @param readable how many values may be read at all: `count`, and any garbage after them
public record InputBuffer(long address, int bitOffset, int count, long total, long readable) {
  public InputBuffer(long address, int bitOffset, int count, long total) {
    this(address, bitOffset, count, total, count);
  }

  public boolean isAllValid() {
    return address == 0;
  }
}
