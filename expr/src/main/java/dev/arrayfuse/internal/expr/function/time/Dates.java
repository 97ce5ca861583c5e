package dev.arrayfuse.internal.expr.function.time;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.table.Site;
import dev.arrayfuse.internal.expr.function.text.Letters;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;

/// The calendar functions of days since 1970 that have no lowering.
final class Dates {
  private static final String FIELD_OUT_OF_BOUNDS =
      "DATETIME_FIELD_OUT_OF_BOUNDS.WITHOUT_SUGGESTION";
  private static final String ILLEGAL_DAY_OF_WEEK = "ILLEGAL_DAY_OF_WEEK";

  private Dates() {}

  static int weekOfYear(int days) {
    return LocalDate.ofEpochDay(days).get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
  }

  static int yearOfWeek(int days) {
    return LocalDate.ofEpochDay(days).get(IsoFields.WEEK_BASED_YEAR);
  }

  static int lastDay(int days) {
    LocalDate date = LocalDate.ofEpochDay(days);
    return days + date.lengthOfMonth() - date.getDayOfMonth();
  }

  static int addMonths(int days, int months, Outcome outcome) {
    return Clocks.days(LocalDate.ofEpochDay(days).plusMonths(months), outcome);
  }

  static int makeDate(Site site, int year, int month, int day, Outcome outcome) {
    if (!exists(year, month, day)) {
      site.failOrNull(
          outcome, FIELD_OUT_OF_BOUNDS, "No date has year %s, month %s, day %s.", year, month, day);
      return 0;
    }
    return Clocks.days(LocalDate.of(year, month, day), outcome);
  }

  static boolean exists(int year, int month, int day) {
    return ChronoField.YEAR.range().isValidValue(year)
        && ChronoField.MONTH_OF_YEAR.range().isValidValue(month)
        && day >= 1
        && day <= Month.of(month).length(Year.isLeap(year));
  }

  static int nextDay(Site site, int days, Text weekday, Outcome outcome) {
    String name = Letters.upperCase(weekday).toString();
    boolean isShort = name.length() == 2 || name.length() == 3;
    for (DayOfWeek day : DayOfWeek.values()) {
      if (isShort ? day.name().startsWith(name) : day.name().equals(name)) {
        return following(days, day);
      }
    }
    site.failOrNull(outcome, ILLEGAL_DAY_OF_WEEK, "'%s' is not a day of the week.", weekday);
    return 0;
  }

  static int trunc(int days, Text unit, Outcome outcome) {
    Grain grain = Grain.named(unit);
    if (grain == null || grain.micros > 0) {
      outcome.setNull();
      return 0;
    }
    return startOf(grain, days, outcome);
  }

  /// @param grain a week or longer
  static int startOf(Grain grain, int days, Outcome outcome) {
    LocalDate date = LocalDate.ofEpochDay(days);
    return switch (grain) {
      case WEEK -> following(days - 7, DayOfWeek.MONDAY);
      case MONTH -> days + 1 - date.getDayOfMonth();
      case QUARTER ->
          Clocks.days(
              LocalDate.of(date.getYear(), date.getMonth().firstMonthOfQuarter(), 1), outcome);
      default -> days + 1 - date.getDayOfYear();
    };
  }

  /// Day 0 was a Thursday.
  private static int following(int days, DayOfWeek weekday) {
    int target = Math.floorMod(weekday.getValue() - DayOfWeek.THURSDAY.getValue(), 7);
    return days + 1 + Math.floorMod(target - 1 - days, 7);
  }
}
