package dev.arrayfuse.internal.expr.function;

import static dev.arrayfuse.internal.expr.function.Clocks.MICROS_PER_DAY;
import static dev.arrayfuse.internal.expr.function.Conditions.DATETIME_OVERFLOW;
import static dev.arrayfuse.internal.expr.function.Table.method;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.Signature.Takes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// `date_trunc`. A constant unit is looked up once, and in a zone with a fixed offset the rest is
/// integer arithmetic.
final class Truncations {
  private Truncations() {}

  @SuppressWarnings("EnumOrdinal") // A literal cannot hold the constant itself.
  static Expr truncate(Builder call, List<Expr> arguments) {
    Expr unit = call.to(Takes.STRING, 0, arguments.get(0));
    Expr time = call.to(Takes.TIMESTAMP, 1, arguments.get(1));
    Grain grain = Rules.constantOrNull(call, unit) instanceof Text name ? Grain.named(name) : null;
    if (grain == null) {
      return call.link(method(Timestamps.class, "truncate", 2), Simple.TIMESTAMP, unit, time);
    }
    Whole excess = DateFields.fixedOffset(call, time) == null ? null : excess(call, grain, time);
    if (excess == null) {
      Expr ordinal = Rules.integer(grain.ordinal());
      return call.link(method(Timestamps.class, "truncateTo", 2), Simple.TIMESTAMP, time, ordinal);
    }
    Whole micros = Whole.of(call, time);
    Expr start = micros.minus(excess).expr();
    Expr tooEarly =
        call.raise(
            DATETIME_OVERFLOW,
            Rules.string("The start of that period is before the earliest timestamp."),
            Simple.BIGINT);
    return call.retype(
        call.call("if", call.call("<", micros.expr(), start), tooEarly, start), Simple.TIMESTAMP);
  }

  /// The time since the period began. Null for a quarter.
  private static @Nullable Whole excess(Builder call, Grain grain, Expr time) {
    Whole today = DateFields.timeOfDay(call, time);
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
  private static Whole days(Builder call, String field, Expr date, int first) {
    return Whole.of(call, call.call(field, date)).plus(-first).times(MICROS_PER_DAY);
  }
}
