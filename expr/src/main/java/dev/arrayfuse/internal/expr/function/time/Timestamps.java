package dev.arrayfuse.internal.expr.function.time;

import static dev.arrayfuse.internal.expr.function.table.Conditions.DATETIME_OVERFLOW;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_DAY;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_MINUTE;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_SECOND;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.number.Arithmetic;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;

/// The functions of microseconds since 1970 that have no lowering. Days and months are steps on the
/// zone's calendar, so across daylight saving they keep the time on the clock.
public final class Timestamps {
  private static final double SECONDS_PER_MONTH = 31 * 86_400;

  private static final Grain[] GRAINS = Grain.values();

  private Timestamps() {}

  static long timeOfDay(Site site, long micros) {
    return Clocks.timeOfDay(micros, zone(site));
  }

  static int day(Site site, long micros) {
    return Clocks.day(micros, zone(site));
  }

  static BigDecimal seconds(long micros) {
    return BigDecimal.valueOf(micros % MICROS_PER_MINUTE, 6);
  }

  static long plusMonths(Site site, long micros, int months, Outcome outcome) {
    return Clocks.micros(Clocks.instant(micros).atZone(zone(site)).plusMonths(months), outcome);
  }

  static long plusTime(Site site, long micros, long interval, Outcome outcome) {
    if (Clocks.isModerate(micros) && Clocks.isModerate(interval)) {
      long rest = interval % MICROS_PER_DAY;
      long moved =
          rest == interval
              ? micros
              : Clocks.fromClock(
                  Clocks.toClock(micros, zone(site)) + (interval - rest), zone(site));
      if (moved != Clocks.UNCLEAR) {
        return moved + rest;
      }
    }
    ZonedDateTime start = Clocks.instant(micros).atZone(zone(site));
    return Clocks.micros(
        start
            .plusDays(interval / MICROS_PER_DAY)
            .plus(interval % MICROS_PER_DAY, ChronoUnit.MICROS),
        outcome);
  }

  /// `timestampadd`.
  static long plusUnits(Site site, long micros, long count, Text unit, Outcome outcome) {
    Grain grain = Grain.named(unit);
    if (grain == null) {
      return notAUnit(unit, outcome);
    }
    if (grain.micros > 0
        && !Arithmetic.productWraps(count, grain.micros)
        && Clocks.isModerate(count * grain.micros)
        && Clocks.isModerate(micros)) {
      // Only whole days follow the calendar.
      return grain == Grain.DAY
          ? plusTime(site, micros, count * grain.micros, outcome)
          : micros + count * grain.micros;
    }
    ZonedDateTime start = Clocks.instant(micros).atZone(zone(site));
    try {
      return Clocks.micros(
          grain == Grain.QUARTER
              ? start.plusMonths(Math.multiplyExact(count, 3))
              : start.plus(count, grain.unit),
          outcome);
    } catch (ArithmeticException | DateTimeException overflow) {
      outcome.fail(DATETIME_OVERFLOW, "Adding %s %s to %s overflows.", count, grain, start);
      return 0;
    }
  }

  /// `timestampdiff`.
  static long unitsBetween(Site site, long start, long end, Text unit, Outcome outcome) {
    Grain grain = Grain.named(unit);
    return grain == null ? notAUnit(unit, outcome) : between(site, grain, start, end, outcome);
  }

  static long subtract(Site site, long end, long start, Outcome outcome) {
    return between(site, Grain.MICROSECOND, start, end, outcome);
  }

  static long subtractDates(int end, int start, Outcome outcome) {
    return scaled((long) end - start, MICROS_PER_DAY, outcome);
  }

  static double monthsBetween(Site site, long end, long start, boolean rounds, Outcome outcome) {
    LocalDate last = LocalDate.ofEpochDay(day(site, end));
    LocalDate first = LocalDate.ofEpochDay(day(site, start));
    double months =
        (double)
            (last.getLong(ChronoField.PROLEPTIC_MONTH)
                - first.getLong(ChronoField.PROLEPTIC_MONTH));
    int days = last.getDayOfMonth() - first.getDayOfMonth();
    if (days == 0 || (endsMonth(last) && endsMonth(first))) {
      return months;
    }
    long seconds =
        days * 86_400L + elapsedToday(site, end, outcome) - elapsedToday(site, start, outcome);
    double exact = months + seconds / SECONDS_PER_MONTH;
    return rounds ? Math.round(exact * 1e8) / 1e8 : exact;
  }

  static long truncate(Site site, Text unit, long micros, Outcome outcome) {
    Grain grain = Grain.named(unit);
    if (grain == null) {
      outcome.setNull();
      return 0;
    }
    return truncateTo(site.zone(), micros, grain, outcome);
  }

  static long truncateTo(Site site, long micros, int grain, Outcome outcome) {
    return truncateTo(site.zone(), micros, GRAINS[grain], outcome);
  }

  private static long truncateTo(ZoneId zone, long micros, Grain grain, Outcome outcome) {
    long offset = Clocks.offset(micros, zone);
    long time = Clocks.timeOfDay(micros, offset);
    int day = Clocks.day(micros, offset);
    int firstDay = grain.micros > 0 ? day : Dates.startOf(grain, day, outcome);
    long excess = grain.micros > 0 ? time % grain.micros : time + (day - firstDay) * MICROS_PER_DAY;
    long start = micros - excess;
    if (start <= micros && Clocks.offset(start, zone) == offset) {
      return start;
    }
    if (grain.micros > 0 && Clocks.isModerate(micros)) {
      // The clocks have been changed since the period began, but had been steady before that.
      long earlier = Clocks.offset(start, zone);
      long moved = start + offset - earlier;
      if (Clocks.offset(moved, zone) == earlier
          && Clocks.offset(moved - MICROS_PER_DAY, zone) == earlier) {
        return moved;
      }
    }
    return grain.micros > 0
        ? Clocks.micros(Clocks.instant(micros).atZone(zone).truncatedTo(grain.unit), outcome)
        : Clocks.startOfDay(firstDay, zone, outcome);
  }

  static long fromUtc(long micros, Text zoneName, Outcome outcome) {
    ZoneId zone = Clocks.zone(zoneName, outcome);
    return zone == null ? 0 : sameClock(micros, zone, ZoneOffset.UTC, outcome);
  }

  static long toUtc(long micros, Text zoneName, Outcome outcome) {
    ZoneId zone = Clocks.zone(zoneName, outcome);
    return zone == null ? 0 : sameClock(micros, ZoneOffset.UTC, zone, outcome);
  }

  /// When the clocks of `to` show what those of `from` show at `micros`.
  public static long sameClock(long micros, ZoneId from, ZoneId to, Outcome outcome) {
    long moved =
        Clocks.isModerate(micros)
            ? Clocks.fromClock(Clocks.toClock(micros, from), to)
            : Clocks.UNCLEAR;
    return moved != Clocks.UNCLEAR
        ? moved
        : Clocks.micros(Clocks.local(micros, from).atZone(to), outcome);
  }

  static long ofMillis(long millis, Outcome outcome) {
    return scaled(millis, 1000, outcome);
  }

  static long ofLongSeconds(long seconds, Outcome outcome) {
    return scaled(seconds, MICROS_PER_SECOND, outcome);
  }

  static long ofDoubleSeconds(double seconds, Outcome outcome) {
    if (!Double.isFinite(seconds)) {
      outcome.setNull();
    }
    return (long) (seconds * MICROS_PER_SECOND);
  }

  static long ofDecimalSeconds(BigDecimal seconds, Outcome outcome) {
    BigDecimal micros = seconds.movePointRight(6);
    if (micros.compareTo(BigDecimal.valueOf(micros.longValue())) != 0) {
      outcome.fail(DATETIME_OVERFLOW, "No timestamp holds exactly %s seconds.", seconds);
    }
    return micros.longValue();
  }

  private static long notAUnit(Text unit, Outcome outcome) {
    outcome.fail("INVALID_PARAMETER_VALUE.DATETIME_UNIT", "%s is not a length of time.", unit);
    return 0;
  }

  private static long scaled(long count, long unit, Outcome outcome) {
    if (Arithmetic.productWraps(count, unit)) {
      outcome.fail(DATETIME_OVERFLOW, "%s times %s microseconds overflows.", count, unit);
    }
    return count * unit;
  }

  private static long between(Site site, Grain grain, long start, long end, Outcome outcome) {
    if (grain.micros > 0 && Clocks.isModerate(start) && Clocks.isModerate(end)) {
      return (Clocks.toClock(end, zone(site)) - Clocks.toClock(start, zone(site))) / grain.micros;
    }
    LocalDateTime from = Clocks.local(start, zone(site));
    LocalDateTime to = Clocks.local(end, zone(site));
    try {
      return grain.unit.between(from, to);
    } catch (ArithmeticException overflow) {
      outcome.fail(DATETIME_OVERFLOW, "The time from %s to %s overflows.", from, to);
      return 0;
    }
  }

  private static long elapsedToday(Site site, long micros, Outcome outcome) {
    long midnight = Clocks.startOfDay(day(site, micros), site.zone(), outcome);
    return (micros - midnight) / MICROS_PER_SECOND;
  }

  private static boolean endsMonth(LocalDate date) {
    return date.getDayOfMonth() == date.lengthOfMonth();
  }

  private static ZoneId zone(Site site) {
    return Clocks.zoneOf(site.parameters().getFirst(), site.zone());
  }
}
