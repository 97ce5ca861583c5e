package dev.arrayfuse.internal.io.column;

import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.MisfitException;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.arrow.vector.types.pojo.ArrowType;

/// Adds numbers to numeric columns of any type, and refuses those that would change.
public final class Numbers {
  private static final String ROUNDED = "it would be rounded";
  private static final String OUT_OF_RANGE = "it is out of range";

  /// More than any decimal has. It keeps `1e999999999` from being written out in full.
  private static final int MAX_DIGITS = 400;

  private Numbers() {}

  public static void add(long value, ColumnBuilder to) {
    int bits = 8 * to.width();
    if (to.kind() == Kind.INTEGER) {
      boolean fits =
          to.isUnsigned()
              ? value >= 0 && value >>> (bits - 1) <= 1
              : value >> (bits - 1) == value >> 63;
      if (!fits) {
        throw new MisfitException(OUT_OF_RANGE);
      }
      to.addBits(value);
    } else if (to.kind() == Kind.REAL && bits >= 32 && isExact(value, bits == 64 ? 53 : 24)) {
      addRounded((double) value, to);
    } else {
      add(BigDecimal.valueOf(value), to);
    }
  }

  /// Whether a float with so many bits of precision surely holds the value.
  public static boolean isExact(long value, int precision) {
    return value >= -(1L << precision) && value <= 1L << precision;
  }

  public static void add(BigDecimal value, ColumnBuilder to) {
    if (to.type() instanceof ArrowType.Decimal decimal) {
      BigInteger unscaled = unscaled(value, decimal.getScale());
      if (new BigDecimal(unscaled).precision() > decimal.getPrecision()) {
        throw new MisfitException(OUT_OF_RANGE);
      }
      to.addUnscaled(unscaled);
    } else if (to.kind() == Kind.INTEGER) {
      BigInteger whole = unscaled(value, 0);
      if (whole.bitLength() < 64) {
        add(whole.longValue(), to);
      } else if (to.isUnsigned()
          && to.width() == 8
          && whole.signum() > 0
          && whole.bitLength() == 64) {
        to.addBits(whole.longValue());
      } else {
        throw new MisfitException(OUT_OF_RANGE);
      }
    } else if (survives(value, to.width())) {
      addRounded(narrow(value.doubleValue(), to.width()), to);
    } else {
      throw new MisfitException(ROUNDED);
    }
  }

  /// Whether a float of that many bytes is the value, or at least prints as it.
  public static boolean survives(BigDecimal value, int width) {
    double nearest = narrow(value.doubleValue(), width);
    if (!Double.isFinite(nearest)) {
      return false;
    }
    String printed = width == 8 ? Double.toString(nearest) : Float.toString((float) nearest);
    return new BigDecimal(printed).compareTo(value) == 0
        || new BigDecimal(nearest).compareTo(value) == 0;
  }

  public static void add(double value, ColumnBuilder to) {
    if (to.kind() == Kind.REAL) {
      if (Double.compare(narrow(value, to.width()), value) != 0) {
        throw new MisfitException(ROUNDED);
      }
      addRounded(value, to);
    } else if (Double.isFinite(value)) {
      add(to.kind() == Kind.INTEGER ? new BigDecimal(value) : BigDecimal.valueOf(value), to);
    } else {
      throw new MisfitException(OUT_OF_RANGE);
    }
  }

  /// Adds the float nearest to a decimal fraction, as any reader of `0.1` must. Only a value that
  /// would become infinite or zero is refused.
  public static void addNearest(double nearest, String text, ColumnBuilder to) {
    double narrowed = to.width() == 4 ? Float.parseFloat(text) : narrow(nearest, to.width());
    if (Double.isInfinite(narrowed) || (narrowed == 0 && hasNonZeroDigit(text))) {
      throw new MisfitException(OUT_OF_RANGE);
    }
    addRounded(narrowed, to);
  }

  private static boolean hasNonZeroDigit(String text) {
    return text.chars().takeWhile(c -> c != 'e' && c != 'E').anyMatch(c -> c >= '1' && c <= '9');
  }

  /// Whether the text is one of the words for a float that is no number.
  public static boolean isNonFinite(String text) {
    return switch (text) {
      case "NaN", "Infinity", "+Infinity", "-Infinity", "+INF", "-INF" -> true;
      default -> false;
    };
  }

  /// Adds to a floating-point column, with no check.
  public static void addRounded(double value, ColumnBuilder to) {
    to.addBits(
        switch (to.width()) {
          case 2 -> Float.floatToFloat16((float) value);
          case 4 -> Float.floatToRawIntBits((float) value);
          default -> Double.doubleToRawLongBits(value);
        });
  }

  private static double narrow(double value, int width) {
    return switch (width) {
      case 2 -> Float.float16ToFloat(Float.floatToFloat16((float) value));
      case 4 -> (float) value;
      default -> value;
    };
  }

  private static BigInteger unscaled(BigDecimal value, int scale) {
    if (value.signum() != 0 && (long) value.precision() - value.scale() > MAX_DIGITS) {
      throw new MisfitException(OUT_OF_RANGE);
    }
    BigDecimal stripped = value.stripTrailingZeros();
    if (stripped.signum() != 0 && stripped.scale() > scale) {
      throw new MisfitException(ROUNDED);
    }

    return stripped.setScale(scale).unscaledValue();
  }
}
