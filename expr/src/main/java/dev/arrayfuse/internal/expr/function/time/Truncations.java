package dev.arrayfuse.internal.expr.function.time;

import static dev.arrayfuse.internal.expr.function.table.Conditions.DATETIME_OVERFLOW;
import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_DAY;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// `date_trunc`. A constant unit is looked up once, and in a zone with a fixed offset the rest is
/// integer arithmetic.
final class Truncations {
  private Truncations() {}

  @SuppressWarnings("EnumOrdinal") // A literal cannot hold the constant itself.
  static Expr truncate(CallBuilder call, List<Expr> arguments) {
    Expr unit = call.to(Takes.STRING, 0, arguments.get(0));
    Expr time = call.to(Takes.TIMESTAMP, 1, arguments.get(1));
    Grain grain =
        CallRules.constantOrNull(call, unit) instanceof Text name ? Grain.named(name) : null;
    if (grain == null) {
      return call.link(method(Timestamps::truncate), Simple.TIMESTAMP, unit, time);
    }
    StoredNumber excess =
        DateFields.fixedOffset(call, time) == null ? null : excess(call, grain, time);
    if (excess == null) {
      Expr ordinal = CallRules.integer(grain.ordinal());
      return call.link(method(Timestamps::truncateTo), Simple.TIMESTAMP, time, ordinal);
    }
    StoredNumber micros = StoredNumber.of(call, time);
    Expr start = micros.minus(excess).expr();
    Expr tooEarly =
        call.raise(
            DATETIME_OVERFLOW,
            CallRules.string("The start of that period is before the earliest timestamp."),
            Simple.BIGINT);
    return call.retype(
        call.call("if", call.call("<", micros.expr(), start), tooEarly, start), Simple.TIMESTAMP);
  }

  /// The time since the period began. Null for a quarter.
  private static @Nullable StoredNumber excess(CallBuilder call, Grain grain, Expr time) {
    StoredNumber today = DateFields.timeOfDay(call, time);
    Expr date = DateFields.date(call, time);
    return switch (grain) {
      case MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR -> today.remainder(grain.micros);
      case DAY -> today;
      case WEEK -> today.plus(days(call, "weekday", date, 0));
      case MONTH -> today.plus(days(call, "day", date, 1));
      case YEAR -> today.plus(days(call, "dayofyear", date, 1));
      case QUARTER -> null;
    };
  }

  /// @param first the field's value on the period's first day
  private static StoredNumber days(CallBuilder call, String field, Expr date, int first) {
    return StoredNumber.of(call, call.call(field, date)).plus(-first).times(MICROS_PER_DAY);
  }
}
