package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.cpu.primitive.Range;
import dev.arrayfuse.internal.cpu.primitive.RangeArithmetic;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Expansion;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Rebuilds a loop's values for inputs within known ranges. Tests that the ranges decide become
/// constants, and operations with no SIMD instruction become ones that have.
public final class Specializer {

  private final Builder ir = new Builder();
  private final Domain elements = ir.domain(ir.rows(), ir.i32(0), 0);
  private final Map<Value, Range> ranges = new HashMap<>();
  private final Expansion expansion =
      new Expansion(
          ir, (value, bits) -> range(value).fitsBits(bits), value -> range(value).min >= 0);

  /// Whether [#apply] may be given that operation.
  public static boolean takes(Node.Apply apply) {
    Value last = apply.operands().getLast();
    Lane lane = last.lane();
    return switch (apply.op()) {
      case ADD, SUB, MUL, NEG, ABS, MIN, MAX, AND, OR, XOR, NOT, SHL, SHR, USHR, SQRT -> true;
      case EQ, LT, LE, ADD_OVERFLOWS, SUB_OVERFLOWS, MUL_OVERFLOWS, BITCAST -> true;
      case SELECT -> lane != Lane.REF;
      case DIV -> lane.isFloat() || Expansion.covers(Op.DIV, last);
      case REM -> Expansion.covers(Op.REM, last);
      // AVX2 has no instruction for the other conversions, nor for these two operations.
      case TO_I32 -> true;
      case TO_I64 -> lane == Lane.I32;
      case TO_F32, TO_F64 -> lane != Lane.I64;
      case POPCOUNT, FLOOR -> false;
    };
  }

  /// The number of the input that a value loads.
  public static int inputNumber(Value input) {
    return input.source() instanceof Source.Input source ? source.slot() : -1;
  }

  /// A value that is loaded for each position or, if it is captured, for each parent.
  public Value input(int number, Lane lane, boolean isCaptured, Range range) {
    if (lane == Lane.BOOL && range.min == range.max) {
      return ir.constant(lane, range.min);
    }
    return within(ir.unknown(isCaptured ? ir.rows() : elements, number, lane), range);
  }

  public Value index(Range range) {
    return within(ir.index(elements), range);
  }

  public Value constant(Lane lane, long bits) {
    return ir.constant(lane, bits);
  }

  /// True of an integer wherever the inputs are within their ranges.
  public Range range(Value value) {
    return ranges.computeIfAbsent(
        value,
        _ -> {
          Range range = new Range();
          if (value.node() instanceof Node.Constant(long bits)) {
            range.set(bits, bits);
          } else {
            range.setUnknown(value.lane());
          }
          return range;
        });
  }

  public Value apply(Op op, List<Value> operands) {
    Value a = operands.getFirst();
    Value b = operands.getLast();
    if (!b.lane().isInteger()) {
      return op == Op.SELECT && b.lane() == Lane.BOOL
          ? ir.or(ir.and(a, operands.get(1)), ir.and(ir.not(a), b))
          : ir.apply(op, operands.toArray(Value[]::new));
    }
    Range range = new Range();
    int answer = RangeArithmetic.decide(op, b.lane(), range, range(a), range(b));
    if (answer != RangeArithmetic.UNDECIDED) {
      return ir.constant(Lane.BOOL, answer);
    }
    Value value =
        op == Op.ABS && a.lane() == Lane.I64
            ? ir.apply(Op.MAX, a, ir.sub(ir.i64(0), a))
            : expansion.apply(op, operands);
    Range first = range(op == Op.SELECT ? operands.get(1) : a);
    boolean isBounded =
        value.lane().isInteger() && RangeArithmetic.bound(op, value.lane(), range, first, range(b));
    return isBounded ? within(value, range) : value;
  }

  /// The cheapest way to feed a reduction, where no segment is longer than `longest`.
  public Effect.Total total(Reduction reduction, Value operand, Lane lane, long longest) {
    if (reduction == Reduction.FIRST) {
      Value index = ir.select(operand, ir.index(elements), ir.i32(Reduction.NONE));
      return new Effect.Total(Reduction.MIN, index, lane);
    }
    if (reduction != Reduction.SUM) {
      return new Effect.Total(reduction, operand, lane);
    }
    Value narrowed = ir.narrowed(operand);
    Value addend = narrowed != null ? narrowed : operand;
    if (addend.node() instanceof Node.Apply(Op op, List<Value> choice)
        && op == Op.SELECT
        && choice.get(1).isConstant(1)
        && choice.get(2).isConstant(0)) {
      return new Effect.Total(Reduction.COUNT, choice.getFirst(), lane);
    }
    long limit = Integer.MAX_VALUE / longest;
    boolean staysNarrow = range(addend).isWithin(-limit, limit);
    return new Effect.Total(reduction, staysNarrow ? addend : ir.convert(addend, lane), lane);
  }

  private Value within(Value value, Range range) {
    Range known = range(value);
    known.set(Math.max(known.min, range.min), Math.min(known.max, range.max));
    return value;
  }
}
