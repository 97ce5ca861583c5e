package dev.arrayfuse.internal.hof.backend;

/// Native memory that holds exactly `count` values. Nothing beyond them may be read.
///
/// @param address 0 for a validity with no nulls
/// @param bitOffset for `BIT` storage, the bit of the first byte that holds the first value
/// @param total for lengths, their sum; otherwise 0
public record InputBuffer(long address, int bitOffset, int count, long total) {
  public boolean isAllValid() {
    return address == 0;
  }
}
