package dev.arrayfuse.internal.expr.parse;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.number.Decimals;
import java.math.BigDecimal;
import java.util.Locale;

/// Gives a numeric literal its value and type.
final class NumberLiterals {
  /// More than the exact expansion of any `DOUBLE`. Parsing takes time quadratic in the length.
  private static final int MAX_LENGTH = 2_000;

  private NumberLiterals() {}

  /// @param literal a number token, perhaps with a minus sign
  static Literal parse(String literal, Span span) {
    String text = literal.toUpperCase(Locale.ROOT);
    if (text.endsWith("BD")) {
      return decimal(text.substring(0, text.length() - 2), span);
    }
    String digits = text.substring(0, text.length() - 1);
    return switch (text.charAt(text.length() - 1)) {
      case 'Y' -> integer(digits, Simple.TINYINT, span);
      case 'S' -> integer(digits, Simple.SMALLINT, span);
      case 'L' -> integer(digits, Simple.BIGINT, span);
      case 'F' -> finite(Float.parseFloat(digits), Simple.FLOAT, span);
      case 'D' -> finite(Double.parseDouble(digits), Simple.DOUBLE, span);
      default -> unsuffixed(text, span);
    };
  }

  static void checkPrecision(long precision, Span span) {
    if (precision > Decimals.MAX_PRECISION) {
      throw Diagnostics.error(
          "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION",
          span,
          "A DECIMAL has at most " + Decimals.MAX_PRECISION + " digits, not " + precision + ".",
          "a DOUBLE, such as 1.5D, has a wider range.");
    }
  }

  private static Literal unsuffixed(String text, Span span) {
    if (text.contains("E")) {
      return finite(Double.parseDouble(text), Simple.DOUBLE, span);
    }
    if (text.contains(".") || exact(text, span).unscaledValue().bitLength() >= Long.SIZE) {
      return decimal(text, span);
    }
    long value = Long.parseLong(text);
    DataType type = Types.fits(value, Simple.INT) ? Simple.INT : Simple.BIGINT;
    return new Literal(Types.box(value, type), type);
  }

  private static Literal integer(String text, DataType type, Span span) {
    BigDecimal value = exact(text, span);
    if (value.unscaledValue().bitLength() >= Long.SIZE || !Types.fits(value.longValue(), type)) {
      throw outOfRange(type.sql(), span);
    }
    return new Literal(Types.box(value.longValue(), type), type);
  }

  private static Literal finite(Number value, DataType type, Span span) {
    if (Double.isInfinite(value.doubleValue())) {
      throw outOfRange(type.sql(), span);
    }
    return new Literal(value, type);
  }

  private static Literal decimal(String text, Span span) {
    BigDecimal value = exact(text, span);
    int scale = Math.max(value.scale(), 0);
    long precision = Math.max((long) value.precision() - value.scale(), 0) + scale;
    checkPrecision(precision, span);
    return new Literal(value.setScale(scale), new Decimal((int) precision, scale));
  }

  private static BigDecimal exact(String text, Span span) {
    if (text.length() > MAX_LENGTH) {
      throw outOfRange("DECIMAL", span);
    }
    try {
      return new BigDecimal(text);
    } catch (NumberFormatException exponentTooLarge) {
      throw outOfRange("DECIMAL", span);
    }
  }

  private static SqlException outOfRange(String type, Span span) {
    return Diagnostics.error(
        "INVALID_NUMERIC_LITERAL_RANGE",
        span,
        "This number is outside the range of " + type + ".",
        "the suffixes are Y, S, L, F and D, for TINYINT, SMALLINT, BIGINT, FLOAT and DOUBLE.");
  }
}
