package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.cpu.bytecode.Code;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/// Spells the IR's operations on vectors and masks, each of which it keeps in a variable.
public final class OperationCode {
  /// @param lane the type of its vector or, for a mask, of the vectors that it fits
  private record Variable(int slot, Lane lane) {}

  private final Code code;
  private final VectorCode vectors;
  private final Map<Value, Variable> variables = new HashMap<>();

  public OperationCode(Code code, VectorCode vectors) {
    this.code = code;
    this.vectors = vectors;
  }

  public int vector(Value value) {
    return variable(value).slot();
  }

  /// A `BOOL` as a mask for vectors of that lane.
  public int mask(Value value, Lane lane) {
    return cast(variable(value), lane);
  }

  /// Says which variable holds a value. That of a `BOOL` is a mask for `I32`s.
  public void bind(Value value, int variable) {
    variables.put(
        value, new Variable(variable, value.lane() == Lane.BOOL ? Lane.I32 : value.lane()));
  }

  /// Computes a constant or an operation.
  public void define(Value value) {
    if (value.node() instanceof Node.Apply(Op op, List<Value> operands)) {
      Lane lane = apply(op, operands, value.lane());
      variables.put(value, new Variable(vectors.pop(), lane));
      return;
    }
    long bits = ((Node.Constant) value.node()).bits();
    if (value.lane() == Lane.BOOL) {
      vectors.constant(Lane.I32, bits);
      vectors.isNotZero();
    } else {
      vectors.constant(value.lane(), bits);
    }
    bind(value, vectors.pop());
  }

  /// Pushes the result, and returns the lane of its vector or mask.
  private Lane apply(Op op, List<Value> operands, Lane result) {
    Variable a = variable(operands.getFirst());
    Value last = operands.getLast();
    Lane lane = a.lane();
    if (last.lane() == Lane.BOOL) {
      if (op == Op.NOT) {
        vectors.maskNot(a.slot());
      } else {
        vectors.maskLogic(op.name().toLowerCase(Locale.ROOT), a.slot(), mask(last, lane));
      }
      return lane;
    }
    switch (op) {
      case ADD, SUB, MUL, DIV, MIN, MAX, AND, OR, XOR ->
          vectors.binary(lane, op.name(), a.slot(), vector(last));
      case NEG, ABS, NOT, SQRT -> vectors.unary(lane, op.name(), a.slot());
      case SHL -> shift("LSHL", a, last);
      case SHR -> shift("ASHR", a, last);
      case USHR -> shift("LSHR", a, last);
      case EQ, LT, LE -> vectors.compare(lane, op.name(), a.slot(), vector(last));
      case SELECT -> vectors.select(result, cast(a, result), vector(operands.get(1)), vector(last));
      case TO_I32, TO_I64, TO_F32, TO_F64 -> vectors.convert(lane, result, a.slot());
      case BITCAST -> {
        code.aload(a.slot());
        vectors.reinterpret(result);
      }
      case REM, POPCOUNT, FLOOR, ADD_OVERFLOWS, SUB_OVERFLOWS, MUL_OVERFLOWS ->
          throw new IllegalArgumentException(op + " has no SIMD form");
    }
    return result == Lane.BOOL ? lane : result;
  }

  private void shift(String operator, Variable value, Value count) {
    if (count.node() instanceof Node.Constant(long bits)) {
      vectors.shift(value.lane(), operator, value.slot(), (int) bits);
    } else {
      vectors.binary(value.lane(), operator, value.slot(), vector(count));
    }
  }

  private int cast(Variable mask, Lane lane) {
    if (mask.lane() == lane) {
      return mask.slot();
    }
    vectors.maskCast(mask.slot(), lane);
    return vectors.pop();
  }

  private Variable variable(Value value) {
    return Objects.requireNonNull(variables.get(value));
  }
}
