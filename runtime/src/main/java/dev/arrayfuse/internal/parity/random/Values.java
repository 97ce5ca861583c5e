package dev.arrayfuse.internal.parity.random;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Types;
import java.util.List;

/// Scalars, boxed as [dev.arrayfuse.internal.expr.Expr.Literal] documents.
final class Values {
  /// What a column's values are like.
  enum Temper {
    /// Small and above zero: fit for a divisor, an index or a logarithm.
    POSITIVE,
    /// Small, of either sign, with many zeros and repeats.
    SMALL,
    /// Small, with floats mostly zeros of both signs, so that a least or greatest value is often a
    /// tie.
    ZEROS,
    /// Small, but for a rare extreme, so that most rows and tiles pass a check and a few do not.
    SPIKY,
    /// Extremes and values of every size.
    WILD
  }

  private static final List<Double> EDGE_DOUBLES =
      List.of(
          0.0,
          Double.NaN,
          Double.POSITIVE_INFINITY,
          Double.MIN_VALUE,
          Double.MIN_NORMAL,
          Double.MAX_VALUE,
          (double) Float.MIN_VALUE,
          (double) Float.MIN_NORMAL,
          (double) Float.MAX_VALUE,
          0.49999999999999994,
          0.5,
          1.0,
          1.005,
          2.5,
          127.5,
          128.0,
          129.0,
          32767.5,
          32768.0,
          709.9,
          745.2,
          0x1p24,
          0x1p31,
          0x1p31 - 0.5,
          0x1p31 + 0.5,
          0x1p31 + 1,
          0x1p53,
          1e16,
          0x1p63,
          Math.nextDown(0x1p63),
          0x1p64);

  private Values() {}

  static Object scalar(Dice dice, DataType type, Temper temper) {
    if (temper == Temper.ZEROS && Types.isFloating(type) && dice.percent(85)) {
      double zero = dice.percent(50) ? 0.0 : -0.0;
      return type == Simple.FLOAT ? (Object) (float) zero : (Object) zero;
    }
    boolean wild =
        temper == Temper.WILD ? dice.percent(70) : temper == Temper.SPIKY && dice.percent(3);
    boolean positive = temper == Temper.POSITIVE;
    return switch (type) {
      case Simple.BOOLEAN -> dice.percent(positive ? 95 : temper == Temper.SPIKY ? 5 : 50);
      case Simple.TINYINT -> (byte) integer(dice, Byte.SIZE, wild, positive);
      case Simple.SMALLINT -> (short) integer(dice, Short.SIZE, wild, positive);
      case Simple.INT -> (int) integer(dice, Integer.SIZE, wild, positive);
      case Simple.BIGINT -> integer(dice, Long.SIZE, wild, positive);
      case Simple.FLOAT -> (float) real(dice, wild, positive, Float.MAX_EXPONENT);
      case Simple.DOUBLE -> real(dice, wild, positive, Double.MAX_EXPONENT);
      default -> WideValues.scalar(dice, type, wild, positive);
    };
  }

  private static long integer(Dice dice, int width, boolean wild, boolean positive) {
    if (!wild) {
      return positive
          ? dice.between(1, 6)
          : dice.percent(80) ? dice.between(-4, 6) : dice.between(-40, 70);
    }
    return switch (dice.between(0, 5)) {
      case 0 -> (1L << (width - 1)) + dice.between(-2, 1);
      case 1 -> dice.between(-1, 1);
      // Around the limits of the narrower types, and of exact floats.
      case 2 ->
          (dice.percent(50) ? 1 : -1) * (1L << dice.number(7, 8, 15, 16, 24, 31, 32, 53))
              + dice.between(-1, 1);
      // Where squares, and sums of two, begin to overflow.
      case 3 -> dice.bits() >> (64 - dice.number(width / 2, width / 2 + 1, width));
      default -> dice.bits() >> dice.between(64 - width, 63);
    };
  }

  private static double real(Dice dice, boolean wild, boolean positive, int maxExponent) {
    if (positive) {
      return dice.between(1, 400) / 100.0;
    }
    double sign = dice.percent(50) ? 1 : -1;
    if (!wild) {
      return sign * (dice.percent(50) ? dice.between(0, 6) / 2.0 : dice.between(0, 9999) / 1000.0);
    }
    if (dice.percent(55)) {
      return sign
          * (dice.percent(35) ? dice.among(EDGE_DOUBLES.subList(0, 3)) : dice.among(EDGE_DOUBLES));
    }
    int exponent =
        dice.percent(70) ? dice.between(-20, 66) : dice.between(-maxExponent - 24, maxExponent);
    return sign * Math.scalb(1 + (dice.bits() >>> 12) * 0x1p-52, exponent);
  }
}
