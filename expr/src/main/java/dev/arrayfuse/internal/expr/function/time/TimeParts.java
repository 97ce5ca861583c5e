package dev.arrayfuse.internal.expr.function.time;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.INT;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Operand;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/// Timestamps and intervals from their fields, and the names of days and months.
final class TimeParts {
  private static final String OUT_OF_BOUNDS = "DATETIME_FIELD_OUT_OF_BOUNDS.WITHOUT_SUGGESTION";
  private static final List<Text> DAYS = names(DayOfWeek.values());
  private static final List<Text> MONTHS = names(Month.values());

  private TimeParts() {}

  static void addTo(FunctionTable table) {
    Operand[] fields = {
      INT.like("2024", "1582", "-5"),
      INT.like("1", "3", "12"),
      INT.like("10", "28", "31"),
      INT.like("0", "2", "23"),
      INT.like("0", "59"),
      INT.like("0", "59.999999", "60"),
      STRING.like("'Europe/Paris'", "'+05:30'")
    };
    Signature zoned = Returns.TIMESTAMP.from(fields).atLeast(6);
    Signature local = Returns.TIMESTAMP_NTZ.from(Arrays.copyOf(fields, 6));
    String usage = "year, month, day, hour, minute, second";
    table
        .add(
            "make_timestamp make_timestamp_ltz",
            usage + "[, zone]",
            zoned,
            making(Simple.TIMESTAMP))
        .inSpark("MakeTimestamp");
    table
        .add(
            "try_make_timestamp try_make_timestamp_ltz",
            usage + "[, zone]",
            zoned,
            making(Simple.TIMESTAMP))
        .always(Mode.LEGACY);
    table.add("make_timestamp_ntz", usage, local, making(Simple.TIMESTAMP_NTZ));
    table
        .add("try_make_timestamp_ntz", usage, local, making(Simple.TIMESTAMP_NTZ))
        .always(Mode.LEGACY);
    table.add(
        "make_dt_interval",
        "[days[, hours[, minutes[, seconds]]]]",
        Returns.DAY_TIME.from(INT, INT, INT, INT).atLeast(0),
        TimeParts::dayTime);
    table.add(
        "make_ym_interval",
        "[years[, months]]",
        Returns.YEAR_MONTH.from(INT.orElse(0), INT.orElse(0)),
        method(TimeParts::months));
    Signature convert =
        Returns.TIMESTAMP_NTZ.from(fields[6], fields[6], Takes.TIMESTAMP_NTZ).atLeast(2);
    table.add("convert_timezone", "[from,] to, timestamp", convert, TimeParts::converting);
    table.add("dayname", "date", Returns.STRING.from(Takes.DATE), method(TimeParts::dayName));
    table.add("monthname", "date", Returns.STRING.from(Takes.DATE), method(TimeParts::monthName));
  }

  private static CallRule making(DataType type) {
    return (call, arguments) -> {
      List<Expr> values = CallRules.coerce(call, arguments.subList(0, 5), INT);
      values.add(micros(call, 5, arguments.get(5), 16));
      values.add(
          CallRules.optional(call, arguments, 6, STRING, CallRules.string(call.zone().getId())));
      return call.link(method(TimeParts::timestamp), type, values);
    };
  }

  /// Seconds as a `BIGINT` of microseconds, by way of a decimal with that many digits.
  private static Expr micros(CallBuilder call, int index, Expr seconds, int precision) {
    if (!Types.isNumeric(seconds.type())
        && seconds.type() != Simple.STRING
        && seconds.type() != Simple.VOID) {
      throw call.wrongInput(index, "a number", seconds);
    }
    return call.link(
        method(TimeParts::unscaled),
        Simple.BIGINT,
        call.cast(seconds, new DataType.Decimal(precision, 6)));
  }

  static long unscaled(BigDecimal seconds) {
    return seconds.unscaledValue().longValue();
  }

  /// Second 60 is the start of the next minute.
  static long timestamp(
      Site site,
      int year,
      int month,
      int day,
      int hour,
      int minute,
      long micros,
      Text zoneName,
      Outcome outcome) {
    ZoneId zone = site.isStrict() ? Clocks.zone(zoneName, outcome) : Clocks.zoneOrNull(zoneName);
    if (zone == null) {
      outcome.setNull();
      return 0;
    }
    if (micros > Clocks.MICROS_PER_MINUTE
        && micros < Clocks.MICROS_PER_MINUTE + Clocks.MICROS_PER_SECOND) {
      site.failOrNull(outcome, "INVALID_FRACTION_OF_SECOND", "Second 60 cannot have a fraction.");
    } else if (!Dates.exists(year, month, day)
        || hour < 0
        || hour > 23
        || minute < 0
        || minute > 59
        || micros < 0
        || micros > Clocks.MICROS_PER_MINUTE) {
      site.failOrNull(
          outcome,
          OUT_OF_BOUNDS,
          "No timestamp has year %s, month %s, day %s, hour %s, minute %s, microsecond %s. Use try_make_timestamp to get NULL instead.",
          year,
          month,
          day,
          hour,
          minute,
          micros);
    } else {
      // Any year beyond this overflows, and the last that `java.time` has could not carry.
      LocalDateTime time =
          LocalDateTime.of(Math.min(year, Year.MAX_VALUE - 1), month, 1, hour, minute)
              .plusDays(day - 1L)
              .plus(micros, ChronoUnit.MICROS);
      return Clocks.micros(time.atZone(Clocks.zoneOf(site.result(), zone)), outcome);
    }
    return 0;
  }

  private static Expr dayTime(CallBuilder call, List<Expr> arguments) {
    List<Expr> values = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      values.add(CallRules.optional(call, arguments, i, INT, CallRules.integer(0)));
    }
    values.add(micros(call, 3, arguments.size() > 3 ? arguments.get(3) : CallRules.integer(0), 18));
    return call.link(
        method(TimeParts::duration), Objects.requireNonNull(Returns.DAY_TIME.fixed()), values);
  }

  static long duration(int days, int hours, int minutes, long micros, Outcome outcome) {
    try {
      long total = Math.addExact(micros, Math.multiplyExact(days, Clocks.MICROS_PER_DAY));
      return Math.addExact(
          Math.addExact(total, hours * Clocks.MICROS_PER_HOUR), minutes * Clocks.MICROS_PER_MINUTE);
    } catch (ArithmeticException overflows) {
      return overflow(outcome);
    }
  }

  static int months(int years, int months, Outcome outcome) {
    long total = 12L * years + months;
    return total == (int) total && 12L * years == (int) (12L * years)
        ? (int) total
        : overflow(outcome);
  }

  private static int overflow(Outcome outcome) {
    outcome.fail("INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION", "The interval overflows.");
    return 0;
  }

  private static Expr converting(CallBuilder call, List<Expr> arguments) {
    List<Expr> values = new ArrayList<>(arguments);
    if (values.size() == 2) {
      values.addFirst(CallRules.string(call.zone().getId()));
    }
    return call.link(
        method(TimeParts::convert),
        Simple.TIMESTAMP_NTZ,
        CallRules.coerce(call, values, STRING, STRING, Takes.TIMESTAMP_NTZ));
  }

  static long convert(Text from, Text to, long clock, Outcome outcome) {
    ZoneId source = Clocks.zone(from, outcome);
    ZoneId target = source == null ? null : Clocks.zone(to, outcome);
    return target == null
        ? 0
        : Clocks.micros(
            Clocks.local(clock, ZoneOffset.UTC)
                .atZone(source)
                .withZoneSameInstant(target)
                .withZoneSameLocal(ZoneOffset.UTC),
            outcome);
  }

  /// Day 0 was a Thursday.
  static TextView dayName(int days) {
    return DAYS.get(Math.floorMod(days + 3L, DAYS.size()));
  }

  static TextView monthName(int days) {
    return MONTHS.get(LocalDate.ofEpochDay(days).getMonthValue() - 1);
  }

  private static List<Text> names(Enum<?>[] values) {
    return Arrays.stream(values)
        .map(
            value ->
                Text.of(
                    value.name().charAt(0) + value.name().substring(1, 3).toLowerCase(Locale.ROOT)))
        .toList();
  }
}
