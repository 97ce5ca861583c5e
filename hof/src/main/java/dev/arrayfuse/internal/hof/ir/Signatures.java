package dev.arrayfuse.internal.hof.ir;

import java.util.List;

/// The operands that each [Op] takes, and the lane that it gives.
public final class Signatures {
  private Signatures() {}

  public static int arity(Op op) {
    return switch (op) {
      case NEG, ABS, NOT, POPCOUNT, SQRT, FLOOR, TO_I32, TO_I64, TO_F32, TO_F64, BITCAST -> 1;
      case SELECT -> 3;
      default -> 2;
    };
  }

  /// Whether the operation is defined where its last operand has that lane.
  public static boolean accepts(Op op, Lane lane) {
    if (lane == Lane.REF || lane == Lane.TEXT) {
      return op == Op.SELECT;
    }
    return switch (op) {
      case ADD, SUB, MUL, DIV, REM, NEG, ABS, EQ, LT, LE, BITCAST -> lane != Lane.BOOL;
      case TO_I32, TO_I64, TO_F32, TO_F64 -> lane != Lane.BOOL && lane != result(op, lane);
      case MIN, MAX, SHL, SHR, USHR, POPCOUNT, ADD_OVERFLOWS, SUB_OVERFLOWS, MUL_OVERFLOWS ->
          lane.isInteger();
      case AND, OR, XOR, NOT -> !lane.isFloat();
      case SQRT -> lane.isFloat();
      case FLOOR -> lane == Lane.F64;
      case SELECT -> true;
    };
  }

  /// The result's lane, given the last operand's.
  public static Lane result(Op op, Lane lane) {
    return switch (op) {
      case ADD_OVERFLOWS, SUB_OVERFLOWS, MUL_OVERFLOWS, EQ, LT, LE -> Lane.BOOL;
      case TO_I32 -> Lane.I32;
      case TO_I64 -> Lane.I64;
      case TO_F32 -> Lane.F32;
      case TO_F64 -> Lane.F64;
      case BITCAST ->
          switch (lane) {
            case I32 -> Lane.F32;
            case I64 -> Lane.F64;
            case F32 -> Lane.I32;
            case F64 -> Lane.I64;
            case BOOL, REF, TEXT -> lane;
          };
      default -> lane;
    };
  }

  static boolean fit(Op op, List<Value> operands) {
    Lane lane = operands.getLast().lane();
    boolean fits = operands.size() == arity(op) && accepts(op, lane);
    for (int i = 0; i < operands.size(); i++) {
      fits &= operands.get(i).lane() == (op == Op.SELECT && i == 0 ? Lane.BOOL : lane);
    }
    return fits;
  }
}
