package dev.arrayfuse.internal.expr.function.time;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_DAY;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.Interval.Unit;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.List;

/// What the arithmetic operators mean on dates, timestamps and intervals.
public final class TemporalOperators {
  private static final Interval DAYS = new Interval(Unit.DAY, Unit.DAY);
  private static final Interval DAY_TIME = new Interval(Unit.DAY, Unit.SECOND);
  private static final Interval YEAR_MONTH = new Interval(Unit.YEAR, Unit.MONTH);

  private TemporalOperators() {}

  public static Expr negative(CallBuilder call, List<Expr> operands) {
    return unary(call, method(Intervals::negative), operands.getFirst());
  }

  public static Expr abs(CallBuilder call, List<Expr> operands) {
    return unary(call, method(Intervals::abs), operands.getFirst());
  }

  public static Expr signum(CallBuilder call, List<Expr> operands) {
    return call.call("signum", StoredNumber.stored(call, interval(call, operands.getFirst())));
  }

  /// Spark lets the days wrap, in ANSI mode too.
  static Expr moveDate(CallBuilder call, String operator, Expr date, Expr days) {
    Expr start = StoredNumber.stored(call, call.to(Takes.DATE, 0, date));
    return call.retype(call.operate(operator, Mode.LEGACY, start, days(call, days)), Simple.DATE);
  }

  private static Expr days(CallBuilder call, Expr days) {
    if (days.type() == Simple.STRING && call.mode() == Mode.LEGACY) {
      Expr cast = call.cast(days, Simple.INT, Mode.TRY);
      Literal number = call.constant(cast);
      if (number != null) {
        if (number.value() == null) {
          throw call.error(
              "SECOND_FUNCTION_ARGUMENT_NOT_INTEGER", "The number of days must be an integer.");
        }
        return call.isFixed(cast) ? number : cast;
      }
      throw call.wrongInput(1, "INT", days);
    }
    if (Types.isNumeric(days.type())
        && (!Types.isInteger(days.type()) || days.type() == Simple.BIGINT)) {
      throw call.wrongInput(1, "INT", days);
    }
    return call.to(Takes.INT, 1, days);
  }

  public static Expr add(CallBuilder call, List<Expr> operands) {
    Expr first = operands.getFirst();
    Expr second = operands.getLast();
    Expr left = first.type() == Simple.VOID ? call.cast(first, addend(second)) : first;
    Expr right = second.type() == Simple.VOID ? call.cast(second, addend(first)) : second;
    if (Types.areLikeIntervals(left.type(), right.type())) {
      return combine(call, method(Intervals::add), left, right);
    }
    if (isStep(left, right)) {
      return step(call, left, right);
    }
    if (isStep(right, left)) {
      return step(call, right, left);
    }
    if (left.type() == Simple.DATE || right.type() == Simple.DATE) {
      Expr days = left.type() == Simple.DATE ? right : left;
      if (days.type() == Simple.STRING) {
        throw call.wrongInput(1, "INT", days);
      }
      return moveDate(call, "+", left.type() == Simple.DATE ? left : right, days);
    }
    throw mismatch(call, left, right);
  }

  public static Expr subtract(CallBuilder call, List<Expr> operands) {
    Expr first = operands.getFirst();
    Expr second = operands.getLast();
    Expr left = first.type() == Simple.VOID ? call.cast(first, second.type()) : first;
    Expr right = second.type() == Simple.VOID ? call.cast(second, first.type()) : second;
    if (Types.areLikeIntervals(left.type(), right.type())) {
      return combine(call, method(Intervals::subtract), left, right);
    }
    if (isStep(left, right)) {
      return step(call, left, negative(call, List.of(right)));
    }
    boolean hasTimestamp = Types.isTimestamp(left.type()) || Types.isTimestamp(right.type());
    boolean hasString = left.type() == Simple.STRING || right.type() == Simple.STRING;
    if (hasTimestamp || right.type() == Simple.DATE || (left.type() == Simple.DATE && hasString)) {
      return difference(call, left, right, hasTimestamp);
    }
    if (left.type() == Simple.DATE) {
      return moveDate(call, "-", left, right);
    }
    throw mismatch(call, left, right);
  }

  private static Expr difference(CallBuilder call, Expr end, Expr start, boolean hasTimestamp) {
    List<Expr> ends = List.of(end, start);
    for (int i = 0; i < ends.size(); i++) {
      DataType type = ends.get(i).type();
      boolean isPromoted = call.mode() != Mode.LEGACY || (i == 0 && !hasTimestamp);
      if (!Types.isDateOrTimestamp(type) && !(type == Simple.STRING && isPromoted)) {
        throw call.wrongInput(i, "a date or a timestamp", ends.get(i));
      }
    }
    if (!hasTimestamp) {
      return call.link(
          method(Timestamps::subtractDates), DAYS, CallRules.coerce(call, ends, Takes.DATE));
    }
    boolean isLocal = end.type() == Simple.TIMESTAMP_NTZ || start.type() == Simple.TIMESTAMP_NTZ;
    DataType type = isLocal ? Simple.TIMESTAMP_NTZ : Simple.TIMESTAMP;
    Implementation subtract = method(Timestamps::subtract);
    return call.link(subtract, DAY_TIME, call.cast(end, type), call.cast(start, type));
  }

  /// Whether Spark moves `start` by `interval`, or at least tries to.
  private static boolean isStep(Expr start, Expr interval) {
    return interval.type() instanceof Interval type
        && (!type.isYearMonth() || Types.isDateOrTimestamp(start.type()));
  }

  private static Expr step(CallBuilder call, Expr start, Expr interval) {
    boolean isDate = start.type() == Simple.DATE;
    if (((Interval) interval.type()).isYearMonth()) {
      Implementation add = isDate ? method(Dates::addMonths) : method(Timestamps::plusMonths);
      return call.link(add, start.type(), start, interval);
    }
    if (isDate && interval.type().equals(DAYS)) {
      return moveDate(
          call, "+", start, StoredNumber.of(call, interval).over(MICROS_PER_DAY).to(Simple.INT));
    }
    Expr time = call.to(Takes.ANY_TIMESTAMP, 0, start);
    Expr moved;
    if (DateFields.fixedOffset(call, time) != null
        && CallRules.constantOrNull(call, interval) instanceof Long micros
        && micros != Long.MIN_VALUE) {
      // A subtraction, since the constants in a chain of additions would be gathered.
      Mode mode = call.mode() == Mode.TRY ? Mode.TRY : Mode.ANSI;
      Literal back = new Literal(-micros, Simple.BIGINT);
      moved =
          call.retype(call.operate("-", mode, StoredNumber.stored(call, time), back), time.type());
    } else {
      moved = call.link(method(Timestamps::plusTime), time.type(), time, interval);
    }
    return start.type() == Simple.STRING ? call.cast(moved, Simple.STRING) : moved;
  }

  public static Expr multiply(CallBuilder call, List<Expr> operands) {
    int factor = operands.getFirst().type() instanceof Interval ? 1 : 0;
    Implementation multiply =
        method(Intervals::multiplyByLong)
            .or(method(Intervals::multiplyByDouble), method(Intervals::multiplyByDecimal));
    return scale(call, multiply, operands.get(1 - factor), operands.get(factor));
  }

  public static Expr divide(CallBuilder call, List<Expr> operands) {
    Implementation divide =
        method(Intervals::divideByLong)
            .or(method(Intervals::divideByDouble), method(Intervals::divideByDecimal));
    return scale(call, divide, operands.getFirst(), operands.getLast());
  }

  private static Expr scale(CallBuilder call, Implementation method, Expr interval, Expr number) {
    if (!(interval.type() instanceof Interval type)) {
      throw mismatch(call, interval, number);
    }
    return call.link(
        method,
        type.isYearMonth() ? YEAR_MONTH : DAY_TIME,
        interval,
        call.to(Takes.NUMBER, 1, number));
  }

  public static Expr quotient(CallBuilder call, List<Expr> operands) {
    Expr left = operands.getFirst();
    Expr right = operands.getLast();
    if (!Types.areLikeIntervals(left.type(), right.type())) {
      throw mismatch(call, left, right);
    }
    return call.call("div", StoredNumber.stored(call, left), StoredNumber.stored(call, right));
  }

  private static Expr unary(CallBuilder call, Implementation method, Expr value) {
    return call.link(method, value.type(), interval(call, value));
  }

  private static Expr combine(CallBuilder call, Implementation method, Expr left, Expr right) {
    Interval type = ((Interval) left.type()).union((Interval) right.type());
    return call.link(method, type, left, right);
  }

  private static Expr interval(CallBuilder call, Expr value) {
    if (!(value.type() instanceof Interval)) {
      throw call.wrongInput(0, "a number or an interval", value);
    }
    return value;
  }

  /// The type of a bare `NULL` that is added to `other`.
  private static DataType addend(Expr other) {
    return other.type() instanceof Interval ? other.type() : DAY_TIME;
  }

  private static SqlException mismatch(CallBuilder call, Expr left, Expr right) {
    boolean isSame = left.type().equals(right.type());
    return call.error(
        "DATATYPE_MISMATCH.BINARY_OP_" + (isSame ? "WRONG_TYPE" : "DIFF_TYPES"),
        "`%s` does not apply to %s and %s."
            .formatted(call.name(), left.type().sql(), right.type().sql()));
  }
}
