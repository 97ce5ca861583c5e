package dev.arrayfuse.internal.cpu.region;

import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Range;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.cpu.sink.FindOverflow;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// What has been true of every tile of a region lately. Bounds widen to powers of two, so they soon
/// stop changing.
final class Assumptions {
  private static final int FEWEST_LANES = 4;

  final Range index = new Range();

  /// The sums that the ranges could not clear of overflow.
  final Set<FindOverflow> doubtfulSums = new HashSet<>();

  /// The most lanes that the usual segment fills.
  final int rowLanes;

  private final Register[] inputs;
  private final Range[] ranges;

  Assumptions(List<Register> inputs, double meanSegment) {
    this.inputs = inputs.toArray(Register[]::new);
    ranges = Stream.generate(Range::new).limit(inputs.size()).toArray(Range[]::new);
    for (int i = 0; i < ranges.length; i++) {
      // A boolean's range starts empty. An integer's always has 0 in it.
      ranges[i].set(this.inputs[i].lane == Lane.BOOL ? 1 : 0, 0);
    }
    rowLanes = Math.max(FEWEST_LANES, Integer.highestOneBit((int) (1.5 * meanSegment)));
  }

  Range range(int input) {
    return ranges[input];
  }

  /// Makes them true of the current tile too, and returns whether they already were.
  boolean admit(Tile tile) {
    boolean held = widen(index, 0, tile.indexLimit - 1L);
    for (int i = 0; i < inputs.length; i++) {
      Register input = inputs[i];
      if (input.lane == Lane.BOOL) {
        long least = input.isUniform(1) ? 1 : 0;
        long greatest = input.isUniform(0) ? 0 : 1;
        Range range = ranges[i];
        held &= range.min <= least && greatest <= range.max;
        range.set(Math.min(range.min, least), Math.max(range.max, greatest));
      } else if (input.lane.isInteger()) {
        held &= widen(ranges[i], input.range.min, input.range.max);
      }
    }
    return held;
  }

  private static boolean widen(Range range, long least, long greatest) {
    if (range.min <= least && greatest <= range.max) {
      return true;
    }
    range.set(
        least < range.min ? ~ones(~least) : range.min,
        greatest > range.max ? ones(greatest) : range.max);
    return false;
  }

  /// The least `2^n - 1` that is no less than the value.
  private static long ones(long value) {
    return value == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(value);
  }
}
