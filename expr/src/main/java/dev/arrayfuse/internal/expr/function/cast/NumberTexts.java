package dev.arrayfuse.internal.expr.function.cast;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.number.Decimals;
import dev.arrayfuse.internal.expr.function.table.Conditions;
import dev.arrayfuse.internal.expr.function.table.Site;
import dev.arrayfuse.internal.expr.function.text.Utf8;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/// The casts between strings and numbers or booleans. Malformed text costs no exception.
public final class NumberTexts {
  private static final int KEPT_DIGITS = 100;

  /// A `double` holds every integer of so many digits exactly, and a `float` those of half as many.
  private static final int EXACT_DIGITS = 15;

  private static final double[] POWERS =
      DoubleStream.iterate(1, power -> 10 * power).limit(EXACT_DIGITS + 1).toArray();

  /// Java's spelling of a float in hexadecimal digits.
  private static final Pattern HEXADECIMAL =
      Pattern.compile(
          "[+-]?0[xX](?=\\.?\\p{XDigit})\\p{XDigit}*+\\.?\\p{XDigit}*+[pP][+-]?\\d++[fFdD]?");

  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(?=\\.?\\p{Nd})\\p{Nd}*+\\.?\\p{Nd}*+([eE][+-]?\\p{Nd}++)?");
  private static final Text TRUE = Text.of("true");
  private static final Text FALSE = Text.of("false");

  private NumberTexts() {}

  static TextView ofInteger(long value, Outcome outcome) {
    return outcome.newText().appendNumber(value).finish();
  }

  static TextView ofBoolean(boolean value) {
    return value ? TRUE : FALSE;
  }

  static boolean toBoolean(Site site, TextView text, Outcome outcome) {
    int start = Utf8.afterBlanks(text);
    int end = Utf8.beforeBlanks(text);
    if (spells(text, start, end, "t")
        || spells(text, start, end, "true")
        || spells(text, start, end, "y")
        || spells(text, start, end, "yes")
        || spells(text, start, end, "1")) {
      return true;
    }
    if (!(spells(text, start, end, "f")
        || spells(text, start, end, "false")
        || spells(text, start, end, "n")
        || spells(text, start, end, "no")
        || spells(text, start, end, "0"))) {
      malformed(site, text, outcome);
    }
    return false;
  }

  /// Only legacy mode takes a fraction, which it drops.
  static long toInteger(Site site, TextView text, Outcome outcome) {
    int end = Utf8.beforeBlanks(text);
    int sign = Math.min(Utf8.afterBlanks(text), end);
    int start = afterSign(text, sign, end);
    boolean isNegative = start > sign && text.byteAt(sign) == '-';
    // Counted downwards, since the least value has no positive twin.
    long negated = 0;
    boolean isInFraction = false;
    for (int i = start; i < end; i++) {
      int digit = text.byteAt(i) - '0';
      if (digit == '.' - '0' && !site.isStrict() && !isInFraction) {
        isInFraction = true;
      } else if (digit < 0
          || digit > 9
          || (!isInFraction && negated < (Long.MIN_VALUE + digit) / 10)) {
        return malformed(site, text, outcome);
      } else if (!isInFraction) {
        negated = negated * 10 - digit;
      }
    }
    long value = isNegative ? negated : -negated;
    return start < end && (isNegative || value >= 0) && Types.fits(value, site.result())
        ? value
        : malformed(site, text, outcome);
  }

  /// Gives a `FLOAT` too, which a `double` holds exactly.
  static double toFloating(Site site, TextView text, Outcome outcome) {
    int start = 0;
    int end = text.length();
    while (start < end && (text.byteAt(start) & 0xFF) <= ' ') {
      start++;
    }
    while (start < end && (text.byteAt(end - 1) & 0xFF) <= ' ') {
      end--;
    }
    int at = afterSign(text, start, end);
    double sign = at > start && text.byteAt(start) == '-' ? -1 : 1;
    long digits = 0;
    int count = 0;
    int point = -1;
    for (; at < end; at++) {
      int digit = text.byteAt(at) - '0';
      if (digit >= 0 && digit <= 9) {
        digits = 10 * digits + digit;
        count++;
      } else if (digit == '.' - '0' && point < 0) {
        point = count;
      } else {
        break;
      }
    }
    boolean isShort = at == end && count > 0 && count <= EXACT_DIGITS;
    if (isShort && (site.result() == Simple.DOUBLE || count <= EXACT_DIGITS / 2)) {
      // Both operands are exact, so the one rounding is the right one.
      return sign * (digits / POWERS[point < 0 ? 0 : count - point]);
    }
    return count > 0 && (endsAsJavaFloat(text, at, end) || isHexadecimal(text, at, start, end))
        ? parse(site, text)
        : special(site, text, start, end, sign, outcome);
  }

  private static double parse(Site site, TextView text) {
    return site.result() == Simple.FLOAT
        ? Float.parseFloat(text.toString())
        : Double.parseDouble(text.toString());
  }

  /// Whether only an exponent and a suffix follow the digits, as far as they are there.
  private static boolean endsAsJavaFloat(TextView text, int afterDigits, int end) {
    int at = afterDigits;
    if (at < end && (text.byteAt(at) | ' ') == 'e') {
      int first = afterSign(text, at + 1, end);
      at = first;
      while (at < end && text.byteAt(at) >= '0' && text.byteAt(at) <= '9') {
        at++;
      }
      if (at == first) {
        return false;
      }
    }
    return at == end || spells(text, at, end, "d") || spells(text, at, end, "f");
  }

  private static boolean isHexadecimal(TextView text, int afterDigits, int start, int end) {
    return afterDigits < end
        && (text.byteAt(afterDigits) | ' ') == 'x'
        && HEXADECIMAL.matcher(text.toText(start, end).toString()).matches();
  }

  /// Java takes a sign before `NaN`, and Spark any case without one.
  private static double special(
      Site site, TextView text, int start, int end, double sign, Outcome outcome) {
    int word = afterSign(text, start, end);
    if (spells(text, word, end, "inf") || spells(text, word, end, "infinity")) {
      return sign * Double.POSITIVE_INFINITY;
    }
    if (!spells(text, word, end, "nan") || (word > start && !text.toString().contains("NaN"))) {
      malformed(site, text, outcome);
    }
    return Double.NaN;
  }

  static @Nullable BigDecimal toDecimal(Site site, TextView text, Outcome outcome) {
    String number = text.toString().trim();
    BigDecimal decimal;
    try {
      decimal = DECIMAL.matcher(number).matches() ? decimal(number) : null;
    } catch (NumberFormatException exponentOverflows) {
      decimal = null;
    }
    if (decimal == null) {
      malformed(site, text, outcome);
      return null;
    }
    if (decimal.signum() != 0
        && (long) decimal.precision() - decimal.scale() > Decimals.MAX_PRECISION) {
      site.failOrNull(
          outcome,
          Conditions.DECIMAL_OUT_OF_SUPPORTED_RANGE,
          "The value '%s' has more than 38 digits before the point.",
          text);
      return null;
    }
    return Decimals.fit(site, decimal, outcome);
  }

  /// `BigDecimal` takes time quadratic in the digits, and no interrupt stops it. So it gets only
  /// the first few, which are all that rounding half up to a `DECIMAL` looks at.
  public static BigDecimal decimal(String text) {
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

  private static int afterSign(TextView text, int at, int end) {
    return at < end && (text.byteAt(at) == '-' || text.byteAt(at) == '+') ? at + 1 : at;
  }

  /// Whether the bytes spell the word, in any case.
  private static boolean spells(TextView text, int start, int end, String word) {
    boolean same = end - start == word.length();
    for (int i = 0; same && i < word.length(); i++) {
      int letter = text.byteAt(start + i);
      same = (letter >= 'A' && letter <= 'Z' ? letter | ' ' : letter) == word.charAt(i);
    }
    return same;
  }

  private static int malformed(Site site, TextView text, Outcome outcome) {
    site.failOrNull(
        outcome,
        Conditions.CAST_INVALID_INPUT,
        "The value '%s' of the type STRING cannot be cast to %s because it is malformed. Use try_cast to get NULL instead.",
        text,
        site.result().sql());
    return 0;
  }
}
