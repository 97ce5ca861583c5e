package dev.arrayfuse.internal.expr.function.time;

import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.table.PatternCache;
import dev.arrayfuse.internal.expr.function.table.PatternCache.Compiled;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Formats and parses timestamps by Spark's patterns: most of `DateTimeFormatter`'s, with `y` for
/// the proleptic year unless an era is present.
public final class DatePatterns {
  private static final String CHANGED = "INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_";
  private static final String INVALID = "INVALID_DATETIME_PATTERN.";
  private static final Pattern WEEK_BASED = Pattern.compile("[YWwuec]");
  private static final Pattern UNSUPPORTED = Pattern.compile("[ABnNp]");
  private static final Pattern UNSUPPORTED_IN_PARSING = Pattern.compile("[ABnNpEFqQ]");
  private static final Pattern TOO_LONG = Pattern.compile("([GMLEQq])\\1{4}|y{7}");

  /// A quoted literal, a fraction of a second, or a run of anything else.
  private static final Pattern PIECE = Pattern.compile("(?:'[^']*+'?)++|S++|[^'S]++");

  /// The fields that mean the same before and after `java.time` has resolved them.
  private static final List<ChronoField> PLAIN_FIELDS =
      List.of(
          ChronoField.YEAR,
          ChronoField.MONTH_OF_YEAR,
          ChronoField.DAY_OF_MONTH,
          ChronoField.DAY_OF_YEAR,
          ChronoField.HOUR_OF_DAY,
          ChronoField.MINUTE_OF_HOUR,
          ChronoField.SECOND_OF_MINUTE,
          ChronoField.OFFSET_SECONDS);

  private static final List<ChronoField> RESOLVED_FIELDS =
      List.of(
          ChronoField.ERA,
          ChronoField.YEAR_OF_ERA,
          ChronoField.AMPM_OF_DAY,
          ChronoField.HOUR_OF_AMPM,
          ChronoField.CLOCK_HOUR_OF_AMPM,
          ChronoField.CLOCK_HOUR_OF_DAY);

  private static final PatternCache<DateTimeFormatter> FORMATTERS =
      new PatternCache<>(pattern -> compile(pattern, false));
  private static final PatternCache<DateTimeFormatter> PARSERS =
      new PatternCache<>(pattern -> compile(pattern, true));

  private DatePatterns() {}

  static Text format(Site site, long micros, Text pattern, Outcome outcome) {
    return write(Clocks.instant(micros).atZone(site.zone()), pattern, outcome);
  }

  public static Text write(ZonedDateTime time, Text pattern, Outcome outcome) {
    DateTimeFormatter formatter = FORMATTERS.get(pattern, outcome);
    return formatter == null ? Text.EMPTY : Text.of(formatter.format(time));
  }

  /// Gives a timestamp of the site's type.
  public static long parse(Site site, Text text, Text pattern, Outcome outcome) {
    DateTimeFormatter parser = PARSERS.get(pattern, outcome);
    if (parser == null) {
      return 0;
    }
    ZonedDateTime time;
    try {
      time = read(site, text.toString(), parser);
    } catch (DateTimeException contradictsItself) {
      time = null;
    }
    if (time == null) {
      site.failOrNull(
          outcome,
          "CANNOT_PARSE_TIMESTAMP",
          "'%s' is no time in the pattern '%s'. Use try_to_timestamp to get NULL instead.",
          text,
          pattern);
      return 0;
    }
    return Clocks.micros(time, outcome);
  }

  /// Null for the usual kinds of bad text, since an exception would cost ten times a good one.
  private static @Nullable ZonedDateTime read(Site site, String text, DateTimeFormatter parser) {
    ParsePosition position = new ParsePosition(0);
    TemporalAccessor fields = parser.parseUnresolved(text, position);
    if (fields == null || position.getIndex() < text.length() || !isInRange(fields)) {
      return null;
    }
    for (ChronoField field : RESOLVED_FIELDS) {
      if (fields.isSupported(field)) {
        fields = parser.parse(text);
        break;
      }
    }
    ZoneId zone = Objects.requireNonNullElse(fields.query(TemporalQueries.zone()), site.zone());
    return ZonedDateTime.of(date(fields), time(fields), Clocks.zoneOf(site.result(), zone));
  }

  private static boolean isInRange(TemporalAccessor fields) {
    for (ChronoField field : PLAIN_FIELDS) {
      if (fields.isSupported(field) && !field.range().isValidValue(fields.getLong(field))) {
        return false;
      }
    }
    // Without a year, any leap year will do.
    return Dates.exists(
        get(fields, ChronoField.YEAR, 2000),
        get(fields, ChronoField.MONTH_OF_YEAR, 1),
        get(fields, ChronoField.DAY_OF_MONTH, 1));
  }

  /// What the pattern leaves out is as in 1970-01-01.
  private static LocalDate date(TemporalAccessor fields) {
    LocalDate whole = fields.query(TemporalQueries.localDate());
    if (whole != null) {
      return whole;
    }
    int year = get(fields, ChronoField.YEAR, LocalDate.EPOCH.getYear());
    LocalDate implied = LocalDate.ofYearDay(year, get(fields, ChronoField.DAY_OF_YEAR, 1));
    LocalDate date =
        LocalDate.of(
            year,
            get(fields, ChronoField.MONTH_OF_YEAR, implied.getMonthValue()),
            get(fields, ChronoField.DAY_OF_MONTH, implied.getDayOfMonth()));
    if (fields.isSupported(ChronoField.DAY_OF_YEAR) && !date.equals(implied)) {
      throw new DateTimeException("the day of the year is " + implied + ", not " + date);
    }
    return date;
  }

  private static LocalTime time(TemporalAccessor fields) {
    LocalTime whole = fields.query(TemporalQueries.localTime());
    if (whole != null) {
      return whole;
    }
    int hour = get(fields, ChronoField.HOUR_OF_AMPM, 12 * get(fields, ChronoField.AMPM_OF_DAY, 0));
    return LocalTime.of(
        get(fields, ChronoField.HOUR_OF_DAY, hour),
        get(fields, ChronoField.MINUTE_OF_HOUR, 0),
        get(fields, ChronoField.SECOND_OF_MINUTE, 0),
        get(fields, ChronoField.NANO_OF_SECOND, 0));
  }

  private static int get(TemporalAccessor fields, ChronoField field, int absent) {
    return fields.isSupported(field) ? field.checkValidIntValue(fields.getLong(field)) : absent;
  }

  private static Compiled<DateTimeFormatter> compile(String pattern, boolean isParsing) {
    String letters = pattern.replaceAll("'[^']*+'?", " ");
    Matcher found = WEEK_BASED.matcher(letters);
    if (found.find()) {
      String problem = "`" + found.group() + "` counts by weeks, which is left to extract";
      return refused(pattern, CHANGED + "WEEK_BASED_PATTERN", problem);
    }
    if (found.usePattern(isParsing ? UNSUPPORTED_IN_PARSING : UNSUPPORTED).find(0)) {
      return refused(pattern, INVALID + "ILLEGAL_CHARACTER", "`" + found.group() + "` is refused");
    }
    if (found.usePattern(TOO_LONG).find(0)) {
      return refused(pattern, INVALID + "LENGTH", "`" + found.group() + "` is too long");
    }
    if (sectionDepth(letters) > Limits.PATTERN_DEPTH) {
      return Compiled.refused(
          INVALID + "LENGTH",
          "The optional sections of a date pattern nest more than "
              + Limits.PATTERN_DEPTH
              + " levels deep.");
    }
    boolean hasEra = letters.contains("G");
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    try {
      for (Matcher pieces = PIECE.matcher(pattern); pieces.find(); ) {
        String piece = pieces.group();
        if (isParsing && piece.startsWith("S")) {
          builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, piece.length(), false);
        } else {
          boolean keepsYear = piece.startsWith("'") || hasEra;
          builder.appendPattern(keepsYear ? piece : piece.replace('y', 'u'));
        }
      }
    } catch (IllegalArgumentException malformed) {
      return refused(pattern, INVALID + "WITH_SUGGESTION", String.valueOf(malformed.getMessage()));
    }
    return Compiled.of(builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT));
  }

  private static int sectionDepth(String letters) {
    int deepest = 0;
    for (int i = 0, depth = 0; i < letters.length(); i++) {
      depth += letters.charAt(i) == '[' ? 1 : letters.charAt(i) == ']' ? -1 : 0;
      deepest = Math.max(deepest, depth);
    }
    return deepest;
  }

  /// A pattern that Spark 2 accepted has a condition of its own.
  private static Compiled<DateTimeFormatter> refused(
      String pattern, String condition, String problem) {
    return Compiled.refused(
        wasAccepted(pattern) ? CHANGED + "PATTERN_RECOGNITION" : condition,
        "The date pattern '" + pattern + "' is not valid: " + problem + ".");
  }

  private static boolean wasAccepted(String pattern) {
    try {
      return new SimpleDateFormat(pattern, Locale.US).toPattern().equals(pattern);
    } catch (IllegalArgumentException malformed) {
      return false;
    }
  }
}
