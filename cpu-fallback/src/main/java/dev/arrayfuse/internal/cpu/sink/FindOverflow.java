package dev.arrayfuse.internal.cpu.sink;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Range;
import dev.arrayfuse.internal.cpu.primitive.RangeArithmetic;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.ScalarOps;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.util.List;

/// Finds where an ANSI sum first overflows. Only a row whose range allows that is added in order.
public final class FindOverflow extends Instruction {
  private final Storage type;
  private final Register found;
  private final Register start;
  public final Register sum;
  public final Register addend;

  /// Holds 0 and every addend since the parent's tile began.
  private final Range addends = new Range();

  private final Range base = new Range();
  private final Range counts = new Range();
  private final Range reach = new Range();

  /// @param sum the wrapping sum of the addends before this tile
  public FindOverflow(
      Frame frame, Storage type, Register found, Register start, Register sum, Register addend) {
    super(frame, List.of(addend));
    this.type = type;
    this.found = found;
    this.start = start;
    this.sum = sum;
    this.addend = addend;
  }

  @Override
  protected void begin() {
    found.setUniform(Reduction.NONE);
    addends.set(0, 0);
  }

  @Override
  protected void run() {
    Tile tile = frame.tile;
    if (isImpossible(addend.range)) {
      return;
    }
    for (int segment = 0; segment < tile.segments; segment++) {
      int parent = tile.parent[segment];
      // Until the first overflow, the wrapping total is the exact one.
      long total = ScalarOps.apply(Op.ADD, type.lane(), start.get(parent), sum.get(parent), 0);
      base.set(total, total);
      if (found.get(parent) == Reduction.NONE && !fits(base, tile.length(segment), addend.range)) {
        addInOrder(segment, total);
      }
    }
  }

  @Override
  protected void end() {
    found.settle();
  }

  /// Whether no row can overflow in this tile, if its addends are within that range.
  public boolean isImpossible(Range each) {
    addends.set(Math.min(addends.min, each.min), Math.max(addends.max, each.max));
    return fits(start.range, frame.tile.indexLimit, addends);
  }

  private boolean fits(Range from, int count, Range each) {
    counts.set(0, count);
    return RangeArithmetic.bound(Op.MUL, Lane.I64, reach, counts, each)
        && RangeArithmetic.bound(Op.ADD, Lane.I64, reach, from, reach)
        && reach.isWithin(type.min(), type.max());
  }

  private void addInOrder(int segment, long before) {
    Tile tile = frame.tile;
    long total = before;
    for (int i = 0; i < tile.length(segment); i++) {
      long value = addend.get(tile.begin[segment] + i);
      if (ScalarOps.addOverflows(total, value)
          || total + value < type.min()
          || total + value > type.max()) {
        Native.putInt(
            found.mutable() + (long) tile.parent[segment] * Integer.BYTES, tile.first[segment] + i);
        return;
      }
      total += value;
    }
  }
}
