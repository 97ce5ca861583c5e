package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Elementwise;
import dev.arrayfuse.internal.cpu.primitive.RangeArithmetic;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.ScalarOps;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An operation on numbers.
public final class Compute extends Operation {
  private static final int ALL_UNIFORM = 0b111;

  private final Lane lane;

  /// The bits of a pattern of uniform operands that stand for operands that the operation has.
  private final int present;

  private final boolean testsIntegers;
  private final @Nullable Elementwise[] loops = new Elementwise[ALL_UNIFORM];

  public Compute(Frame frame, Op op, Register out, List<Register> operands) {
    super(frame, op, out, operands);
    lane = c.lane;
    present = (1 << operands.size()) - 1;
    testsIntegers = lane.isInteger() && out.lane == Lane.BOOL;
  }

  @Override
  protected void run() {
    int uniform = (a.isUniform() ? 1 : 0) | (b.isUniform() ? 2 : 0) | (c.isUniform() ? 4 : 0);
    if (uniform == ALL_UNIFORM) {
      out.setUniform(ScalarOps.apply(op, lane, a.operand(), b.operand(), c.operand()));
    } else if (op == Op.SELECT && a.isUniform()) {
      out.share(a.isUniform(1) ? b : c);
    } else if (op == Op.BITCAST) {
      out.share(a);
      out.settle();
    } else {
      int answer =
          testsIntegers
              ? RangeArithmetic.decide(op, lane, out.range, a.range, b.range)
              : RangeArithmetic.UNDECIDED;
      if (answer == RangeArithmetic.UNDECIDED) {
        compute(uniform & present);
      } else {
        out.setUniform(answer);
      }
    }
  }

  private void compute(int uniform) {
    int count = frame.tile.size;
    if ((op == Op.DIV || op == Op.REM) && lane == Lane.I32 && b.isUniform()) {
      frame.primitives.divide(op, out.allocate(), a.operand(), a.range, (int) b.operand(), count);
    } else {
      Elementwise loop = loops[uniform];
      if (loop == null) {
        loop = frame.primitives.elementwise(op, lane, uniform);
        loops[uniform] = loop;
      }
      loop.run(out.allocate(), a.operand(), b.operand(), c.operand(), count);
    }
    if (!(out.needsRange
        && lane.isInteger()
        && RangeArithmetic.bound(
            op, out.lane, out.range, op == Op.SELECT ? b.range : a.range, c.range))) {
      out.settle();
    }
  }
}
