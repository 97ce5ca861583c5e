package dev.arrayfuse.internal.expr.function.time;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.text.Utf8;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads a date or a timestamp as leniently as Spark's casts do: `yyyy[-m[-d[
/// h[:m[:s[.f][zone]]]]]]`.
public final class DateReader {
  private static final int MALFORMED = -1;
  private static final Pattern SPECIAL = Pattern.compile("(\\p{Alpha}++)\\p{Blank}*+(.*)");

  private final TextView text;
  private final int end;
  private int position;

  private DateReader(TextView text) {
    this.text = text;
    position = Utf8.afterBlanks(text);
    end = Math.max(position, Utf8.beforeBlanks(text));
  }

  /// The stored form of a date or of either timestamp, or null if the text is malformed.
  public static @Nullable Object read(TextView text, DataType type, ZoneId zone) {
    DateReader reader = new DateReader(text);
    if (type == Simple.DATE) {
      return reader.date();
    }
    return reader.timestamp(type, zone, null);
  }

  /// The value of a time of day, or of a word such as `today`, which only a constant may be. Null
  /// for any other text.
  public static @Nullable Object special(Text text, DataType type, ZonedDateTime now) {
    if (type == Simple.TIMESTAMP && new DateReader(text).startsWithTime()) {
      return new DateReader(text).timestamp(type, now.getZone(), now.toInstant());
    }
    Matcher parts = SPECIAL.matcher(text.toString().trim());
    if (!parts.matches()) {
      return null;
    }
    String word = parts.group(1).toLowerCase(Locale.ROOT);
    if (!parts.group(2).isEmpty()
        && (word.equals("now") || Clocks.zoneOrNull(Text.of(parts.group(2))) == null)) {
      return null;
    }
    ZonedDateTime today = now.truncatedTo(ChronoUnit.DAYS);
    ZonedDateTime time =
        switch (word) {
          case "epoch" -> Instant.EPOCH.atZone(ZoneOffset.UTC);
          case "now" -> now;
          case "today" -> today;
          case "tomorrow" -> today.plusDays(1);
          case "yesterday" -> today.minusDays(1);
          default -> null;
        };
    if (time == null) {
      return null;
    }
    if (type == Simple.DATE) {
      return (int) time.toLocalDate().toEpochDay();
    }
    return Clocks.micros(time.withZoneSameLocal(Clocks.zoneOf(type, time.getZone())));
  }

  /// Whether anything follows the time of a timestamp.
  public static boolean hasZone(TextView text) {
    DateReader reader = new DateReader(text);
    return reader.calendarDate(6) != null
        && (reader.accept(' ') || reader.accept('T'))
        && reader.time() != null
        && reader.position < reader.end;
  }

  private @Nullable Integer date() {
    LocalDate date = calendarDate(7);
    if (date == null || date.toEpochDay() != (int) date.toEpochDay()) {
      return null;
    }
    return position == end || accept(' ') || accept('T') ? (int) date.toEpochDay() : null;
  }

  private boolean startsWithTime() {
    return (position == 0 && accept('T')) || startsWithHour();
  }

  /// @param now gives a time of day its date; null to ask the clock
  private @Nullable Long timestamp(DataType type, ZoneId session, @Nullable Instant now) {
    boolean isTimeOnly = startsWithTime();
    LocalDate date = isTimeOnly ? LocalDate.EPOCH : calendarDate(6);
    LocalTime time = null;
    if (isTimeOnly || accept(' ') || accept('T')) {
      time = time();
    } else if (position == end) {
      time = LocalTime.MIDNIGHT;
    }
    ZoneId zone = position == end ? session : Clocks.zoneOrNull(rest());
    if (date == null || time == null || zone == null) {
      return null;
    }
    if (isTimeOnly && type == Simple.TIMESTAMP_NTZ) {
      return null;
    }
    LocalDate day =
        isTimeOnly ? LocalDate.ofInstant(now == null ? Instant.now() : now, zone) : date;
    ZonedDateTime result = ZonedDateTime.of(day, time, Clocks.zoneOf(type, zone));
    return Clocks.fits(result) ? Clocks.micros(result) : null;
  }

  /// Only a date with all three fields may have more text after it.
  private @Nullable LocalDate calendarDate(int yearDigits) {
    boolean isNegative = !accept('+') && accept('-');
    int year = number(4, yearDigits);
    int month = position == end ? 1 : field('-');
    int day = position == end ? 1 : field('-');
    int signed = isNegative ? -year : year;
    return year != MALFORMED && Dates.exists(signed, month, day)
        ? LocalDate.of(signed, month, day)
        : null;
  }

  /// Only a time with its seconds may have a zone after it.
  private @Nullable LocalTime time() {
    int hour = number(1, 2);
    int minute = position == end ? 0 : field(':');
    int second = position == end ? 0 : field(':');
    int micros = 0;
    if (accept('.')) {
      for (int weight = 100_000; isDigit(position); weight /= 10) {
        micros += weight * (text.byteAt(position++) - '0');
      }
    }
    if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
      return null;
    }
    return LocalTime.of(hour, minute, second, micros * Clocks.NANOS_PER_MICRO);
  }

  private boolean startsWithHour() {
    int after = position;
    while (isDigit(after)) {
      after++;
    }
    return after < end && text.byteAt(after) == ':';
  }

  private int field(char separator) {
    return accept(separator) ? number(1, 2) : MALFORMED;
  }

  private int number(int fewestDigits, int mostDigits) {
    int start = position;
    int value = 0;
    while (isDigit(position)) {
      value = value * 10 + text.byteAt(position++) - '0';
    }
    int digits = position - start;
    return digits >= fewestDigits && digits <= mostDigits ? value : MALFORMED;
  }

  private Text rest() {
    return Text.of(text.toText(position, end).toString().trim());
  }

  private boolean isDigit(int offset) {
    return offset < end && text.byteAt(offset) >= '0' && text.byteAt(offset) <= '9';
  }

  private boolean accept(char expected) {
    boolean matches = position < end && text.byteAt(position) == expected;
    position += matches ? 1 : 0;
    return matches;
  }
}
