package dev.arrayfuse.internal.cpu.sink;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Reduction;
import java.util.List;

/// `ANY`, `COUNT` or `FIRST`, into the parent's register. That stays uniform until something is
/// true.
public final class ReduceMask extends Instruction {
  public final Reduction reduction;
  public final Register total;
  public final Register operand;

  public ReduceMask(Frame frame, Reduction reduction, Register total, Register operand) {
    super(frame, List.of(operand));
    this.reduction = reduction;
    this.total = total;
    this.operand = operand;
  }

  @Override
  protected void begin() {
    total.setUniform(reduction.identity(Lane.BOOL));
  }

  @Override
  protected void run() {
    if (operand.isUniform(0)) {
      return;
    }
    switch (reduction) {
      case ANY -> any(total.mutable(), operand.dense(), frame.tile);
      case COUNT -> count(total.mutable(), operand.dense(), frame.tile);
      default -> first(total.mutable(), operand.dense(), frame.tile);
    }
  }

  @Override
  protected void end() {
    total.settle();
  }

  private static void any(long totals, long mask, Tile tile) {
    for (int segment = 0; segment < tile.segments; segment++) {
      int parent = tile.parent[segment];
      long found = Integer.signum(Masks.count(mask, tile.begin[segment], tile.begin[segment + 1]));
      Masks.setWord(totals, parent, Masks.word(totals, parent) | found << parent);
    }
  }

  private static void count(long totals, long mask, Tile tile) {
    for (int segment = 0; segment < tile.segments; segment++) {
      long cell = totals + (long) tile.parent[segment] * Integer.BYTES;
      Native.putInt(
          cell,
          Native.getInt(cell) + Masks.count(mask, tile.begin[segment], tile.begin[segment + 1]));
    }
  }

  private static void first(long totals, long mask, Tile tile) {
    for (int segment = 0; segment < tile.segments; segment++) {
      int begin = tile.begin[segment];
      int end = tile.begin[segment + 1];
      int found = Masks.nextSet(mask, begin, end);
      if (found < end) {
        long cell = totals + (long) tile.parent[segment] * Integer.BYTES;
        Native.putInt(cell, Math.min(Native.getInt(cell), tile.first[segment] + found - begin));
      }
    }
  }
}
