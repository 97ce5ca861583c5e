package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.cpu.primitive.Range;
import dev.arrayfuse.internal.cpu.primitive.RangeArithmetic;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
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
  private final ConstantDivision division = new ConstantDivision(ir, this::range);

  /// Whether [#apply] may be given that operation.
  public static boolean takes(Node.Apply apply) {
    Value last = apply.operands().getLast();
    Lane lane = last.lane();
    return switch (apply.op()) {
      case ADD, SUB, MUL, NEG, ABS, MIN, MAX, AND, OR, XOR, NOT, SHL, SHR, USHR, SQRT -> true;
      case EQ, LT, LE, ADD_OVERFLOWS, SUB_OVERFLOWS, MUL_OVERFLOWS, BITCAST -> true;
      case SELECT -> lane != Lane.REF;
      case DIV -> lane.isFloat() || (lane == Lane.I32 && last.isConstant());
      case REM -> lane == Lane.I32 && last.isConstant();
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
    Source source = new Source.Input(number, List.of(), Source.Part.VALUES, lane.storage());
    return within(ir.read(isCaptured ? ir.rows() : elements, source, ir.i32(0)), range);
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
    Value value = lower(op, operands);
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

  private Value lower(Op op, List<Value> operands) {
    Value a = operands.getFirst();
    Value b = operands.getLast();
    Value zero = ir.constant(b.lane(), 0);
    return switch (op) {
      case ABS -> b.lane() == Lane.I64 ? ir.apply(Op.MAX, a, ir.sub(zero, a)) : ir.apply(op, a);
      case ADD_OVERFLOWS -> ir.lt(ir.and(xor(ir.add(a, b), a), xor(ir.add(a, b), b)), zero);
      case SUB_OVERFLOWS -> ir.lt(ir.and(xor(a, b), xor(ir.sub(a, b), a)), zero);
      case MUL_OVERFLOWS ->
          b.lane() == Lane.I32
              ? productOverflows(a, b)
              : ir.not(ir.eq(highProduct(a, b), ir.shift(Op.SHR, ir.mul(a, b), 63)));
      case DIV -> division.quotient(a, (int) range(b).min);
      case REM -> division.remainder(a, (int) range(b).min);
      case EQ -> b.isConstant(0) ? division.isZero(a) : ir.eq(a, b);
      default -> ir.apply(op, operands.toArray(Value[]::new));
    };
  }

  private Value xor(Value a, Value b) {
    return ir.apply(Op.XOR, a, b);
  }

  private Value productOverflows(Value a, Value b) {
    Value exact = ir.mul(ir.convert(a, Lane.I64), ir.convert(b, Lane.I64));
    return ir.not(ir.eq(exact, ir.convert(ir.mul(a, b), Lane.I64)));
  }

  /// The high half of the product of two `I64`s, from the products of their halves.
  private Value highProduct(Value a, Value b) {
    Value half = ir.i64(0xFFFF_FFFFL);
    Value lowA = ir.and(a, half);
    Value lowB = ir.and(b, half);
    Value highA = ir.shift(Op.SHR, a, 32);
    Value highB = ir.shift(Op.SHR, b, 32);
    Value first = ir.add(ir.mul(highA, lowB), ir.shift(Op.USHR, ir.mul(lowA, lowB), 32));
    Value second = ir.add(ir.mul(lowA, highB), ir.and(first, half));
    return ir.add(
        ir.mul(highA, highB), ir.add(ir.shift(Op.SHR, first, 32), ir.shift(Op.SHR, second, 32)));
  }
}
