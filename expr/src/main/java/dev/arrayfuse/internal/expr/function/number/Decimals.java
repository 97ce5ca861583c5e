package dev.arrayfuse.internal.expr.function.number;

import static dev.arrayfuse.internal.expr.function.table.Conditions.DECIMAL_OUT_OF_RANGE;
import static dev.arrayfuse.internal.expr.function.table.Conditions.DECIMAL_ROUNDS_OUT_OF_RANGE;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/// Spark's rules for the precision and scale of decimals.
public final class Decimals {
  public static final int MAX_PRECISION = 38;

  /// Distinct decimals of this many digits are distinct as `DOUBLE`s too.
  public static final int DOUBLE_DIGITS = 15;

  /// The digits of fraction that arithmetic keeps even when the result's type is too wide.
  private static final int MIN_SCALE = 6;

  private Decimals() {}

  /// For an exponent of at most 18.
  public static long powerOfTen(int exponent) {
    return BigDecimal.TEN.pow(exponent).longValueExact();
  }

  /// The decimal type that holds every value of an integer or decimal type.
  public static Decimal holding(DataType type) {
    return switch (type) {
      case Decimal decimal -> decimal;
      case Simple.TINYINT -> new Decimal(3, 0);
      case Simple.SMALLINT -> new Decimal(5, 0);
      case Simple.INT -> new Decimal(10, 0);
      default -> new Decimal(20, 0);
    };
  }

  /// Whether `wide` holds every value of `narrow` exactly.
  public static boolean holds(Decimal wide, Decimal narrow) {
    return whole(wide) >= whole(narrow) && wide.scale() >= narrow.scale();
  }

  /// The type for values of both, which gives up digits of fraction if it must.
  public static Decimal wider(Decimal a, Decimal b) {
    int whole = Math.max(whole(a), whole(b));
    int scale = Math.min(Math.max(a.scale(), b.scale()), MAX_PRECISION - whole);
    return new Decimal(whole + scale, scale);
  }

  public static Decimal sum(Decimal a, Decimal b) {
    return adjusted(Math.max(whole(a), whole(b)) + 1, Math.max(a.scale(), b.scale()));
  }

  public static Decimal product(Decimal a, Decimal b) {
    return adjusted(whole(a) + whole(b) + 1, a.scale() + b.scale());
  }

  public static Decimal quotient(Decimal a, Decimal b) {
    return adjusted(whole(a) + b.scale(), Math.max(MIN_SCALE, a.scale() + b.precision() + 1));
  }

  public static Decimal remainder(Decimal a, Decimal b) {
    return adjusted(Math.min(whole(a), whole(b)), Math.max(a.scale(), b.scale()));
  }

  /// The type of `round(value, scale)`.
  public static Decimal rounded(Decimal type, int scale) {
    int kept = Math.clamp(scale, 0, type.scale());
    long whole = Math.max(whole(type), -(long) scale) + 1;
    return new Decimal((int) Math.min(whole + kept, MAX_PRECISION), kept);
  }

  /// Rounds `value` to the call's result type.
  public static BigDecimal fit(Site site, BigDecimal value, Outcome outcome) {
    Decimal type = (Decimal) site.result();
    // Text such as '1e999999999' must not be expanded.
    long whole = value.signum() == 0 ? Long.MIN_VALUE : (long) value.precision() - value.scale();
    if (whole < -MAX_PRECISION) {
      return BigDecimal.valueOf(0, type.scale());
    }
    BigDecimal rounded =
        whole > MAX_PRECISION ? value : value.setScale(type.scale(), RoundingMode.HALF_UP);
    if (whole > MAX_PRECISION
        || (rounded.signum() != 0 && rounded.precision() > type.precision())) {
      site.failOrNull(outcome, DECIMAL_OUT_OF_RANGE, "%s does not fit %s.", value, type.sql());
    }
    return rounded;
  }

  /// Rounds to a number of digits of fraction. A result that does not fit fails in every mode.
  static BigDecimal round(
      Site site, BigDecimal value, int scale, RoundingMode mode, Outcome outcome) {
    Decimal type = (Decimal) site.result();
    int digits = Math.clamp(scale, -MAX_PRECISION - 1, type.scale());
    BigDecimal rounded = value.setScale(digits, mode).setScale(type.scale());
    if (rounded.precision() > type.precision()) {
      outcome.fail(
          DECIMAL_ROUNDS_OUT_OF_RANGE, "%s does not fit %s once rounded.", value, type.sql());
    }
    return rounded;
  }

  private static Decimal adjusted(int whole, int scale) {
    if (whole + scale <= MAX_PRECISION) {
      return new Decimal(whole + scale, scale);
    }
    return new Decimal(MAX_PRECISION, Math.max(MAX_PRECISION - whole, Math.min(scale, MIN_SCALE)));
  }

  private static int whole(Decimal type) {
    return type.precision() - type.scale();
  }

  /// Whether the whole part is in the range of an integer type.
  public static boolean fits(BigDecimal value, DataType integer) {
    BigInteger whole = value.toBigInteger();
    return whole.bitLength() < Long.SIZE && Types.fits(whole.longValue(), integer);
  }
}
