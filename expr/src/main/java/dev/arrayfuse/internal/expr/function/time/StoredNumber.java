package dev.arrayfuse.internal.expr.function.time;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRules;

/// An expression of wrapping `BIGINT` arithmetic under construction. It uses only intrinsics, so
/// what is built with it runs as SIMD and on the device.
public record StoredNumber(CallBuilder call, Expr expr) {
  /// The number that an integer, a date, a timestamp or an interval is stored as.
  public static StoredNumber of(CallBuilder call, Expr value) {
    return new StoredNumber(call, call.cast(stored(call, value), Simple.BIGINT, Mode.LEGACY));
  }

  static Expr stored(CallBuilder call, Expr value) {
    return switch (value.type()) {
      case Simple.DATE -> call.retype(value, Simple.INT);
      case Simple.TIMESTAMP, Simple.TIMESTAMP_NTZ -> call.retype(value, Simple.BIGINT);
      case Interval interval -> call.retype(value, Intervals.storage(interval));
      default -> value;
    };
  }

  public StoredNumber plus(StoredNumber other) {
    return apply("+", other.expr);
  }

  public StoredNumber plus(long constant) {
    return constant == 0 ? this : apply("+", constant);
  }

  StoredNumber minus(StoredNumber other) {
    return apply("-", other.expr);
  }

  public StoredNumber times(long constant) {
    return apply("*", constant);
  }

  StoredNumber and(StoredNumber other) {
    return apply("&", other.expr);
  }

  StoredNumber and(long bits) {
    return apply("&", bits);
  }

  StoredNumber or(long bits) {
    return apply("|", bits);
  }

  StoredNumber shiftedRight(int bits) {
    return apply(">>", CallRules.integer(bits));
  }

  /// Rounds towards zero.
  StoredNumber over(long divisor) {
    return apply("div", divisor);
  }

  /// Has the sign of the dividend.
  StoredNumber remainder(long divisor) {
    return minus(over(divisor).times(divisor));
  }

  StoredNumber floorOver(long divisor) {
    return over(divisor).plus(remainder(divisor).shiftedRight(Long.SIZE - 1));
  }

  StoredNumber modulo(long divisor) {
    return minus(floorOver(divisor).times(divisor));
  }

  /// Keeps the low bits.
  Expr to(DataType integer) {
    return call.cast(expr, integer, Mode.LEGACY);
  }

  private StoredNumber apply(String operator, long constant) {
    return apply(operator, new Literal(constant, Simple.BIGINT));
  }

  private StoredNumber apply(String operator, Expr operand) {
    return new StoredNumber(call, call.operate(operator, Mode.LEGACY, expr, operand));
  }
}
