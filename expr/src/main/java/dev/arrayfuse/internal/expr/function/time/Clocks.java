package dev.arrayfuse.internal.expr.function.time;

import static dev.arrayfuse.internal.expr.function.table.Conditions.ARITHMETIC_OVERFLOW;
import static dev.arrayfuse.internal.expr.function.table.Conditions.DATETIME_OVERFLOW;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.table.PatternCache;
import dev.arrayfuse.internal.expr.function.table.PatternCache.Compiled;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Converts between the stored forms, which are days and microseconds since 1970, and `java.time`.
/// Every stored value has a `java.time` form, so only the way back can overflow.
public final class Clocks {

  public static final long MICROS_PER_SECOND = 1_000_000;
  static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
  static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
  public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;
  static final int NANOS_PER_MICRO = 1000;
  static final long UNCLEAR = Long.MIN_VALUE;

  private static final long MODERATE_DAYS = Long.MAX_VALUE / 4 / MICROS_PER_DAY;

  private static final Pattern SHORT_HOUR = Pattern.compile("([+-])(\\d):");
  private static final Pattern SHORT_MINUTE = Pattern.compile("([+-]\\d\\d):(\\d)$");
  private static final PatternCache<ZoneId> ZONES = new PatternCache<>(Clocks::findZone);

  private Clocks() {}

  /// The zone whose clocks a timestamp of this type is read on.
  public static ZoneId zoneOf(DataType timestamp, ZoneId session) {
    return timestamp == Simple.TIMESTAMP_NTZ ? ZoneOffset.UTC : session;
  }

  /// Gives null, and reports the failure, if no zone has the name.
  static @Nullable ZoneId zone(Text name, Outcome outcome) {
    return ZONES.get(name, outcome);
  }

  public static @Nullable ZoneId zoneOrNull(Text name) {
    return ZONES.compile(name).value();
  }

  public static Instant instant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, MICROS_PER_SECOND),
        Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO);
  }

  public static LocalDateTime local(long micros, ZoneId zone) {
    return LocalDateTime.ofInstant(instant(micros), zone);
  }

  /// How many microseconds the zone's clocks are ahead of UTC.
  static long offset(long micros, ZoneId zone) {
    return ZoneOffsets.of(zone, Math.floorDiv(micros, MICROS_PER_SECOND)) * MICROS_PER_SECOND;
  }

  public static int day(long micros, ZoneId zone) {
    return day(micros, offset(micros, zone));
  }

  public static int day(long micros, long offset) {
    long sinceMidnight = Math.floorMod(micros, MICROS_PER_DAY) + offset;
    return (int)
        (Math.floorDiv(micros, MICROS_PER_DAY) + Math.floorDiv(sinceMidnight, MICROS_PER_DAY));
  }

  static long timeOfDay(long micros, ZoneId zone) {
    return timeOfDay(micros, offset(micros, zone));
  }

  static long timeOfDay(long micros, long offset) {
    long sinceMidnight = Math.floorMod(micros, MICROS_PER_DAY) + offset;
    return Math.floorMod(sinceMidnight, MICROS_PER_DAY);
  }

  /// The time on the zone's clocks, as microseconds since they showed 1970. The instant must be
  /// [#isModerate].
  static long toClock(long micros, ZoneId zone) {
    return micros + offset(micros, zone);
  }

  /// The instant at which the zone's clocks show that time, or [#UNCLEAR] if they are changed
  /// within a day of it, or if it is not [#isModerate]. `java.time` then decides.
  static long fromClock(long clock, ZoneId zone) {
    if (!isModerate(clock)) {
      return UNCLEAR;
    }
    long second = Math.floorDiv(clock, MICROS_PER_SECOND);
    return ZoneOffsets.isSteady(zone, second)
        ? clock - ZoneOffsets.of(zone, second) * MICROS_PER_SECOND
        : UNCLEAR;
  }

  /// Whether two or three such numbers can be added with no overflow. They span 73,000 years each
  /// way.
  static boolean isModerate(long micros) {
    return micros > Long.MIN_VALUE / 4 && micros < Long.MAX_VALUE / 4;
  }

  public static long startOfDay(int day, ZoneId zone, Outcome outcome) {
    long start =
        Math.abs((long) day) < MODERATE_DAYS ? fromClock(day * MICROS_PER_DAY, zone) : UNCLEAR;
    if (start != UNCLEAR) {
      return start;
    }
    return micros(LocalDate.ofEpochDay(day).atStartOfDay(zone), outcome);
  }

  static boolean fits(ZonedDateTime time) {
    Instant instant = time.toInstant();
    return !instant.isBefore(instant(Long.MIN_VALUE)) && !instant.isAfter(instant(Long.MAX_VALUE));
  }

  public static long micros(ZonedDateTime time, Outcome outcome) {
    if (!fits(time)) {
      outcome.fail(DATETIME_OVERFLOW, "%s is outside the range of a timestamp.", time);
    }
    return micros(time);
  }

  /// Wraps, unless the time [#fits].
  public static long micros(ZonedDateTime time) {
    return time.toEpochSecond() * MICROS_PER_SECOND + time.getNano() / NANOS_PER_MICRO;
  }

  static int days(LocalDate date, Outcome outcome) {
    long days = date.toEpochDay();
    if (days != (int) days) {
      outcome.fail(ARITHMETIC_OVERFLOW, "%s is outside the range of a DATE.", date);
    }
    return (int) days;
  }

  private static Compiled<ZoneId> findZone(String name) {
    String padded = SHORT_HOUR.matcher(name).replaceFirst("$10$2:");
    try {
      return Compiled.of(
          ZoneId.of(SHORT_MINUTE.matcher(padded).replaceFirst("$1:0$2"), ZoneId.SHORT_IDS));
    } catch (DateTimeException unknown) {
      return Compiled.refused(
          "INVALID_TIMEZONE",
          "No time zone is named '" + name + "'. Write one as 'Europe/Paris' or '+01:00'.");
    }
  }
}
