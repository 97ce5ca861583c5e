package dev.arrayfuse.internal.cpu.instruction;

import dev.arrayfuse.internal.cpu.primitive.Primitives;
import dev.arrayfuse.internal.cpu.primitive.Tile;

/// What an instruction works with: its loop's current tile, and the run's scratch memory.
public final class Frame {
  public final Tile tile = new Tile(Tile.CAPACITY);
  public final Primitives primitives;

  /// The most positions that the buffers of the scratch memory hold.
  final int capacity;

  @SuppressWarnings("NullAway.Init") // Set at the start of each run.
  public Scratch scratch;

  /// For the run's tally, which is too slow to add to for each tile.
  public long generatedLoops;

  public long tilesInLanes;

  public Frame(Primitives primitives, int capacity) {
    this.capacity = capacity;
    this.primitives = primitives;
  }
}
