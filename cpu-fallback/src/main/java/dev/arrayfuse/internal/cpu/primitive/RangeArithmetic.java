package dev.arrayfuse.internal.cpu.primitive;

import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.ScalarOps;

/// Interval arithmetic on the ranges of a tile's integers.
public final class RangeArithmetic {
  public static final int UNDECIDED = -1;

  private RangeArithmetic() {}

  public static boolean propagates(Op op) {
    return switch (op) {
      case ADD, SUB, MUL, DIV, REM, NEG, ABS, MIN, MAX, AND, SELECT, TO_I32, TO_I64 -> true;
      default -> false;
    };
  }

  /// Bounds the result of an operation on `a` and `b`, which for a `SELECT` are its two values.
  ///
  /// @return false, with `out` garbage, if there are no bounds within the lane: the operation may
  ///   wrap
  public static boolean bound(Op op, Lane lane, Range out, Range a, Range b) {
    switch (op) {
      case ADD -> {
        if (ScalarOps.addOverflows(a.min, b.min) || ScalarOps.addOverflows(a.max, b.max)) {
          return false;
        }
        out.set(a.min + b.min, a.max + b.max);
      }
      case SUB -> {
        if (ScalarOps.subtractOverflows(a.min, b.max)
            || ScalarOps.subtractOverflows(a.max, b.min)) {
          return false;
        }
        out.set(a.min - b.max, a.max - b.min);
      }
      case MUL -> {
        if (a.min == Long.MIN_VALUE
            || b.min == Long.MIN_VALUE
            || ScalarOps.multiplyOverflows(magnitude(a), magnitude(b))) {
          return false;
        }
        out.set(
            Math.min(
                Math.min(a.min * b.min, a.min * b.max), Math.min(a.max * b.min, a.max * b.max)),
            Math.max(
                Math.max(a.min * b.min, a.min * b.max), Math.max(a.max * b.min, a.max * b.max)));
      }
      case NEG, ABS, DIV, REM -> {
        if (a.min == Long.MIN_VALUE || b.min == Long.MIN_VALUE) {
          return false;
        }
        boundByMagnitude(op, out, a, b);
      }
      case MIN -> out.set(Math.min(a.min, b.min), Math.min(a.max, b.max));
      case MAX -> out.set(Math.max(a.min, b.min), Math.max(a.max, b.max));
      case AND -> {
        if (a.min < 0 && b.min < 0) {
          return false;
        }
        out.set(0, Math.min(a.min < 0 ? b.max : a.max, b.min < 0 ? a.max : b.max));
      }
      case SELECT -> out.set(Math.min(a.min, b.min), Math.max(a.max, b.max));
      case TO_I32, TO_I64 -> out.set(a);
      default -> {
        return false;
      }
    }
    return out.isWithin(lane.storage().min(), lane.storage().max());
  }

  /// The answer, 0 or 1, that a test of integers gives at every position, or [#UNDECIDED].
  ///
  /// @param spare is overwritten
  public static int decide(Op op, Lane lane, Range spare, Range a, Range b) {
    return switch (op) {
      case ADD_OVERFLOWS -> bound(Op.ADD, lane, spare, a, b) ? 0 : UNDECIDED;
      case SUB_OVERFLOWS -> bound(Op.SUB, lane, spare, a, b) ? 0 : UNDECIDED;
      case MUL_OVERFLOWS -> bound(Op.MUL, lane, spare, a, b) ? 0 : UNDECIDED;
      case EQ -> answer(false, a.max < b.min || b.max < a.min);
      case LT -> answer(a.max < b.min, a.min >= b.max);
      case LE -> answer(a.max <= b.min, a.min > b.max);
      default -> UNDECIDED;
    };
  }

  private static int answer(boolean always, boolean never) {
    if (always) {
      return 1;
    }
    return never ? 0 : UNDECIDED;
  }

  private static void boundByMagnitude(Op op, Range out, Range a, Range b) {
    switch (op) {
      case NEG -> out.set(-a.max, -a.min);
      case ABS -> out.set(0, magnitude(a));
      case DIV -> out.set(-magnitude(a), magnitude(a));
      default -> {
        long most = Math.max(0, magnitude(b) - 1);
        out.set(Math.clamp(a.min, -most, 0), Math.clamp(a.max, 0, most));
      }
    }
  }

  private static long magnitude(Range range) {
    return Math.max(-range.min, range.max);
  }
}
