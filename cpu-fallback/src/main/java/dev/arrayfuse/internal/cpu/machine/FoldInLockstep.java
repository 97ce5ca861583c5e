package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.primitive.Tile;
import java.util.List;

/// Writes a fold's next state back to the parents, of each of which the tile holds one element.
final class FoldInLockstep extends Instruction {
  private final Accumulators accumulators;

  FoldInLockstep(Frame frame, Accumulators accumulators, List<Register> steps) {
    super(frame, steps);
    this.accumulators = accumulators;
  }

  @Override
  void begin() {
    accumulators.begin();
  }

  @Override
  void run() {
    Tile tile = frame.tile;
    for (int slot = 0; slot < registers.size(); slot++) {
      Register step = registers.get(slot);
      for (int i = 0; i < tile.size; i++) {
        accumulators.set(slot, tile.parent[i], step, i);
      }
    }
  }

  @Override
  void end() {
    accumulators.end();
  }
}
