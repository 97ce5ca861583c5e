package dev.arrayfuse.internal.hof.ir;

import dev.arrayfuse.internal.columnar.DecimalWords;

/// The type of a value in a buffer, laid out as in Arrow. A load sign-extends to the lane, and a
/// store truncates.
public enum Storage {
  BIT(Lane.BOOL, 1),
  I8(Lane.I32, 8),
  I16(Lane.I32, 16),
  I32(Lane.I32, 32),
  I64(Lane.I64, 64),
  F32(Lane.F32, 32),
  F64(Lane.F64, 64);

  /// Every integer of this many digits fits an `I64`, so a decimal with no more is held as one.
  public static final int I64_DIGITS = DecimalWords.LONG_DIGITS;

  private final Lane lane;
  private final int bits;

  Storage(Lane lane, int bits) {
    this.lane = lane;
    this.bits = bits;
  }

  public Lane lane() {
    return lane;
  }

  public int bits() {
    return bits;
  }

  /// The least value of an integer type.
  public long min() {
    return -1L << (bits - 1);
  }

  /// The greatest value of an integer type.
  public long max() {
    return ~min();
  }

  /// The bytes that hold `count` values.
  public long bytes(long count) {
    return (count * bits + 7) >>> 3;
  }
}
