package dev.arrayfuse.internal.expr.function.number;

import static dev.arrayfuse.internal.expr.function.table.Conditions.ARITHMETIC_OVERFLOW;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// `floor`, `ceil`, `round` and `bround`.
final class Rounding {
  /// No `double` has a digit this far from the point, on either side.
  private static final int MAX_SCALE = 400;

  private Rounding() {}

  static long floor(long value) {
    return value;
  }

  static long floor(Site site, double value, Outcome outcome) {
    return whole(site, Math.floor(value), outcome);
  }

  static BigDecimal floor(BigDecimal value) {
    return value.setScale(0, RoundingMode.FLOOR);
  }

  static BigDecimal floor(Site site, BigDecimal value, int scale, Outcome outcome) {
    return Decimals.round(site, value, scale, RoundingMode.FLOOR, outcome);
  }

  static long ceil(long value) {
    return value;
  }

  static long ceil(Site site, double value, Outcome outcome) {
    return whole(site, Math.ceil(value), outcome);
  }

  static BigDecimal ceil(BigDecimal value) {
    return value.setScale(0, RoundingMode.CEILING);
  }

  static BigDecimal ceil(Site site, BigDecimal value, int scale, Outcome outcome) {
    return Decimals.round(site, value, scale, RoundingMode.CEILING, outcome);
  }

  static long round(Site site, long value, int scale, Outcome outcome) {
    return rounded(site, value, scale, RoundingMode.HALF_UP, outcome);
  }

  /// Works on the shortest decimal form, so that `round(1.005D, 2)` is 1.01.
  static double round(double value, int scale) {
    return rounded(value, scale, RoundingMode.HALF_UP).doubleValue();
  }

  static float round(float value, int scale) {
    return rounded(value, scale, RoundingMode.HALF_UP).floatValue();
  }

  static BigDecimal round(Site site, BigDecimal value, int scale, Outcome outcome) {
    return Decimals.round(site, value, scale, RoundingMode.HALF_UP, outcome);
  }

  static long bround(Site site, long value, int scale, Outcome outcome) {
    return rounded(site, value, scale, RoundingMode.HALF_EVEN, outcome);
  }

  static double bround(double value, int scale) {
    return rounded(value, scale, RoundingMode.HALF_EVEN).doubleValue();
  }

  static float bround(float value, int scale) {
    return rounded(value, scale, RoundingMode.HALF_EVEN).floatValue();
  }

  static BigDecimal bround(Site site, BigDecimal value, int scale, Outcome outcome) {
    return Decimals.round(site, value, scale, RoundingMode.HALF_EVEN, outcome);
  }

  private static long rounded(
      Site site, long value, int scale, RoundingMode mode, Outcome outcome) {
    if (scale >= 0) {
      return value;
    }
    BigDecimal rounded = BigDecimal.valueOf(value).setScale(Math.max(scale, -MAX_SCALE), mode);
    if (site.isStrict() && !Decimals.fits(rounded, site.result())) {
      outcome.fail(
          ARITHMETIC_OVERFLOW, "round(%s, %s) overflows %s.", value, scale, site.result().sql());
    }
    return rounded.longValue();
  }

  private static Number rounded(double value, int scale, RoundingMode mode) {
    if (!Double.isFinite(value)) {
      return value;
    }
    return BigDecimal.valueOf(value).setScale(Math.clamp(scale, -MAX_SCALE, MAX_SCALE), mode);
  }

  private static long whole(Site site, double value, Outcome outcome) {
    if (site.isStrict() && (value < -0x1p63 || value >= 0x1p63)) {
      outcome.fail(ARITHMETIC_OVERFLOW, "%s overflows BIGINT.", value);
    }
    return (long) value;
  }
}
