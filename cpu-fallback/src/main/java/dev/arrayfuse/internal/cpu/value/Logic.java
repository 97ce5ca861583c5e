package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.hof.ir.Op;
import java.util.List;

/// An operation on booleans. A uniform operand nearly always gives the answer with no loop.
public final class Logic extends Operation {

  public Logic(Frame frame, Op op, Register out, List<Register> operands) {
    super(frame, op, out, operands);
  }

  @Override
  protected void run() {
    if ((op == Op.AND || op == Op.OR) && (a.isUniform() || b.isUniform())) {
      Register uniform = a.isUniform() ? a : b;
      Register other = a.isUniform() ? b : a;
      out.share(uniform.isUniform(op == Op.AND ? 1 : 0) ? other : uniform);
    } else if (op == Op.SELECT && a.isUniform()) {
      out.share(a.isUniform(1) ? b : c);
    } else if (op == Op.SELECT && b.isUniform() && c.isUniform(b.operand())) {
      out.share(b);
    } else if (op != Op.SELECT && a.isUniform() && b.isUniform()) {
      out.setUniform(a.operand() ^ (op == Op.NOT ? 1 : b.operand()));
    } else {
      combine(a.dense(), b.dense(), c.dense(), out.allocate());
      out.settle();
    }
  }

  private void combine(long first, long second, long third, long result) {
    for (int i = 0; i < frame.tile.size; i += Long.SIZE) {
      long x = Masks.word(first, i);
      long y = Masks.word(second, i);
      long word =
          switch (op) {
            case AND -> x & y;
            case OR -> x | y;
            case XOR -> x ^ y;
            case NOT -> ~x;
            default -> (x & y) | (~x & Masks.word(third, i));
          };
      Masks.setWord(result, i, word);
    }
  }
}
