package dev.arrayfuse.internal.cpu.lanes;

import dev.arrayfuse.internal.cpu.fused.Trainee;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.BitSet;
import java.util.List;

/// A [FoldGroup] for one [RowPattern]. What is the same in every row is computed once, into a table
/// with a line for each position. SIMD loops do the rest.
///
/// @param lineBytes those of a line of the table
/// @param ending as in the pattern
/// @param sharedSlots those that are the same in every row
/// @param runs the elements that the loops read
/// @param trainees of the parts, and then of the transposers for `int`s and `long`s that the runs
///   need
record LanePlan(
    TableLoop table,
    int lineBytes,
    BitSet ending,
    List<Integer> sharedSlots,
    List<Run> runs,
    List<LaneRecipe> parts,
    List<Trainee> trainees) {
  private static final int LARGEST_LIGHT_STEP = 16;

  /// Whether a position takes so few instructions that the loop itself keeps the memory busy.
  boolean isLight() {
    return parts.size() == 1 && parts.getFirst().usual.size() <= LARGEST_LIGHT_STEP;
  }

  /// What the tables take for each position.
  long positionBytes() {
    return lineBytes + (long) sharedSlots.size() * Long.BYTES;
  }

  /// The loads of `source[start + index]`.
  record Run(Source source, Value start) {
    /// That of an element as the loops read it.
    int width() {
      return (int) source.storage().lane().storage().bytes(1);
    }
  }
}
