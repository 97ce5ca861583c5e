package dev.arrayfuse.internal.expr.function;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Types;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads booleans and numbers from strings, as Spark's casts do.
final class Texts {
  private static final Pattern INTEGER = Pattern.compile("([+-]?)([0-9]*)(\\.[0-9]*)?");

  private Texts() {}

  /// Gives null if the text is malformed.
  ///
  /// @param isStrict whether an integer may not have a fraction
  static @Nullable Object parse(String text, DataType type, boolean isStrict) {
    String trimmed = text.trim();
    try {
      return switch (type) {
        case Simple.BOOLEAN -> toBoolean(trimmed);
        case Simple.FLOAT -> Float.parseFloat(javaSpelling(trimmed));
        case Simple.DOUBLE -> Double.parseDouble(javaSpelling(trimmed));
        case Decimal _ -> new BigDecimal(trimmed);
        default -> toInteger(trimmed, type, isStrict);
      };
    } catch (NumberFormatException malformed) {
      return null;
    }
  }

  private static @Nullable Boolean toBoolean(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "t", "true", "y", "yes", "1" -> true;
      case "f", "false", "n", "no", "0" -> false;
      default -> null;
    };
  }

  private static @Nullable Number toInteger(String text, DataType type, boolean isStrict) {
    Matcher parts = INTEGER.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    boolean hasFraction = parts.group(3) != null;
    if (hasFraction ? isStrict : parts.group(2).isEmpty()) {
      return null;
    }
    long value = Long.parseLong(parts.group(1) + "0" + parts.group(2));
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
