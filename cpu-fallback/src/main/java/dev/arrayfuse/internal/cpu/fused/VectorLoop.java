package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.cpu.primitive.Tile;

/// A generated loop over a tile.
public interface VectorLoop {
  /// Runs the loop.
  ///
  /// @param slots the addresses, in the order that its [Blueprint] gives. That of a pack or a count
  ///   is replaced by the number of values.
  void run(long[] slots, Tile tile);
}
