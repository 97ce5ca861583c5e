package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.util.List;

/// Repeats a value of the parent for its elements in this tile, and no further.
public final class Spread extends Instruction {
  private final Register out;
  private final Register parent;
  private final boolean changes;

  /// @param changes whether it is an accumulator, whose range is out of date
  public Spread(Frame frame, Register out, Register parent, boolean changes) {
    super(frame, List.of(out));
    this.out = out;
    this.parent = parent;
    this.changes = changes;
  }

  @Override
  protected void run() {
    Tile tile = frame.tile;
    if (parent.isUniform() || tile.segments == 1) {
      out.setUniform(parent.get(tile.parent[0]));
    } else if (out.lane == Lane.BOOL) {
      Masks.spread(out.allocate(), parent.operand(), tile);
      out.settle();
    } else {
      frame.primitives.spread(out.lane, out.allocate(), parent.operand(), tile);
      if (changes) {
        out.settle();
      } else {
        out.range.set(parent.range);
      }
    }
  }
}
