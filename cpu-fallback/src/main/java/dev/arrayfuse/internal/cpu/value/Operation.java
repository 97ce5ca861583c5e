package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.hof.ir.Op;
import java.util.List;
import java.util.stream.Stream;

/// An instruction that applies an [Op]. One with fewer than three operands has its last in the
/// other places too.
public abstract class Operation extends Instruction {
  final Op op;
  final Register out;
  final Register a;
  final Register b;
  final Register c;

  Operation(Frame frame, Op op, Register out, List<Register> operands) {
    super(frame, Stream.concat(operands.stream(), Stream.of(out)).toList());
    this.op = op;
    this.out = out;
    a = operands.getFirst();
    b = operands.get(Math.min(1, operands.size() - 1));
    c = operands.getLast();
  }
}
