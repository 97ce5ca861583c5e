package dev.arrayfuse.internal.expr.function.time;

import static dev.arrayfuse.internal.expr.function.table.FunctionTable.function;
import static dev.arrayfuse.internal.expr.function.table.FunctionTable.method;
import static dev.arrayfuse.internal.expr.function.table.FunctionTable.scalar;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.DATE;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.INT;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.TIMESTAMP;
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
import dev.arrayfuse.internal.expr.function.table.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.List;

/// The table's entries for dates and timestamps.
public final class DateFunctions {
  private static final Literal DEFAULT_PATTERN = CallRules.string("yyyy-MM-dd HH:mm:ss");
  private static final Scalar FORMAT =
      function(
          "date_format(timestamp, pattern)",
          DatePatterns.class,
          "format",
          Returns.STRING,
          TIMESTAMP,
          STRING);

  private DateFunctions() {}

  public static void addTo(FunctionTable table) {
    DateFields.addTo(table);
    TemporalOperators.addTo(table);
    calendar(table);
    clock(table);
    epoch(table);
    texts(table);
    constants(table);
  }

  private static void calendar(FunctionTable table) {
    Class<?> owner = Dates.class;
    table.add("date_add dateadd", "date_add(date, days)", 2, 2, moving("+"));
    table.add("date_sub", "date_sub(date, days)", 2, 2, moving("-"));
    table.add("datediff date_diff", "datediff(end, start)", 2, 2, DateFunctions::daysBetween);
    table.add(
        "add_months",
        function("add_months(date, months)", owner, "addMonths", Returns.DATE, DATE, INT));
    table.add("last_day", function("last_day(date)", owner, "lastDay", Returns.DATE, DATE));
    table.add(
        "next_day",
        function("next_day(date, weekday)", owner, "nextDay", Returns.DATE, DATE, STRING));
    table.add("trunc", function("trunc(date, unit)", owner, "trunc", Returns.DATE, DATE, STRING));
    table.add(
        "make_date",
        function("make_date(year, month, day)", owner, "makeDate", Returns.DATE, INT, INT, INT));
  }

  private static void clock(FunctionTable table) {
    Class<?> owner = Timestamps.class;
    table.add("date_trunc", "date_trunc(unit, timestamp)", 2, 2, Truncations::truncate);
    Signature months = Signature.of(Returns.DOUBLE, TIMESTAMP, TIMESTAMP, Takes.BOOLEAN).atLeast(2);
    table.add(
        "months_between",
        scalar("months_between(end, start[, rounds])", months, owner, "monthsBetween"));
    table.add(
        "timestampadd", "timestampadd(unit, count, timestamp)", 3, 3, DateFunctions::plusUnits);
    table.add(
        "timestampdiff", "timestampdiff(unit, start, end)", 3, 3, DateFunctions::unitsBetween);
    Signature shift = Signature.of(Returns.TIMESTAMP, TIMESTAMP, STRING);
    table.add(
        "from_utc_timestamp",
        scalar("from_utc_timestamp(timestamp, zone)", shift, owner, "fromUtc"));
    table.add(
        "to_utc_timestamp", scalar("to_utc_timestamp(timestamp, zone)", shift, owner, "toUtc"));
  }

  private static void epoch(FunctionTable table) {
    table.add("unix_date", "unix_date(date)", 1, 1, DateFunctions::unixDate);
    table.add(
        "date_from_unix_date",
        "date_from_unix_date(days)",
        1,
        1,
        (call, arguments) -> call.retype(call.to(INT, 0, arguments.getFirst()), Simple.DATE));
    table.add("unix_seconds", "unix_seconds(timestamp)", 1, 1, counting(MICROS_PER_SECOND));
    table.add("unix_millis", "unix_millis(timestamp)", 1, 1, counting(1000));
    table.add("unix_micros", "unix_micros(timestamp)", 1, 1, counting(1));
    table.add("timestamp_seconds", "timestamp_seconds(seconds)", 1, 1, DateFunctions::ofSeconds);
    table.add(
        "timestamp_millis",
        function(
            "timestamp_millis(millis)",
            Timestamps.class,
            "ofMillis",
            Returns.TIMESTAMP,
            Takes.INTEGER));
    table.add(
        "timestamp_micros",
        "timestamp_micros(micros)",
        1,
        1,
        (call, arguments) ->
            call.retype(
                StoredNumber.of(call, call.to(Takes.INTEGER, 0, arguments.getFirst())).expr(),
                Simple.TIMESTAMP));
  }

  private static void texts(FunctionTable table) {
    table.add("date_format", FORMAT);
    table.add(
        "from_unixtime", "from_unixtime(seconds[, pattern])", 1, 2, DateFunctions::fromUnixTime);
    table.add(
        "unix_timestamp", "unix_timestamp([x[, pattern]])", 0, 2, DateFunctions::unixTimestamp);
    table.add(
        "to_unix_timestamp", "to_unix_timestamp(x[, pattern])", 1, 2, DateFunctions::unixTimestamp);
    table.add("to_date", "to_date(x[, pattern])", 1, 2, converting(Simple.DATE));
    table.add("try_to_date", "try_to_date(x[, pattern])", 1, 2, converting(Simple.DATE));
    CallRule zoned = converting(Simple.TIMESTAMP);
    table.add("to_timestamp to_timestamp_ltz", "to_timestamp(x[, pattern])", 1, 2, zoned);
    table.add("try_to_timestamp", "try_to_timestamp(x[, pattern])", 1, 2, zoned);
    table.add(
        "to_timestamp_ntz",
        "to_timestamp_ntz(x[, pattern])",
        1,
        2,
        converting(Simple.TIMESTAMP_NTZ));
  }

  private static void constants(FunctionTable table) {
    table.add("current_date curdate", "current_date()", 0, 0, (call, _) -> now(call, Simple.DATE));
    table.add(
        "current_timestamp now",
        "current_timestamp()",
        0,
        0,
        (call, _) -> now(call, Simple.TIMESTAMP));
    table.add(
        "localtimestamp", "localtimestamp()", 0, 0, (call, _) -> now(call, Simple.TIMESTAMP_NTZ));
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
        method(Timestamps.class, "plusUnits", 3),
        start.type(),
        start,
        count,
        unit.equals(CallRules.string("DAYOFYEAR")) ? CallRules.string("DAY") : unit);
  }

  private static Expr unitsBetween(CallBuilder call, List<Expr> arguments) {
    return call.link(
        method(Timestamps.class, "unitsBetween", 3),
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
    return call.link(method(Timestamps.class, "ofSeconds", 1), Simple.TIMESTAMP, seconds);
  }

  private static Expr fromUnixTime(CallBuilder call, List<Expr> arguments) {
    StoredNumber seconds = StoredNumber.of(call, call.to(Takes.BIGINT, 0, arguments.getFirst()));
    return call.call(
        FORMAT,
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
    return (strict, arguments) -> {
      CallBuilder call =
          strict.name().startsWith("try_") ? strict.as(strict.name(), Mode.LEGACY) : strict;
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
      return call.link(method(DatePatterns.class, "parse", 2), type, value, pattern);
    }
    return call.retype(
        value.type() == Simple.DATE ? call.cast(value, Simple.TIMESTAMP) : value, type);
  }
}
