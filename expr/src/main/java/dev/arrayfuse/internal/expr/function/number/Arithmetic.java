package dev.arrayfuse.internal.expr.function.number;

import static dev.arrayfuse.internal.expr.function.table.Conditions.ARITHMETIC_OVERFLOW;
import static dev.arrayfuse.internal.expr.function.table.Conditions.BINARY_ARITHMETIC_OVERFLOW;
import static dev.arrayfuse.internal.expr.function.table.Conditions.DECIMAL_OUT_OF_RANGE;
import static dev.arrayfuse.internal.expr.function.table.Conditions.DIVIDE_BY_ZERO;
import static dev.arrayfuse.internal.expr.function.table.Conditions.REMAINDER_BY_ZERO;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/// The arithmetic operators.
///
/// `FLOAT`s are computed as `double`s and rounded back. For one operation that is exact, since a
/// `double` has more than twice a `float`'s digits.
public final class Arithmetic {
  /// Spark keeps one digit more than a decimal holds, and then rounds to the result's scale.
  private static final MathContext DECIMAL =
      new MathContext(Decimals.MAX_PRECISION + 1, RoundingMode.DOWN);

  private Arithmetic() {}

  public static long addLongs(Site site, long a, long b, Outcome outcome) {
    long sum = a + b;
    return checked(site, a, "+", b, sum, ((a ^ sum) & (b ^ sum)) < 0, outcome);
  }

  public static BigDecimal addDecimals(Site site, BigDecimal a, BigDecimal b, Outcome outcome) {
    return Decimals.fit(site, a.add(b, DECIMAL), outcome);
  }

  public static long subtractLongs(Site site, long a, long b, Outcome outcome) {
    long difference = a - b;
    return checked(site, a, "-", b, difference, ((a ^ b) & (a ^ difference)) < 0, outcome);
  }

  public static double subtractDoubles(double a, double b) {
    return a - b;
  }

  public static BigDecimal subtractDecimals(
      Site site, BigDecimal a, BigDecimal b, Outcome outcome) {
    return Decimals.fit(site, a.subtract(b, DECIMAL), outcome);
  }

  public static long multiplyLongs(Site site, long a, long b, Outcome outcome) {
    return checked(site, a, "*", b, a * b, productWraps(a, b), outcome);
  }

  public static double multiplyDoubles(double a, double b) {
    return a * b;
  }

  public static BigDecimal multiplyDecimals(
      Site site, BigDecimal a, BigDecimal b, Outcome outcome) {
    return Decimals.fit(site, a.multiply(b, DECIMAL), outcome);
  }

  public static double divideDoubles(Site site, double a, double b, Outcome outcome) {
    return b == 0 ? divisionByZero(site, a, outcome) : a / b;
  }

  public static BigDecimal divideDecimals(Site site, BigDecimal a, BigDecimal b, Outcome outcome) {
    return b.signum() == 0
        ? divisionByZero(site, a, outcome)
        : Decimals.fit(site, a.divide(b, DECIMAL.getPrecision(), RoundingMode.DOWN), outcome);
  }

  public static long integralDivideLongs(Site site, long a, long b, Outcome outcome) {
    if (b == 0) {
      return divisionByZero(site, a, outcome);
    }
    return checked(site, a, "DIV", b, a / b, a == Long.MIN_VALUE && b == -1, outcome);
  }

  public static long integralDivideDecimals(
      Site site, BigDecimal a, BigDecimal b, Outcome outcome) {
    if (b.signum() == 0) {
      return divisionByZero(site, a, outcome).longValue();
    }
    BigDecimal quotient = a.divide(b, 0, RoundingMode.DOWN);
    if (quotient.precision() > Decimals.MAX_PRECISION) {
      site.failOrNull(outcome, DECIMAL_OUT_OF_RANGE, "%s DIV %s has more than 38 digits.", a, b);
    }
    // Spark keeps the low 64 bits, in ANSI mode too.
    return quotient.longValue();
  }

  public static long remainderLongs(Site site, long a, long b, Outcome outcome) {
    return b == 0 ? remainderByZero(site, a, outcome) : a % b;
  }

  public static double remainderDoubles(Site site, double a, double b, Outcome outcome) {
    return b == 0 ? remainderByZero(site, a, outcome) : a % b;
  }

  public static BigDecimal remainderDecimals(
      Site site, BigDecimal a, BigDecimal b, Outcome outcome) {
    return b.signum() == 0
        ? remainderByZero(site, a, outcome)
        : Decimals.fit(site, a.remainder(b), outcome);
  }

  public static long pmodLongs(Site site, long a, long b, Outcome outcome) {
    long remainder = remainderLongs(site, a, b, outcome);
    if (remainder >= 0 || b == 0) {
      return remainder;
    }
    long sum = remainder + b;
    return (site.result() == Simple.INT ? (int) sum : sum) % b;
  }

  public static double pmodDoubles(Site site, double a, double b, Outcome outcome) {
    double remainder = remainderDoubles(site, a, b, outcome);
    double sum = remainder + b;
    return remainder < 0 ? (site.result() == Simple.FLOAT ? (float) sum : sum) % b : remainder;
  }

  public static BigDecimal pmodDecimals(Site site, BigDecimal a, BigDecimal b, Outcome outcome) {
    boolean isNegative = b.signum() != 0 && a.remainder(b).signum() < 0;
    return remainderDecimals(site, isNegative ? a.remainder(b).add(b) : a, b, outcome);
  }

  public static long negateLong(Site site, long a, Outcome outcome) {
    if (site.isStrict() && a == ~Types.max(site.result())) {
      outcome.fail(ARITHMETIC_OVERFLOW, "The negation of %s overflows %s.", a, site.result().sql());
    }
    return -a;
  }

  public static double negateDouble(double a) {
    return -a;
  }

  /// Spark rounds a negation to 34 digits.
  public static BigDecimal negateDecimal(Site site, BigDecimal a, Outcome outcome) {
    return Decimals.round(
        site, a.negate(MathContext.DECIMAL128), a.scale(), RoundingMode.UNNECESSARY, outcome);
  }

  public static long absLong(Site site, long a, Outcome outcome) {
    return a < 0 ? negateLong(site, a, outcome) : a;
  }

  public static double absDouble(double a) {
    return Math.abs(a);
  }

  public static BigDecimal absDecimal(Site site, BigDecimal a, Outcome outcome) {
    return a.signum() < 0 ? negateDecimal(site, a, outcome) : a;
  }

  public static double signum(double a) {
    return Math.signum(a);
  }

  public static boolean productWraps(long a, long b) {
    return Math.multiplyHigh(a, b) != (a * b) >> 63;
  }

  private static long checked(
      Site site, long a, String operator, long b, long result, boolean wrapped, Outcome outcome) {
    DataType type = site.result();
    if (site.isStrict() && (wrapped || !Types.fits(result, type))) {
      boolean isNarrow = type == Simple.TINYINT || type == Simple.SMALLINT;
      outcome.fail(
          isNarrow ? BINARY_ARITHMETIC_OVERFLOW : ARITHMETIC_OVERFLOW,
          "%s %s %s overflows %s. Cast to a wider type, or turn ANSI mode off to let it wrap.",
          a,
          operator,
          b,
          type.sql());
    }
    return result;
  }

  private static <T extends Number> T divisionByZero(Site site, T dividend, Outcome outcome) {
    return byZero(site, DIVIDE_BY_ZERO, "Division", dividend, outcome);
  }

  private static <T extends Number> T remainderByZero(Site site, T dividend, Outcome outcome) {
    return byZero(site, REMAINDER_BY_ZERO, "Remainder", dividend, outcome);
  }

  private static <T extends Number> T byZero(
      Site site, String condition, String operation, T dividend, Outcome outcome) {
    site.failOrNull(
        outcome,
        condition,
        "%s by zero (the dividend is %s). For NULL instead, write the divisor as nullif(x, 0) or"
            + " turn ANSI mode off.",
        operation,
        dividend);
    return dividend;
  }
}
