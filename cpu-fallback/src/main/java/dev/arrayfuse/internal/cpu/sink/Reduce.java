package dev.arrayfuse.internal.cpu.sink;

import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Reducer;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Reduction;
import java.util.List;

/// Combines integers into the parent's register, which may be the wider one of a sum.
public final class Reduce extends Instruction {
  public final Reduction reduction;
  public final Register total;
  public final Register operand;

  private final long identity;
  private final Reducer reducer;

  public Reduce(Frame frame, Reduction reduction, Register total, Register operand) {
    super(frame, List.of(operand));
    this.reduction = reduction;
    this.total = total;
    this.operand = operand;
    identity = reduction.identity(total.lane);
    reducer =
        total.lane == operand.lane
            ? frame.primitives.reducer(reduction, total.lane)
            : (totals, values, tile) ->
                frame.primitives.sumWidening(totals, values, operand.range, tile);
  }

  /// AVX2 cannot take the least or greatest of a vector's `long`s.
  public boolean hasVectorForm() {
    return reduction != Reduction.PRODUCT
        && (total.lane == Lane.I32 || (reduction != Reduction.MIN && reduction != Reduction.MAX));
  }

  @Override
  protected void begin() {
    total.setUniform(identity);
  }

  @Override
  protected void run() {
    if (!operand.isUniform(identity)) {
      reducer.run(total.mutable(), operand.dense(), frame.tile);
    }
  }

  @Override
  protected void end() {
    total.settle();
  }
}
