package dev.arrayfuse.internal.hof.math;

import static org.junit.jupiter.api.Assertions.fail;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.ScalarOps;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/// Interprets a lowering of up to two float operands with [ScalarOps].
final class Formula {
  /// Multiplies the number of random inputs: `-Darrayfuse.math.effort=200`.
  static final int EFFORT = Integer.getInteger("arrayfuse.math.effort", 1);

  interface Lowering {
    Value lower(Builder ir, Value x, Value y);
  }

  private record Instruction(Op op, Lane lane, int target, int a, int b, int c) {}

  private final Value x;
  private final Value y;
  private final Value result;
  private final long[] registers;
  private final Instruction[] instructions;

  Formula(Lane lane, Lowering lowering) {
    Builder ir = new Builder();
    x = opaque(ir, lane, 1);
    y = opaque(ir, lane, 2);
    result = lowering.lower(ir, x, y);
    registers = new long[ir.values().size()];
    SortedSet<Value> live = new TreeSet<>(Comparator.comparingInt(Value::id));
    collect(result, live);
    instructions = live.stream().map(Formula::instruction).toArray(Instruction[]::new);
  }

  int operations() {
    return instructions.length;
  }

  /// Fails unless the result has the bits of `expected`, or both are NaN.
  void check(double first, double second, double expected) {
    registers[x.id()] = ScalarOps.toBits(x.lane(), first);
    registers[y.id()] = ScalarOps.toBits(y.lane(), second);
    for (Instruction next : instructions) {
      registers[next.target] =
          ScalarOps.apply(
              next.op, next.lane, registers[next.a], registers[next.b], registers[next.c]);
    }
    double actual = ScalarOps.toDouble(result.lane(), registers[result.id()]);
    if (Double.compare(actual, expected) != 0) {
      fail("f(%s, %s) is %s, not %s".formatted(first, second, actual, expected));
    }
  }

  /// A value that the builder knows nothing of. Its register is set by hand.
  private static Value opaque(Builder ir, Lane lane, int distinct) {
    Value bits = ir.scan(ir.rows(), ir.add(ir.index(ir.rows()), ir.i32(distinct)));
    return ir.apply(Op.SQRT, ir.convert(bits, lane));
  }

  private void collect(Value value, SortedSet<Value> live) {
    if (value.node() instanceof Node.Constant(long bits)) {
      registers[value.id()] = bits;
    } else if (!value.equals(x) && !value.equals(y) && live.add(value)) {
      value.dependencies().forEach(operand -> collect(operand, live));
    }
  }

  private static Instruction instruction(Value value) {
    Node.Apply apply = (Node.Apply) value.node();
    List<Value> operands = apply.operands();
    return new Instruction(
        apply.op(),
        operands.getLast().lane(),
        value.id(),
        operands.getFirst().id(),
        operands.get(Math.min(1, operands.size() - 1)).id(),
        operands.getLast().id());
  }
}
