package dev.arrayfuse.internal.gpu.kernel;

import java.util.List;

/// One thing that the host does for each batch.
public sealed interface Command {
  /// Launches the plan's own kernel.
  ///
  /// @param entry where the stage's description starts in the source's `stages`
  /// @param explodes whether this is the stage that maps a domain's elements to their rows
  record Stage(int entry, PositionCount items, boolean explodes) implements Command {}

  /// Writes the exclusive prefix sums of `source`, and puts their total in a cell. Integers are
  /// scanned in place, and a bitmap by words.
  record Scan(HeapColumn source, HeapColumn sums, HeapColumn tiles, int totalCell)
      implements Command {}

  /// Turns a column of bytes into a bitmap.
  record Pack(HeapColumn bytes, HeapColumn bits) implements Command {}

  /// Waits for counts that the host could not foresee, and places the columns that they size.
  record Measure(List<PositionCount.Measured> limits) implements Command {}
}
