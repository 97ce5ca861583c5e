package dev.arrayfuse.internal.expr.function.format;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.table.Conditions;
import dev.arrayfuse.internal.expr.function.table.PatternCache;
import dev.arrayfuse.internal.expr.function.text.Strings;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.IllegalFormatException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// `format_string` and `format_number`, which in Spark are Java's formatters.
final class Formats {
  private static final String INVALID = "INVALID_FORMAT_STRING";
  private static final String GROUPED = "#,###,###,###,###,###,##0";

  /// A width or a precision that might fill the memory.
  private static final Pattern HUGE =
      Pattern.compile(
          "%(?:\\d++\\$)?+[-#+ 0,(<]*+(?:\\d*+\\.)?\\d{9}|%(?:\\d++\\$)?+[-#+ 0,(<]*+\\d{9}");

  private static final PatternCache<DecimalFormat> PATTERNS = new PatternCache<>(Formats::compile);

  private Formats() {}

  /// As in Spark, the formatter sees a string or a decimal as an object of no class that it knows.
  static Text print(@Nullable Object[] values, Outcome outcome) {
    String format = String.valueOf(values[0]);
    if (HUGE.matcher(format).find()) {
      outcome.fail(
          Conditions.SIZE_LIMIT,
          "The format '%s' has a width or a precision of nine digits.",
          format);
      return Text.EMPTY;
    }
    @Nullable Object[] arguments = Arrays.copyOfRange(values, 1, values.length);
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] =
          arguments[i] instanceof BigDecimal decimal ? Text.of(decimal.toString()) : arguments[i];
    }
    try {
      return Text.of(String.format(Locale.US, format, arguments));
    } catch (IllegalFormatException misfit) {
      outcome.fail(
          INVALID, "The format '%s' does not fit its arguments: %s.", format, misfit.toString());
      return Text.EMPTY;
    }
  }

  static Text withDigits(Object number, int digits, Outcome outcome) {
    if (digits < 0) {
      outcome.setNull();
      return Text.EMPTY;
    }
    return Strings.isTooLarge(digits, outcome)
        ? Text.EMPTY
        : withPattern(
            number, Text.of(digits == 0 ? GROUPED : GROUPED + "." + "0".repeat(digits)), outcome);
  }

  static Text withPattern(Object number, Text pattern, Outcome outcome) {
    DecimalFormat shared = PATTERNS.get(pattern, outcome);
    return shared == null ? Text.EMPTY : Text.of(((DecimalFormat) shared.clone()).format(number));
  }

  private static PatternCache.Compiled<DecimalFormat> compile(String pattern) {
    try {
      return PatternCache.Compiled.of(
          new DecimalFormat(
              pattern.isEmpty() ? GROUPED : pattern, DecimalFormatSymbols.getInstance(Locale.US)));
    } catch (IllegalArgumentException malformed) {
      return PatternCache.Compiled.refused(INVALID, malformed.getMessage() + ".");
    }
  }
}
