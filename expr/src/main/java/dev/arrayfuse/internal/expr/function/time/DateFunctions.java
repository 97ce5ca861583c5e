package dev.arrayfuse.internal.expr.function.time;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.BIGINT;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.BOOLEAN;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.DATE;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.INT;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.INTEGER;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.TIMESTAMP;
import static dev.arrayfuse.internal.expr.function.table.Trait.KEPT_BESIDE_NULL;
import static dev.arrayfuse.internal.expr.function.table.Trait.USES_TIME_PATTERN;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_SECOND;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Operand;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Trait;
import java.util.List;

/// The table's entries for dates and timestamps.
public final class DateFunctions {
  private static final Literal DEFAULT_PATTERN = CallRules.string("yyyy-MM-dd HH:mm:ss");
  private static final Operand PATTERN =
      STRING.like("'yyyy-MM-dd'", "'yyyy-MM-dd HH:mm:ss'", "'d MMM y'");
  private static final Operand TIME_TEXT =
      STRING.like("'2024-02-29'", "'2024-03-10 02:30:00'", "'1 Mar 1999'", "'2023-02-29'");
  private static final Operand ZONE = STRING.like("'Europe/Paris'", "'+05:30'");
  private static final Operand PERIOD =
      STRING.like("'YEAR'", "'MONTH'", "'WEEK'", "'DAY'", "'HOUR'");
  private static final Operand UNIT = STRING.among("YEAR", "MONTH", "DAY", "HOUR", "SECOND");

  private DateFunctions() {}

  public static void addTo(FunctionTable table) {
    DateFields.addTo(table);
    TimeParts.addTo(table);
    calendar(table);
    clock(table);
    epoch(table);
    texts(table);
    constants(table);
  }

  private static void calendar(FunctionTable table) {
    Signature move = Returns.DATE.from(DATE, INT);
    table.add("date_add dateadd", "date, days", move, moving("+"));
    table.add("date_sub", "date, days", move, moving("-"));
    table.add("add_months", "date, months", move, method(Dates::addMonths));
    Signature between = Returns.INT.from(DATE, DATE);
    table.add("datediff date_diff", "end, start", between, DateFunctions::daysBetween);
    table.add("last_day", "date", Returns.DATE.from(DATE), method(Dates::lastDay));
    Signature next = Returns.DATE.from(DATE, STRING.like("'TU'", "'sunday'"));
    table.add("next_day", "date, weekday", next, method(Dates::nextDay));
    table.add("trunc", "date, unit", Returns.DATE.from(DATE, PERIOD), method(Dates::trunc));
    Signature make = Returns.DATE.from(INT, INT, INT);
    table.add("make_date", "year, month, day", make, method(Dates::makeDate));
  }

  private static void clock(FunctionTable table) {
    Signature truncate = Returns.TIMESTAMP.from(PERIOD, TIMESTAMP);
    table
        .add("date_trunc", "unit, timestamp", truncate, Truncations::truncate)
        .with(KEPT_BESIDE_NULL);
    Signature months = Returns.DOUBLE.from(TIMESTAMP, TIMESTAMP, BOOLEAN.orElse(true));
    table.add("months_between", "end, start[, rounds]", months, method(Timestamps::monthsBetween));
    Signature add = Returns.TIMESTAMP.from(UNIT, CallRules.COUNT, TIMESTAMP);
    table
        .add("timestampadd", "unit, count, timestamp", add, DateFunctions::plusUnits)
        .inSpark("TimestampAdd");
    Signature between = Returns.BIGINT.from(UNIT, TIMESTAMP, TIMESTAMP);
    table
        .add("timestampdiff", "unit, start, end", between, DateFunctions::unitsBetween)
        .inSpark("TimestampDiff");
    Signature shift = Returns.TIMESTAMP.from(TIMESTAMP, ZONE);
    table.add("from_utc_timestamp", "timestamp, zone", shift, method(Timestamps::fromUtc));
    table.add("to_utc_timestamp", "timestamp, zone", shift, method(Timestamps::toUtc));
  }

  private static void epoch(FunctionTable table) {
    table.add("unix_date", "date", Returns.INT.from(DATE), DateFunctions::unixDate);
    table.add("date_from_unix_date", "days", Returns.DATE.from(INT), DateFunctions::ofDays);
    Signature count = Returns.BIGINT.from(TIMESTAMP);
    table.add("unix_seconds", "timestamp", count, counting(MICROS_PER_SECOND));
    table.add("unix_millis", "timestamp", count, counting(1000));
    table.add("unix_micros", "timestamp", count, counting(1));
    Signature ofCount = Returns.TIMESTAMP.from(INTEGER);
    table.add("timestamp_seconds", "seconds", ofCount, DateFunctions::ofSeconds);
    table.add("timestamp_millis", "millis", ofCount, method(Timestamps::ofMillis));
    table.add("timestamp_micros", "micros", ofCount, DateFunctions::ofMicros);
  }

  private static void texts(FunctionTable table) {
    Signature format = Returns.STRING.from(TIMESTAMP, PATTERN);
    table
        .add("date_format", "timestamp, pattern", format, method(DatePatterns::format))
        .with(USES_TIME_PATTERN);
    Signature ofSeconds = Returns.STRING.from(BIGINT, PATTERN).atLeast(1);
    table
        .add("from_unixtime", "seconds[, pattern]", ofSeconds, DateFunctions::fromUnixTime)
        .with(USES_TIME_PATTERN);
    Signature seconds = Returns.BIGINT.from(TIMESTAMP, PATTERN);
    table
        .add("unix_timestamp", "[x[, pattern]]", seconds.atLeast(0), DateFunctions::unixTimestamp)
        .with(USES_TIME_PATTERN, KEPT_BESIDE_NULL);
    addParser(table, "to_unix_timestamp", Returns.BIGINT, DateFunctions::unixTimestamp);
    addParser(table, "to_date", Returns.DATE, converting(Simple.DATE));
    addParser(table, "try_to_date", Returns.DATE, converting(Simple.DATE)).always(Mode.LEGACY);
    CallRule zoned = converting(Simple.TIMESTAMP);
    addParser(table, "to_timestamp to_timestamp_ltz", Returns.TIMESTAMP, zoned)
        .inSpark("GetTimestamp");
    addParser(table, "try_to_timestamp", Returns.TIMESTAMP, zoned).always(Mode.LEGACY);
    addParser(table, "to_timestamp_ntz", Returns.TIMESTAMP_NTZ, converting(Simple.TIMESTAMP_NTZ));
  }

  private static Definition addParser(
      FunctionTable table, String names, Returns result, CallRule rule) {
    return table
        .add(names, "x[, pattern]", result.from(TIME_TEXT, PATTERN).atLeast(1), rule)
        .with(USES_TIME_PATTERN, KEPT_BESIDE_NULL);
  }

  private static void constants(FunctionTable table) {
    table
        .add("current_date curdate", "", Returns.DATE.from(), (call, _) -> now(call, Simple.DATE))
        .with(Trait.READS_CLOCK);
    table
        .add(
            "current_timestamp now",
            "",
            Returns.TIMESTAMP.from(),
            (call, _) -> now(call, Simple.TIMESTAMP))
        .with(Trait.READS_CLOCK);
    table
        .add(
            "localtimestamp",
            "",
            Returns.TIMESTAMP_NTZ.from(),
            (call, _) -> now(call, Simple.TIMESTAMP_NTZ))
        .with(Trait.READS_CLOCK);
    table.addSyntax("date literal", literal(Simple.DATE));
    table.addSyntax("timestamp literal", literal(Simple.TIMESTAMP));
    table.addSyntax("timestamp_ltz literal", literal(Simple.TIMESTAMP));
    table.addSyntax("timestamp_ntz literal", literal(Simple.TIMESTAMP_NTZ));
  }

  private static Expr now(CallBuilder call, DataType type) {
    return call.cast(CallRules.string("now"), type);
  }

  private static CallRule literal(DataType type) {
    return (call, arguments) -> {
      Expr cast = call.cast(arguments.getFirst(), type, Mode.TRY);
      Literal value = call.constant(cast);
      if (value == null || value.value() == null) {
        throw call.error("INVALID_TYPED_LITERAL", "This is not a " + type.sql() + ".");
      }
      return call.isFixed(cast) ? value : cast;
    };
  }

  private static CallRule moving(String operator) {
    return (call, arguments) ->
        TemporalOperators.moveDate(call, operator, arguments.get(0), arguments.get(1));
  }

  private static Expr daysBetween(CallBuilder call, List<Expr> arguments) {
    Expr end = StoredNumber.stored(call, call.to(DATE, 0, arguments.get(0)));
    Expr start = StoredNumber.stored(call, call.to(DATE, 1, arguments.get(1)));
    return call.operate("-", Mode.LEGACY, end, start);
  }

  private static Expr plusUnits(CallBuilder call, List<Expr> arguments) {
    Expr unit = call.to(STRING, 0, arguments.get(0));
    Expr count = call.to(Takes.BIGINT, 1, arguments.get(1));
    Expr start = call.to(Takes.ANY_TIMESTAMP, 2, arguments.get(2));
    return call.link(
        method(Timestamps::plusUnits),
        start.type(),
        start,
        count,
        unit.equals(CallRules.string("DAYOFYEAR")) ? CallRules.string("DAY") : unit);
  }

  private static Expr unitsBetween(CallBuilder call, List<Expr> arguments) {
    return call.link(
        method(Timestamps::unitsBetween),
        Simple.BIGINT,
        call.to(TIMESTAMP, 1, arguments.get(1)),
        call.to(TIMESTAMP, 2, arguments.get(2)),
        call.to(STRING, 0, arguments.get(0)));
  }

  private static Expr unixDate(CallBuilder call, List<Expr> arguments) {
    return StoredNumber.stored(call, call.exactly(DATE, 0, arguments.getFirst()));
  }

  private static CallRule counting(long unit) {
    return (call, arguments) -> {
      StoredNumber micros =
          StoredNumber.of(call, call.exactly(Takes.ANY_TIMESTAMP, 0, arguments.getFirst()));
      return unit == 1 ? micros.expr() : micros.floorOver(unit).expr();
    };
  }

  private static Expr ofSeconds(CallBuilder call, List<Expr> arguments) {
    Expr seconds = call.exactly(Takes.NUMBER, 0, arguments.getFirst());
    Implementation ofSeconds =
        method(Timestamps::ofLongSeconds)
            .or(method(Timestamps::ofDoubleSeconds), method(Timestamps::ofDecimalSeconds));
    return call.link(ofSeconds, Simple.TIMESTAMP, seconds);
  }

  private static Expr ofMicros(CallBuilder call, List<Expr> arguments) {
    Expr micros = StoredNumber.of(call, call.to(INTEGER, 0, arguments.getFirst())).expr();
    return call.retype(micros, Simple.TIMESTAMP);
  }

  private static Expr ofDays(CallBuilder call, List<Expr> arguments) {
    return call.retype(call.to(INT, 0, arguments.getFirst()), Simple.DATE);
  }

  private static Expr fromUnixTime(CallBuilder call, List<Expr> arguments) {
    StoredNumber seconds = StoredNumber.of(call, call.to(Takes.BIGINT, 0, arguments.getFirst()));
    return call.link(
        method(DatePatterns::format),
        Simple.STRING,
        call.retype(seconds.times(MICROS_PER_SECOND).expr(), Simple.TIMESTAMP),
        CallRules.optional(call, arguments, 1, STRING, DEFAULT_PATTERN));
  }

  private static Expr unixTimestamp(CallBuilder call, List<Expr> arguments) {
    Expr value = arguments.isEmpty() ? now(call, Simple.TIMESTAMP) : arguments.getFirst();
    if (!Types.isDateOrTimestamp(value.type())) {
      value = call.exactly(STRING, 0, arguments.getFirst());
    }
    Expr pattern = CallRules.optional(call, arguments, 1, STRING, DEFAULT_PATTERN);
    Expr time = parsed(call, value, pattern, Simple.TIMESTAMP);
    return StoredNumber.of(call, time).over(MICROS_PER_SECOND).expr();
  }

  private static CallRule converting(DataType type) {
    return (call, arguments) -> {
      Expr value = arguments.getFirst();
      boolean isCount = type == Simple.TIMESTAMP && Types.isNumeric(value.type());
      if (!Types.isDateOrTimestamp(value.type()) && !(isCount && arguments.size() == 1)) {
        value = call.to(STRING, 0, value);
      }
      if (arguments.size() == 1) {
        return call.cast(value, type, call.mode());
      }
      Expr pattern = call.to(STRING, 1, arguments.get(1));
      return type == Simple.DATE
          ? call.cast(parsed(call, value, pattern, Simple.TIMESTAMP), type)
          : parsed(call, value, pattern, type);
    };
  }

  /// Only a string needs the pattern. Spark takes either timestamp for the other here, unmoved.
  private static Expr parsed(CallBuilder call, Expr value, Expr pattern, DataType type) {
    if (value.type() == Simple.STRING) {
      return call.link(method(DatePatterns::parse), type, value, pattern);
    }
    return call.retype(
        value.type() == Simple.DATE ? call.cast(value, Simple.TIMESTAMP) : value, type);
  }
}
