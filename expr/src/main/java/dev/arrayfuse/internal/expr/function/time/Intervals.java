package dev.arrayfuse.internal.expr.function.time;

import static dev.arrayfuse.internal.expr.function.table.Conditions.ARITHMETIC_OVERFLOW;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_DAY;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_HOUR;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_MINUTE;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_SECOND;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.Interval.Unit;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.number.Arithmetic;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/// Arithmetic on months and on microseconds. Whatever the mode, an overflow is an error.
public final class Intervals {
  private Intervals() {}

  /// How many months or microseconds make the unit.
  public static long size(Unit unit) {
    return switch (unit) {
      case YEAR -> 12;
      case MONTH -> 1;
      case DAY -> MICROS_PER_DAY;
      case HOUR -> MICROS_PER_HOUR;
      case MINUTE -> MICROS_PER_MINUTE;
      case SECOND -> MICROS_PER_SECOND;
    };
  }

  /// The integer type that holds the interval.
  public static DataType storage(DataType interval) {
    return ((Interval) interval).isYearMonth() ? Simple.INT : Simple.BIGINT;
  }

  static long add(Site site, long left, long right, Outcome outcome) {
    long sum = left + right;
    boolean wraps = ((left ^ sum) & (right ^ sum)) < 0;
    return checked(site, sum, wraps, "INTERVAL_ARITHMETIC_OVERFLOW.WITH_SUGGESTION", outcome);
  }

  static long subtract(Site site, long left, long right, Outcome outcome) {
    long difference = left - right;
    boolean wraps = ((left ^ right) & (left ^ difference)) < 0;
    return checked(
        site, difference, wraps, "INTERVAL_ARITHMETIC_OVERFLOW.WITH_SUGGESTION", outcome);
  }

  static long negative(Site site, long value, Outcome outcome) {
    boolean wraps = value == Long.MIN_VALUE;
    return checked(site, -value, wraps, "INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION", outcome);
  }

  static long abs(Site site, long value, Outcome outcome) {
    return checked(site, Math.abs(value), value == Long.MIN_VALUE, ARITHMETIC_OVERFLOW, outcome);
  }

  static long multiplyByLong(Site site, long value, long factor, Outcome outcome) {
    boolean wraps = Arithmetic.productWraps(value, factor);
    return checked(site, value * factor, wraps, ARITHMETIC_OVERFLOW, outcome);
  }

  static long multiplyByDouble(Site site, long value, double factor, Outcome outcome) {
    return rounded(site, (double) value * factor, outcome);
  }

  static long multiplyByDecimal(Site site, long value, BigDecimal factor, Outcome outcome) {
    return rounded(site, BigDecimal.valueOf(value).multiply(factor), outcome);
  }

  static long divideByLong(Site site, long value, long divisor, Outcome outcome) {
    return divideByDecimal(site, value, BigDecimal.valueOf(divisor), outcome);
  }

  static long divideByDouble(Site site, long value, double divisor, Outcome outcome) {
    return divisor == 0 ? byZero(outcome) : rounded(site, (double) value / divisor, outcome);
  }

  static long divideByDecimal(Site site, long value, BigDecimal divisor, Outcome outcome) {
    return divisor.signum() == 0
        ? byZero(outcome)
        : rounded(
            site, BigDecimal.valueOf(value).divide(divisor, 0, RoundingMode.HALF_UP), outcome);
  }

  private static long byZero(Outcome outcome) {
    outcome.fail(
        "INTERVAL_DIVIDED_BY_ZERO", "Division by zero. Use try_divide to get NULL instead.");
    return 0;
  }

  /// Rounds a half away from zero.
  private static long rounded(Site site, double value, Outcome outcome) {
    double nearest = Math.rint(value);
    double whole = Math.abs(value - nearest) == 0.5 ? value + Math.copySign(0.5, value) : nearest;
    boolean fits = whole >= -0x1p63 && whole < 0x1p63;
    return checked(site, (long) whole, !fits, ARITHMETIC_OVERFLOW, outcome);
  }

  private static long rounded(Site site, BigDecimal value, Outcome outcome) {
    BigInteger whole = value.setScale(0, RoundingMode.HALF_UP).toBigInteger();
    boolean wraps = whole.bitLength() >= Long.SIZE;
    return checked(site, whole.longValue(), wraps, ARITHMETIC_OVERFLOW, outcome);
  }

  private static long checked(
      Site site, long value, boolean hasWrapped, String condition, Outcome outcome) {
    if (hasWrapped || !Types.fits(value, storage(site.result()))) {
      outcome.fail(condition, "The result overflows %s.", site.result().sql());
    }
    return value;
  }
}
