package dev.arrayfuse.internal.cpu.instruction;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import java.util.List;

/// Cuts the elements of the parent's tile into tiles, and runs a body on each. The domain is never
/// built whole.
public final class InnerLoop extends Instruction {
  /// What a tile's hash tables and orders should take at most, so that they are read from the
  /// cache.
  private static final long ARRANGED_BYTES = 256 << 10;

  private final Register length;
  private final Tile tile;
  private final Body body;
  private final boolean lockstep;
  private int capacity;

  /// @param lockstep whether a tile has one element of each parent, and not the elements of one
  ///   parent after the other
  public InnerLoop(
      Frame parent,
      List<Register> registers,
      Register length,
      Tile tile,
      Body body,
      boolean lockstep) {
    super(parent, registers);
    this.length = length;
    this.tile = tile;
    this.body = body;
    this.lockstep = lockstep;
    this.capacity = parent.capacity;
  }

  @Override
  public void run() {
    tile.clear();
    tile.indexLimit = 0;
    body.begin();
    if (lockstep) {
      runInLockstep(length.dense());
    } else {
      runInOrder(length.dense());
    }
    body.end();
  }

  private void runInOrder(long lengths) {
    int parents = frame.tile.size;
    for (int next = 0; next < parents; ) {
      int parent = capacity < Tile.CAPACITY ? next : tile.addWhole(lengths, next, parents);
      next = parent + 1;
      int total = parent < parents ? Native.getInt(lengths + (long) parent * Integer.BYTES) : 0;
      int done = 0;
      while (done < total) {
        int count = Math.min(total - done, capacity - tile.size);
        tile.add(parent, done, count);
        done += count;
        if (tile.size == capacity) {
          runTile();
        }
      }
    }
    if (tile.size > 0) {
      runTile();
    }
  }

  private void runTile() {
    body.run();
    if (tile.arrangedBytes > 0) {
      capacity = Math.clamp(ARRANGED_BYTES * tile.size / tile.arrangedBytes, 1, frame.capacity);
    }
    tile.clear();
  }

  private void runInLockstep(long lengths) {
    int candidates = frame.tile.size;
    for (int index = 0; candidates > 0; index++) {
      tile.clear();
      for (int i = 0; i < candidates; i++) {
        // After the first step, only the parents of the step before can have more elements.
        int parent = index == 0 ? i : tile.parent[i];
        if (index < Native.getInt(lengths + (long) parent * Integer.BYTES)) {
          tile.add(parent, index, 1);
        }
      }
      candidates = tile.size;
      if (candidates > 0) {
        body.run();
      }
    }
  }
}
