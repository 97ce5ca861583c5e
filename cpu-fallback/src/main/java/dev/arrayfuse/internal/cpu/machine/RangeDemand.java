package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.primitive.RangeArithmetic;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/// The integers whose range is worth knowing, because it may save an overflow check or pick a
/// cheaper loop.
final class RangeDemand {
  private final BitSet ids = new BitSet();

  RangeDemand(Program program) {
    visit(program.call());
  }

  boolean includes(Value value) {
    return ids.get(value.id());
  }

  /// Users come after their operands, so one pass backwards finds all.
  private void visit(Loop loop) {
    for (Sink sink : loop.sinks()) {
      if (sink instanceof Sink.FirstOverflow
          || (sink instanceof Sink.Reduce(_, Reduction reduction, Value operand)
              && reduction == Reduction.SUM
              && operand.operandOf(Op.TO_I64, 0) != null)) {
        demand(sink.operands());
      }
    }
    for (Step step : loop.steps().reversed()) {
      switch (step) {
        case Loop inner -> visit(inner);
        case Step.Compute(Value value) -> {
          if (value.node() instanceof Node.Apply(Op op, List<Value> operands)
              && (gains(op, operands) || (includes(value) && RangeArithmetic.propagates(op)))) {
            demand(operands);
          }
        }
      }
    }
  }

  private static boolean gains(Op op, List<Value> operands) {
    return switch (op) {
      case ADD_OVERFLOWS, SUB_OVERFLOWS, MUL_OVERFLOWS -> true;
      case DIV, REM ->
          operands.getLast().lane() == Lane.I32 && operands.getLast().domain().isCall();
      case EQ, LT, LE -> operands.stream().anyMatch(RangeDemand::isLimitOfAType);
      default -> false;
    };
  }

  private static boolean isLimitOfAType(Value value) {
    return Stream.of(Storage.I8, Storage.I16, Storage.I32, Storage.I64)
        .anyMatch(type -> value.isConstant(type.min()) || value.isConstant(type.max()));
  }

  private void demand(List<Value> values) {
    values.stream().filter(value -> value.lane().isInteger()).forEach(value -> ids.set(value.id()));
  }
}
