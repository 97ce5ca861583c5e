package dev.arrayfuse.internal.io.parquet;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Properties;
import java.util.TimeZone;
import java.util.stream.Stream;

/// The calendar of `java.sql.Date`, in which Spark 2 wrote: Julian until 1582, and with no local
/// mean time. To rebase a value is to keep what the calendar and the clock on the wall showed.
public final class HybridCalendar {
  private static final TimeZone UTC = TimeZone.getTimeZone(ZoneOffset.UTC);
  private static final Properties REVISED_ZONES = loadRevisedZones();
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

  /// Spark takes the two calendars to agree in every zone from here on.
  private static final long FIRST_AGREED_SECOND = LocalDate.of(1900, 1, 1).toEpochDay() * 86_400;

  private final TimeZone zone;

  /// The zone's row of `revised-zones.properties`, which explains it. Most zones have none.
  private final long[] frozenOffsets;

  /// @param zone the writer's
  HybridCalendar(TimeZone zone) {
    this.zone = zone;
    String row = REVISED_ZONES.getProperty(zone.getID());
    this.frozenOffsets =
        row == null ? new long[0] : Stream.of(row.split(" ")).mapToLong(Long::parseLong).toArray();
  }

  private static Properties loadRevisedZones() {
    try (InputStream in = HybridCalendar.class.getResourceAsStream("revised-zones.properties")) {
      Properties zones = new Properties();
      zones.load(in);
      return zones;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static long rebaseDays(long days) {
    return days >= FIRST_GREGORIAN_DAY
        ? days
        : wallClock(days * 86_400, UTC).toLocalDate().toEpochDay();
  }

  /// @param ticks how many units of the timestamp make a second
  long rebaseTimestamp(long timestamp, long ticks) {
    long second = Math.floorDiv(timestamp, ticks);
    if (second >= FIRST_AGREED_SECOND) {
      return timestamp;
    }
    return Math.addExact(timestamp, shift(second) * ticks);
  }

  private long shift(long second) {
    for (int i = frozenOffsets.length - 2; i > 0; i -= 2) {
      if (second >= frozenOffsets[i]) {
        long day = Math.floorDiv(second + frozenOffsets[0], 86_400);
        return (rebaseDays(day) - day) * 86_400 + frozenOffsets[i + 1];
      }
    }
    ZonedDateTime proleptic = wallClock(second, zone).atZone(zone.toZoneId());
    return proleptic.withLaterOffsetAtOverlap().toEpochSecond() - second;
  }

  private static LocalDateTime wallClock(long second, TimeZone zone) {
    Calendar hybrid = new GregorianCalendar(zone);
    hybrid.setTimeInMillis(Math.multiplyExact(second, 1000));
    int yearOfEra = hybrid.get(Calendar.YEAR);
    int year = hybrid.get(Calendar.ERA) == GregorianCalendar.AD ? yearOfEra : 1 - yearOfEra;
    // The days are added, because only the Julian calendar has 29 February in years such as 1000.
    return LocalDate.of(year, hybrid.get(Calendar.MONTH) + 1, 1)
        .plusDays(hybrid.get(Calendar.DAY_OF_MONTH) - 1L)
        .atTime(
            hybrid.get(Calendar.HOUR_OF_DAY),
            hybrid.get(Calendar.MINUTE),
            hybrid.get(Calendar.SECOND));
  }
}
