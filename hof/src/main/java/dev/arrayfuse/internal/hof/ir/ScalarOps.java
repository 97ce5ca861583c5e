package dev.arrayfuse.internal.hof.ir;

/// The meaning of each [Op], on values encoded as a [Node.Constant] is. Back ends must agree with
/// it.
public final class ScalarOps {
  private ScalarOps() {}

  /// Applies an operation. It ignores the operands that it does not take.
  ///
  /// @param lane the lane of the last operand
  public static long apply(Op op, Lane lane, long a, long b, long c) {
    if (op == Op.SELECT) {
      return a != 0 ? b : c;
    }
    return switch (lane) {
      case REF, TEXT -> throw new IllegalArgumentException(op + " on " + lane);
      case BOOL -> onIntegers(op, lane, a, b) & 1;
      case I32, I64 -> onIntegers(op, lane, a, b);
      case F32, F64 ->
          op == Op.BITCAST ? a : onFloats(op, lane, toDouble(lane, a), toDouble(lane, b));
    };
  }

  /// The number that the bits of a float lane stand for.
  public static double toDouble(Lane lane, long bits) {
    return lane == Lane.F32 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  /// The bits of the float of that lane that is nearest to `value`.
  public static long toBits(Lane lane, double value) {
    return lane == Lane.F32
        ? Float.floatToRawIntBits((float) value)
        : Double.doubleToRawLongBits(value);
  }

  public static long divide(long a, long b) {
    return b == 0 ? 0 : a / b;
  }

  public static long remainder(long a, long b) {
    return b == 0 ? 0 : a % b;
  }

  public static boolean addOverflows(long a, long b) {
    return ((a ^ (a + b)) & (b ^ (a + b))) < 0;
  }

  public static boolean subtractOverflows(long a, long b) {
    return ((a ^ b) & (a ^ (a - b))) < 0;
  }

  public static boolean multiplyOverflows(long a, long b) {
    return Math.multiplyHigh(a, b) != (a * b) >> 63;
  }

  private static long onIntegers(Op op, Lane lane, long a, long b) {
    boolean wide = lane == Lane.I64;
    int count = (int) b & (wide ? 63 : 31);
    long unsigned = wide ? a : a & 0xFFFF_FFFFL;
    return switch (op) {
      case ADD -> wrap(lane, a + b);
      case SUB -> wrap(lane, a - b);
      case MUL -> wrap(lane, a * b);
      case DIV -> wrap(lane, divide(a, b));
      case REM -> remainder(a, b);
      case NEG -> wrap(lane, -a);
      case ABS -> wrap(lane, a < 0 ? -a : a);
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case NOT -> ~a;
      case SHL -> wrap(lane, a << count);
      case SHR -> a >> count;
      case USHR -> wrap(lane, unsigned >>> count);
      case POPCOUNT -> Long.bitCount(unsigned);
      case ADD_OVERFLOWS -> bit(wide ? addOverflows(a, b) : wrap(lane, a + b) != a + b);
      case SUB_OVERFLOWS -> bit(wide ? subtractOverflows(a, b) : wrap(lane, a - b) != a - b);
      case MUL_OVERFLOWS -> bit(wide ? multiplyOverflows(a, b) : wrap(lane, a * b) != a * b);
      case EQ -> bit(a == b);
      case LT -> bit(a < b);
      case LE -> bit(a <= b);
      case TO_I32 -> (int) a;
      case TO_I64, BITCAST -> a;
      case TO_F32 -> Float.floatToRawIntBits((float) a);
      case TO_F64 -> Double.doubleToRawLongBits((double) a);
      case SQRT, FLOOR, SELECT -> throw new IllegalArgumentException(op + " on " + lane);
    };
  }

  /// Computing an `F32` as a double is exact here: a double has more than twice a float's digits,
  /// so the second rounding changes nothing.
  private static long onFloats(Op op, Lane lane, double a, double b) {
    return switch (op) {
      case ADD -> toBits(lane, a + b);
      case SUB -> toBits(lane, a - b);
      case MUL -> toBits(lane, a * b);
      case DIV -> toBits(lane, a / b);
      case REM -> toBits(lane, a % b);
      case NEG -> toBits(lane, -a);
      case ABS -> toBits(lane, Math.abs(a));
      case SQRT -> toBits(lane, Math.sqrt(a));
      case FLOOR -> toBits(lane, Math.floor(a));
      case EQ -> bit(a == b);
      case LT -> bit(a < b);
      case LE -> bit(a <= b);
      case TO_I32 -> (int) a;
      case TO_I64 -> (long) a;
      case TO_F32 -> toBits(Lane.F32, a);
      case TO_F64 -> toBits(Lane.F64, a);
      default -> throw new IllegalArgumentException(op + " on " + lane);
    };
  }

  private static long wrap(Lane lane, long value) {
    return lane == Lane.I64 ? value : (int) value;
  }

  private static long bit(boolean value) {
    return value ? 1 : 0;
  }
}
