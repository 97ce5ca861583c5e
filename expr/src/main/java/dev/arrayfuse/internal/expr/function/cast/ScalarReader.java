package dev.arrayfuse.internal.expr.function.cast;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.text.Utf8;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Reads booleans and numbers from strings, as Spark's casts do. Malformed text gives null.
final class ScalarReader {

  private static final int KEPT_DIGITS = 100;

  private ScalarReader() {}

  /// @param isStrict whether an integer may not have a fraction
  static @Nullable Object parse(Text text, DataType type, boolean isStrict) {
    if (Types.isInteger(type)) {
      return toInteger(Utf8.trimmed(text).bytes(), type, isStrict);
    }
    if (type == Simple.BOOLEAN) {
      return toBoolean(Utf8.trimmed(text).toString());
    }
    String number = text.toString().trim();
    try {
      return switch (type) {
        case Simple.FLOAT -> Float.parseFloat(javaSpelling(number));
        case Simple.DOUBLE -> Double.parseDouble(javaSpelling(number));
        default -> toDecimal(number);
      };
    } catch (NumberFormatException malformed) {
      return null;
    }
  }

  /// `BigDecimal` takes time quadratic in the digits, and no interrupt stops it. So it gets only
  /// the first few, which are all that rounding half up to a `DECIMAL` looks at.
  static BigDecimal toDecimal(String text) {
    if (text.length() <= KEPT_DIGITS) {
      return new BigDecimal(text);
    }
    StringBuilder kept = new StringBuilder();
    int significant = 0;
    int droppedWhole = 0;
    boolean isInFraction = false;
    int at = text.charAt(0) == '-' || text.charAt(0) == '+' ? 1 : 0;
    kept.append(text, 0, at);
    for (; at < text.length(); at++) {
      char c = text.charAt(at);
      int digit = Character.digit(c, 10);
      if (c != '.' && digit < 0) {
        break;
      }
      significant += digit > 0 || (digit == 0 && significant > 0) ? 1 : 0;
      isInFraction |= c == '.';
      if (c == '.' || significant <= KEPT_DIGITS) {
        kept.append(c);
      } else if (!isInFraction) {
        droppedWhole++;
      }
    }
    BigDecimal head = new BigDecimal(kept.append(text, at, text.length()).toString());
    long scale = (long) head.scale() - droppedWhole;
    return new BigDecimal(
        head.unscaledValue(), Math.clamp(scale, Integer.MIN_VALUE, Integer.MAX_VALUE));
  }

  private static @Nullable Boolean toBoolean(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "t", "true", "y", "yes", "1" -> true;
      case "f", "false", "n", "no", "0" -> false;
      default -> null;
    };
  }

  private static @Nullable Number toInteger(byte[] text, DataType type, boolean isStrict) {
    boolean isNegative = text.length > 0 && text[0] == '-';
    int start = isNegative || (text.length > 0 && text[0] == '+') ? 1 : 0;
    // Counted downwards, since the least value has no positive twin.
    long negated = 0;
    boolean isInFraction = false;
    for (int i = start; i < text.length; i++) {
      int digit = text[i] - '0';
      if (text[i] == '.' && !isStrict && !isInFraction) {
        isInFraction = true;
      } else if (digit < 0
          || digit > 9
          || (!isInFraction && negated < (Long.MIN_VALUE + digit) / 10)) {
        return null;
      } else if (!isInFraction) {
        negated = negated * 10 - digit;
      }
    }
    if (start == text.length || (!isNegative && negated == Long.MIN_VALUE)) {
      return null;
    }
    long value = isNegative ? negated : -negated;
    return Types.fits(value, type) ? Types.box(value, type) : null;
  }

  private static String javaSpelling(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
      case "-inf", "-infinity" -> "-Infinity";
      case "nan" -> "NaN";
      default -> text;
    };
  }
}
