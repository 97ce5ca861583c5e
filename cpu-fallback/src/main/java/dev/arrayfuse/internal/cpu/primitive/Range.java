package dev.arrayfuse.internal.cpu.primitive;

import dev.arrayfuse.internal.hof.ir.Lane;

/// Bounds on the integers of one tile.
public final class Range {
  public long min;
  public long max;

  public void set(long least, long greatest) {
    min = least;
    max = greatest;
  }

  public void set(Range other) {
    set(other.min, other.max);
  }

  public void setUnknown(Lane lane) {
    set(lane.storage().min(), lane.storage().max());
  }

  public boolean isWithin(long least, long greatest) {
    return min >= least && max <= greatest;
  }

  /// Whether they fit that many bits and a sign.
  public boolean fitsBits(int bits) {
    return isWithin(-1L << bits, ~(-1L << bits));
  }
}
