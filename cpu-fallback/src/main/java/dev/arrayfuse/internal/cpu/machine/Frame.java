package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.primitive.Primitives;
import dev.arrayfuse.internal.cpu.primitive.Tile;

/// What an instruction works with: its loop's current tile, and the run's scratch memory.
final class Frame {
  final Tile tile = new Tile(Tile.CAPACITY);
  final Primitives primitives;

  /// The most positions that the buffers of the scratch memory hold.
  final int capacity;

  @SuppressWarnings("NullAway.Init") // Set at the start of each run.
  Scratch scratch;

  Frame(Primitives primitives, int capacity) {
    this.capacity = capacity;
    this.primitives = primitives;
  }
}
