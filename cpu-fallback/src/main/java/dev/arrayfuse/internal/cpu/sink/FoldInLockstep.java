package dev.arrayfuse.internal.cpu.sink;

import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import java.util.List;

/// Writes a fold's next state back to the parents, of each of which the tile holds one element.
public final class FoldInLockstep extends Instruction {
  private final Accumulators accumulators;

  public FoldInLockstep(Frame frame, Accumulators accumulators, List<Register> steps) {
    super(frame, steps);
    this.accumulators = accumulators;
  }

  @Override
  protected void begin() {
    accumulators.begin();
  }

  @Override
  protected void run() {
    Tile tile = frame.tile;
    for (int slot = 0; slot < registers.size(); slot++) {
      Register step = registers.get(slot);
      for (int i = 0; i < tile.size; i++) {
        accumulators.set(slot, tile.parent[i], step, i);
      }
    }
  }

  @Override
  protected void end() {
    accumulators.end();
  }
}
