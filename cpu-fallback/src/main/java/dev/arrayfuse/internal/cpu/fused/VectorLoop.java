package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.cpu.primitive.Tile;

/// Runs a [Recipe] on a tile.
public interface VectorLoop {
  /// Runs the loop.
  ///
  /// @param slots the addresses, in the order that [Recipe] gives. A pack's is replaced by the
  ///   number of values that it wrote.
  void run(long[] slots, Tile tile);
}
