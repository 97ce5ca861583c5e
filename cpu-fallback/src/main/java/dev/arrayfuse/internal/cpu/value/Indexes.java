package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import java.util.List;

/// Each position's index within its parent.
public final class Indexes extends Instruction {
  private final Register out;

  public Indexes(Frame frame, Register out) {
    super(frame, List.of(out));
    this.out = out;
  }

  @Override
  protected void run() {
    frame.primitives.indexes(out.allocate(), frame.tile);
    out.range.set(0, frame.tile.indexLimit - 1L);
  }
}
