package dev.arrayfuse.internal.io.column;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A timestamp as it was written, in any of the forms that Spark's text readers take. Other text
/// raises a [DateTimeException].
///
/// @param zone null if the text names none
record DateTimeText(LocalDateTime local, @Nullable ZoneId zone) {
  /// A year, a month or a day; after a day, anything. Eight digits alone are more likely a whole
  /// date than a year.
  private static final Pattern DATE =
      Pattern.compile(
          "([+-]?\\d{4,7}|[+-]\\d{8,9}(?=-))(?:-(\\d\\d?)(?:-(\\d\\d?)(?:[ Tt](.*))?)?)?",
          Pattern.DOTALL);

  /// An hour, a minute, a second or a fraction of it, and perhaps a zone.
  private static final Pattern TIME =
      Pattern.compile("(\\d\\d?)(?::(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d*))?)?)?\\s*([A-Za-z+-].*)?");

  private static final Pattern TIME_ALONE = Pattern.compile("T\\d|\\d\\d?:");
  private static final Pattern ONE_DIGIT = Pattern.compile("(?<=[+:-])\\d(?=:)|(?<=:)\\d$");
  private static final int NANO_DIGITS = 9;

  /// Whatever follows the day is passed over.
  static LocalDate date(String text) {
    return dateOf(match(DATE, clean(text)));
  }

  /// @param today the zone whose day it is if the text has only a time
  static DateTimeText parse(String written, ZoneId today) {
    String text = clean(written);
    if (TIME_ALONE.matcher(text).lookingAt()) {
      Matcher time = match(TIME, text.substring(text.startsWith("T") ? 1 : 0));
      ZoneId zone = zoneOf(time);
      return new DateTimeText(
          LocalDate.now(zone == null ? today : zone).atTime(timeOf(time)), zone);
    }
    Matcher date = match(DATE, text);
    if (date.group(4) == null) {
      return new DateTimeText(dateOf(date).atStartOfDay(), null);
    }
    Matcher time = match(TIME, date.group(4));
    return new DateTimeText(dateOf(date).atTime(timeOf(time)), zoneOf(time));
  }

  /// Spark 1 wrote `GMT` after a day, and Spark still passes over it.
  private static String clean(String text) {
    String trimmed = text.trim();
    return trimmed.endsWith("GMT") && !trimmed.contains(":") ? trimmed.replace("GMT", "") : trimmed;
  }

  private static Matcher match(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.matches()) {
      throw new DateTimeException(text);
    }
    return matcher;
  }

  private static LocalDate dateOf(Matcher date) {
    return LocalDate.of(number(date, 1, 0), number(date, 2, 1), number(date, 3, 1));
  }

  private static LocalTime timeOf(Matcher time) {
    String fraction = time.group(4);
    int nanos =
        fraction == null
            ? 0
            : Integer.parseInt(fraction + "0".repeat(NANO_DIGITS), 0, NANO_DIGITS, 10);
    return LocalTime.of(number(time, 1, 0), number(time, 2, 0), number(time, 3, 0), nanos);
  }

  private static @Nullable ZoneId zoneOf(Matcher time) {
    String name = time.group(5);
    if (name == null) {
      return null;
    }
    String id = name.equals("z") ? "Z" : ONE_DIGIT.matcher(name).replaceAll("0$0");
    return ZoneId.of(id, ZoneId.SHORT_IDS);
  }

  private static int number(Matcher matcher, int group, int otherwise) {
    String digits = matcher.group(group);
    return digits == null ? otherwise : Integer.parseInt(digits);
  }
}
