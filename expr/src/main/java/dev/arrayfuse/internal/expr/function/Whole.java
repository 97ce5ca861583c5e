package dev.arrayfuse.internal.expr.function;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.function.Definition.Scalar;
import java.util.Objects;

/// An expression of wrapping `BIGINT` arithmetic under construction. It uses only intrinsics, so
/// what is built with it runs as SIMD and on the device.
record Whole(Builder call, Expr expr) {
  /// The number that an integer, a date, a timestamp or an interval is stored as.
  static Whole of(Builder call, Expr value) {
    return new Whole(call, call.cast(stored(call, value), Simple.BIGINT, Mode.LEGACY));
  }

  static Expr stored(Builder call, Expr value) {
    return switch (value.type()) {
      case Simple.DATE -> call.retype(value, Simple.INT);
      case Simple.TIMESTAMP, Simple.TIMESTAMP_NTZ -> call.retype(value, Simple.BIGINT);
      case Interval interval -> call.retype(value, Intervals.storage(interval));
      default -> value;
    };
  }

  /// An operator of the table on two numbers, in a mode that need not be the session's. Its call
  /// has a name of its own, since it is no link in a chain of the operators that were written.
  static Expr operate(Builder call, String operator, Mode mode, Expr left, Expr right) {
    Scalar function = (Scalar) Objects.requireNonNull(Functions.find(operator));
    return call.as("stored " + operator, mode).call(function, left, right);
  }

  Whole plus(Whole other) {
    return apply("+", other.expr);
  }

  Whole plus(long constant) {
    return constant == 0 ? this : apply("+", constant);
  }

  Whole minus(Whole other) {
    return apply("-", other.expr);
  }

  Whole times(long constant) {
    return apply("*", constant);
  }

  Whole and(Whole other) {
    return apply("&", other.expr);
  }

  Whole and(long bits) {
    return apply("&", bits);
  }

  Whole or(long bits) {
    return apply("|", bits);
  }

  Whole shiftedRight(int bits) {
    return apply(">>", Rules.integer(bits));
  }

  /// Rounds towards zero.
  Whole over(long divisor) {
    return apply("div", divisor);
  }

  /// Has the sign of the dividend.
  Whole remainder(long divisor) {
    return minus(over(divisor).times(divisor));
  }

  Whole floorOver(long divisor) {
    return over(divisor).plus(remainder(divisor).shiftedRight(Long.SIZE - 1));
  }

  Whole modulo(long divisor) {
    return minus(floorOver(divisor).times(divisor));
  }

  /// Keeps the low bits.
  Expr to(DataType integer) {
    return call.cast(expr, integer, Mode.LEGACY);
  }

  private Whole apply(String operator, long constant) {
    return apply(operator, new Literal(constant, Simple.BIGINT));
  }

  private Whole apply(String operator, Expr operand) {
    return new Whole(call, operate(call, operator, Mode.LEGACY, expr, operand));
  }
}
