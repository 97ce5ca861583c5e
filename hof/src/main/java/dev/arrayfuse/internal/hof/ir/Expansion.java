package dev.arrayfuse.internal.hof.ir;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/// Rebuilds the overflow tests, and the division of `I32`s by a constant, from operations that
/// every SIMD unit and device has. A back end does so last, since the ranges of a tile decide most
/// tests while they are whole.
public final class Expansion {
  private final Builder ir;
  private final ConstantDivision division;

  /// An expansion that is told what is known of the operands.
  ///
  /// @param fitsBits whether an integer is sure to fit that many bits and a sign
  /// @param isNatural whether it is sure not to be negative
  public Expansion(Builder ir, BiPredicate<Value, Integer> fitsBits, Predicate<Value> isNatural) {
    this.ir = ir;
    division = new ConstantDivision(ir, fitsBits, isNatural);
  }

  /// Whether that operation has an expansion.
  public static boolean covers(Op op, Value lastOperand) {
    return switch (op) {
      case ADD_OVERFLOWS, SUB_OVERFLOWS, MUL_OVERFLOWS -> true;
      case DIV, REM -> lastOperand.lane() == Lane.I32 && lastOperand.isConstant();
      default -> false;
    };
  }

  /// As [Builder#apply], but for what it [#covers].
  public Value apply(Op op, List<Value> operands) {
    Value a = operands.getFirst();
    Value b = operands.getLast();
    if (op == Op.EQ && b.lane() == Lane.I32 && b.isConstant(0)) {
      return division.isZero(a);
    }
    if (!covers(op, b)) {
      return ir.apply(op, operands.toArray(Value[]::new));
    }
    Value zero = ir.constant(b.lane(), 0);
    return switch (op) {
      case ADD_OVERFLOWS -> ir.lt(ir.and(xor(ir.add(a, b), a), xor(ir.add(a, b), b)), zero);
      case SUB_OVERFLOWS -> ir.lt(ir.and(xor(a, b), xor(ir.sub(a, b), a)), zero);
      case MUL_OVERFLOWS -> ir.not(productFits(a, b));
      case DIV -> division.quotient(a, (int) ((Node.Constant) b.node()).bits());
      default -> division.remainder(a, (int) ((Node.Constant) b.node()).bits());
    };
  }

  private Value xor(Value a, Value b) {
    return ir.apply(Op.XOR, a, b);
  }

  private Value productFits(Value a, Value b) {
    if (a.lane() == Lane.I64) {
      return ir.eq(highProduct(a, b), ir.shift(Op.SHR, ir.mul(a, b), 63));
    }
    Value exact = ir.mul(ir.convert(a, Lane.I64), ir.convert(b, Lane.I64));
    return ir.eq(exact, ir.convert(ir.mul(a, b), Lane.I64));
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
