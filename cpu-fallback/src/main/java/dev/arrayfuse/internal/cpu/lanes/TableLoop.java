package dev.arrayfuse.internal.cpu.lanes;

import dev.arrayfuse.internal.cpu.instruction.Window;

/// Fills the tables of a [LanePlan].
public interface TableLoop {
  /// Writes that many lines.
  ///
  /// @param captures the bits of each of the group's captures
  /// @param sources one for each of its sources
  /// @param states gets eight bytes a line for each of the shared slots
  void run(long[] captures, Window[] sources, long table, long states, int lines);
}
