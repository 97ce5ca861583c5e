package dev.arrayfuse.internal.hof.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Rewrites that hold for every operand, NaN and `-0.0` included. Most remove the validity and
/// failure of values that cannot be null or fail.
final class Simplifier {
  private final Builder ir;

  Simplifier(Builder ir) {
    this.ir = ir;
  }

  /// A simpler value that equals the operation, or null. A commutative operation has any constant
  /// second.
  @Nullable Value simplify(Op op, List<Value> operands) {
    Value a = operands.getFirst();
    Value b = operands.get(Math.min(1, operands.size() - 1));
    boolean integer = a.lane().isInteger();
    return switch (op) {
      case AND -> absorb(a, b, 0, allOnes(a));
      case OR -> absorb(a, b, allOnes(a), 0);
      case XOR -> b.isConstant(allOnes(a)) ? ir.not(a) : unlessNeutral(a, b, 0);
      case NOT -> a.operandOf(Op.NOT, 0);
      case BITCAST -> a.operandOf(Op.BITCAST, 0);
      case SELECT -> select(a, b, operands.getLast());
      case ADD, SUB, SHL, SHR, USHR -> integer ? unlessNeutral(a, b, 0) : null;
      case MUL, DIV -> integer ? (b.isConstant(0) ? b : unlessNeutral(a, b, 1)) : null;
      case MIN, MAX -> a.equals(b) ? a : null;
      case EQ, LE -> integer && a.equals(b) ? ir.bool(true) : null;
      case LT -> a.equals(b) ? ir.bool(false) : null;
      case ADD_OVERFLOWS, SUB_OVERFLOWS ->
          b.isConstant(0) || (isNarrow(a) && isNarrow(b)) ? ir.bool(false) : null;
      case MUL_OVERFLOWS -> b.isConstant(1) || (isNarrow(a) && isNarrow(b)) ? ir.bool(false) : null;
      case TO_I32 -> a.lane() == Lane.I64 ? narrow(a) : null;
      case REM, NEG, ABS, POPCOUNT, SQRT, FLOOR, TO_I64, TO_F32, TO_F64 -> null;
    };
  }

  /// The `I32` that an `I64` is known to equal, or null.
  @Nullable Value narrow(Value wide) {
    if (wide.lane() == Lane.I64
        && wide.node() instanceof Node.Constant(long bits)
        && bits == (int) bits) {
      return ir.i32((int) bits);
    }
    Value operand = wide.operandOf(Op.TO_I64, 0);
    return operand != null && operand.lane() == Lane.I32 ? operand : null;
  }

  private boolean isNarrow(Value value) {
    return narrow(value) != null;
  }

  private static long allOnes(Value value) {
    return value.lane() == Lane.BOOL ? 1 : -1;
  }

  private static @Nullable Value unlessNeutral(Value a, Value b, long neutral) {
    return b.isConstant(neutral) ? a : null;
  }

  private @Nullable Value absorb(Value a, Value b, long absorbing, long neutral) {
    if (b.isConstant(absorbing)
        || a.equals(b.operandOf(Op.NOT, 0))
        || b.equals(a.operandOf(Op.NOT, 0))) {
      return ir.constant(a.lane(), absorbing);
    }
    Op op = absorbing == 0 ? Op.AND : Op.OR;
    if (b.isConstant(neutral) || includes(op, a, b)) {
      return a;
    }
    return includes(op, b, a) ? b : null;
  }

  private static boolean includes(Op op, Value whole, Value part) {
    return whole.equals(part)
        || part.equals(whole.operandOf(op, 0))
        || part.equals(whole.operandOf(op, 1));
  }

  private @Nullable Value select(Value condition, Value then, Value otherwise) {
    if (condition.isConstant(1) || then.equals(otherwise)) {
      return then;
    }
    if (condition.isConstant(0)) {
      return otherwise;
    }
    Value negated = condition.operandOf(Op.NOT, 0);
    if (negated != null) {
      return ir.apply(Op.SELECT, negated, otherwise, then);
    }
    if (then.lane() != Lane.BOOL) {
      return null;
    }
    if (then.isConstant()) {
      return then.isConstant(1)
          ? ir.or(condition, otherwise)
          : ir.and(ir.not(condition), otherwise);
    }
    if (otherwise.isConstant()) {
      return otherwise.isConstant(1) ? ir.or(ir.not(condition), then) : ir.and(condition, then);
    }
    return null;
  }
}
