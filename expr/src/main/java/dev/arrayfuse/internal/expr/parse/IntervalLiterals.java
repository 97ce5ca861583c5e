package dev.arrayfuse.internal.expr.parse;

import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.Interval.Unit;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.cast.IntervalTexts;
import dev.arrayfuse.internal.expr.function.table.RecordedOutcome;
import dev.arrayfuse.internal.expr.parse.Token.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads what follows `INTERVAL`: `1 DAY 2 HOURS`, `'1 day 2 hours'` or `'1 02' DAY TO HOUR`.
final class IntervalLiterals {
  /// A unit's name gives the field that it counts towards, and its months or microseconds.
  private record Measure(Unit field, long size) {}

  private static final String MALFORMED = "INVALID_INTERVAL_FORMAT.";
  private static final Map<String, Measure> MEASURES =
      Map.of(
          "year", new Measure(Unit.YEAR, 12),
          "month", new Measure(Unit.MONTH, 1),
          "week", new Measure(Unit.DAY, 604_800_000_000L),
          "day", new Measure(Unit.DAY, 86_400_000_000L),
          "hour", new Measure(Unit.HOUR, 3_600_000_000L),
          "minute", new Measure(Unit.MINUTE, 60_000_000),
          "second", new Measure(Unit.SECOND, 1_000_000),
          "millisecond", new Measure(Unit.SECOND, 1000),
          "microsecond", new Measure(Unit.SECOND, 1));
  private static final BigInteger MICROS_PER_DAY = BigInteger.valueOf(86_400_000_000L);
  private static final Pattern AMOUNT = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)");

  private final Tokens tokens;
  private final Token first;
  private final EnumSet<Unit> fields = EnumSet.noneOf(Unit.class);
  private BigInteger total = BigInteger.ZERO;

  /// The part of the total that was written as days or weeks, which Spark counts in an `INT`.
  private BigInteger wholeDays = BigInteger.ZERO;

  /// Whether the units are inside the quotes. Spark then has one name for every mistake.
  private boolean isQuoted;

  /// @param first the keyword, which has been taken
  IntervalLiterals(Tokens tokens, Token first) {
    this.tokens = tokens;
    this.first = first;
  }

  /// Tells the keyword from a column of that name.
  static boolean follows(Tokens tokens) {
    return tokens.peek().kind() == Kind.STRING || startsAmount(tokens);
  }

  Literal read() {
    if (!startsAmount(tokens)) {
      return ofWords(tokens.next().text());
    }
    do {
      boolean isNegative = !tokens.accept("+") && tokens.accept("-");
      Token amount = tokens.next();
      String unit = tokens.next().text();
      if (amount.kind() == Kind.NUMBER && !AMOUNT.matcher(amount.text()).matches()) {
        throw error(Lexer.SYNTAX_ERROR, "A number in an interval has no exponent or suffix.");
      }
      if (tokens.accept("TO")) {
        return ofRange(amount, isNegative, unit, tokens.name().text());
      }
      add(amount.text(), isNegative, unit);
    } while (startsAmount(tokens));
    return sum();
  }

  private static boolean startsAmount(Tokens tokens) {
    int sign = tokens.peek().is("+") || tokens.peek().is("-") ? 1 : 0;
    Kind amount = tokens.peek(sign).kind();
    Token unit = tokens.peek(sign + 1);
    return (amount == Kind.NUMBER || amount == Kind.STRING)
        && unit.kind() == Kind.WORD
        && (MEASURES.containsKey(singular(unit.text()))
            || singular(unit.text()).equals("nanosecond"));
  }

  private Literal ofWords(String text) {
    isQuoted = true;
    String spaced = text.trim().replaceFirst("(?i)^interval\\s", "").replaceAll("([+-])\\s+", "$1");
    String[] words = spaced.trim().split("\\s+", -1);
    for (int i = 0; i < words.length; i += 2) {
      add(words[i], false, i + 1 < words.length ? words[i + 1] : "");
    }
    return sum();
  }

  private Literal ofRange(Token amount, boolean isNegative, String from, String to) {
    Unit start = field(from);
    Unit end = field(to);
    if (start == null || end == null || start == end || !IntervalTexts.isRange(start, end)) {
      throw error(
          start == null || end == null
              ? Lexer.SYNTAX_ERROR
              : MALFORMED + "UNSUPPORTED_FROM_TO_EXPRESSION",
          "No interval runs from " + from + " to " + to + ".");
    }
    if (amount.kind() != Kind.STRING || !fields.isEmpty()) {
      throw error(Lexer.SYNTAX_ERROR, "An interval with TO is one quoted value.");
    }
    Interval type = new Interval(start, end);
    String text = amount.text();
    if (isNegative) {
      text = text.startsWith("-") ? text.substring(1) : "-" + text;
    }
    RecordedOutcome report = new RecordedOutcome();
    Number value = IntervalTexts.parse(text, type, report);
    report.raiseFailure(tokens.from(first));
    return new Literal(value, type);
  }

  private void add(String amount, boolean isNegative, String unit) {
    Measure measure = MEASURES.get(singular(unit));
    String digits = amount.trim();
    if (measure == null || !AMOUNT.matcher(digits).matches()) {
      String kind =
          digits.isEmpty()
              ? "UNRECOGNIZED_NUMBER"
              : measure == null || digits.contains(" ") ? "INVALID_UNIT" : "INVALID_VALUE";
      throw malformed(kind, "An interval is numbers with units from YEAR to MICROSECOND.");
    }
    BigDecimal count = IntervalTexts.count(digits);
    if (digits.contains(".") && !singular(unit).equals("second")) {
      throw malformed("INVALID_FRACTION", "Only seconds may have a fraction.");
    }
    if (count.scale() > 9) {
      throw malformed("INVALID_PRECISION", "A second has at most 9 decimal places.");
    }
    BigInteger stored = count.multiply(BigDecimal.valueOf(measure.size())).toBigInteger();
    stored = isNegative ? stored.negate() : stored;
    total = total.add(stored);
    if (measure.field() == Unit.DAY) {
      wholeDays = wholeDays.add(stored);
    }
    fields.add(measure.field());
  }

  private Literal sum() {
    List<Unit> used = List.copyOf(fields);
    Interval type = new Interval(used.getFirst(), used.getLast());
    if (!IntervalTexts.isRange(type.start(), type.end())) {
      throw error(
          "INVALID_TYPED_LITERAL",
          "An interval cannot mix years or months with shorter units. Add two intervals in turn.");
    }
    if (total.subtract(wholeDays).bitLength() >= (type.isYearMonth() ? Integer.SIZE : Long.SIZE)
        || wholeDays.divide(MICROS_PER_DAY).bitLength() >= Integer.SIZE) {
      throw malformed("ARITHMETIC_EXCEPTION", "The interval is too long.");
    }
    if (total.bitLength() >= Long.SIZE) {
      throw error("INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION", "The interval is too long.");
    }
    return new Literal(
        Types.box(total.longValue(), type.isYearMonth() ? Simple.INT : Simple.BIGINT), type);
  }

  private static @Nullable Unit field(String name) {
    Measure measure = MEASURES.get(name.toLowerCase(Locale.ROOT));
    return measure != null && measure.field().name().equalsIgnoreCase(name)
        ? measure.field()
        : null;
  }

  private static String singular(String unit) {
    String name = unit.toLowerCase(Locale.ROOT);
    return name.endsWith("s") ? name.substring(0, name.length() - 1) : name;
  }

  private SqlException malformed(String kind, String message) {
    return error(isQuoted ? "INVALID_TYPED_LITERAL" : MALFORMED + kind, message);
  }

  private SqlException error(String condition, String message) {
    return tokens.error(condition, first, message);
  }
}
