package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.cpu.primitive.Tile;

/// Runs a [Recipe] on a tile.
public interface VectorLoop {
  /// Runs the loop.
  ///
  /// @param slots the addresses, in the order that [Recipe] gives. That of a pack or a count is
  ///   replaced by the number of values.
  void run(long[] slots, Tile tile);
}
