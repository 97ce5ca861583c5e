package dev.arrayfuse.internal.expr.function.cast;

import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.Interval.Unit;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.number.Decimals;
import dev.arrayfuse.internal.expr.function.time.Intervals;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Writes and reads intervals in the form `INTERVAL '1 02:03:04.5' DAY TO SECOND`.
public final class IntervalTexts {
  private static final Pattern LITERAL =
      Pattern.compile("(?i)INTERVAL\\s+([+-])?'([^']*)'\\s+(\\w+(?:\\s+TO\\s+\\w+)?)");
  private static final BigDecimal TOO_MANY = BigDecimal.TEN.pow(20);
  private static final List<Unit> UNITS = List.of(Unit.values());

  /// For each start and end, a sign and a group for each field.
  private static final Map<Unit, Map<Unit, Pattern>> BODIES = new EnumMap<>(Unit.class);

  static {
    for (Unit start : UNITS) {
      Map<Unit, Pattern> byEnd = new EnumMap<>(Unit.class);
      StringBuilder regex = new StringBuilder("([+-])?");
      for (Unit end : fields(start, start.compareTo(Unit.DAY) < 0 ? Unit.MONTH : Unit.SECOND)) {
        String digits = end == start ? leadingDigits(start) : end == Unit.MONTH ? "+" : "{1,2}";
        regex.append(end == start ? "" : separator(end)).append("(\\d").append(digits);
        regex.append(end == Unit.SECOND ? "(?:\\.\\d{1,9})?)" : ")");
        byEnd.put(end, Pattern.compile(regex.toString()));
      }
      BODIES.put(start, byEnd);
    }
  }

  private IntervalTexts() {}

  /// Whether an interval type can run from `start` to `end`.
  public static boolean isRange(Unit start, Unit end) {
    return Objects.requireNonNull(BODIES.get(start)).containsKey(end);
  }

  /// Reads a number of units, of any length. One that no interval holds is cut down to another
  /// such.
  public static BigDecimal count(String digits) {
    return NumberTexts.decimal(digits).min(TOO_MANY).max(TOO_MANY.negate());
  }

  /// Reads a whole literal of the type, or only its quoted part.
  public static Number parse(String text, Interval type, Outcome outcome) {
    String body = text.trim();
    boolean isNegative = false;
    Matcher literal = LITERAL.matcher(body);
    if (literal.matches()
        && type.sql().equalsIgnoreCase("INTERVAL " + literal.group(3).replaceAll("\\s+", " "))) {
      isNegative = "-".equals(literal.group(1));
      body = literal.group(2);
    }
    Pattern pattern = Objects.requireNonNull(BODIES.get(type.start())).get(type.end());
    Matcher parts = Objects.requireNonNull(pattern).matcher(body);
    if (!parts.matches()) {
      outcome.fail(
          "INVALID_INTERVAL_FORMAT.UNMATCHED_FORMAT_STRING"
              + (type.isYearMonth() ? "" : "_WITH_NOTICE"),
          "'%s' is not written as an %s is.",
          text,
          type.sql());
      return 0;
    }
    BigDecimal total = BigDecimal.ZERO;
    boolean isInRange = true;
    List<Unit> fields = fields(type.start(), type.end());
    for (int i = 0; i < fields.size(); i++) {
      BigDecimal amount = count(parts.group(i + 2)).multiply(size(fields.get(i)));
      isInRange &= i == 0 || amount.compareTo(size(fields.get(i - 1))) < 0;
      total = total.add(amount);
    }
    total = isNegative == "-".equals(parts.group(1)) ? total : total.negate();
    if (!isInRange || !Decimals.fits(total, Intervals.storage(type))) {
      outcome.fail(
          "INVALID_INTERVAL_FORMAT.INTERVAL_PARSING", "A field of '%s' is out of range.", text);
    }
    return Types.box(total.longValue(), Intervals.storage(type));
  }

  static String format(long value, Interval type) {
    StringBuilder text = new StringBuilder(value < 0 ? "INTERVAL '-" : "INTERVAL '");
    // The magnitude of the least value is only right without a sign.
    long rest = value < 0 ? -value : value;
    for (Unit field : fields(type.start(), type.end())) {
      long count = Long.divideUnsigned(rest, Intervals.size(field));
      rest = Long.remainderUnsigned(rest, Intervals.size(field));
      text.append(field == type.start() ? "" : separator(field));
      text.append(count < 10 && field.compareTo(Unit.DAY) > 0 ? "0" : "").append(count);
    }
    if (type.end() == Unit.SECOND && rest != 0) {
      text.append(BigDecimal.valueOf(rest, 6).stripTrailingZeros().toPlainString().substring(1));
    }
    return text.append('\'').append(type.sql().substring("INTERVAL".length())).toString();
  }

  private static List<Unit> fields(Unit start, Unit end) {
    return UNITS.subList(UNITS.indexOf(start), UNITS.indexOf(end) + 1);
  }

  private static BigDecimal size(Unit unit) {
    return BigDecimal.valueOf(Intervals.size(unit));
  }

  private static String separator(Unit next) {
    return next == Unit.MONTH ? "-" : next == Unit.HOUR ? " " : ":";
  }

  private static String leadingDigits(Unit start) {
    return switch (start) {
      case YEAR, MONTH -> "+";
      case DAY -> "{1,9}";
      case HOUR -> "{1,10}";
      case MINUTE -> "{1,12}";
      case SECOND -> "{1,13}";
    };
  }
}
