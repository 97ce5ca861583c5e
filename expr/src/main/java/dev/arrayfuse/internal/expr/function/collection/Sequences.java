package dev.arrayfuse.internal.expr.function.collection;

import static dev.arrayfuse.internal.expr.function.table.Conditions.ARITHMETIC_OVERFLOW;
import static dev.arrayfuse.internal.expr.function.table.Conditions.ILLEGAL_SEQUENCE;
import static dev.arrayfuse.internal.expr.function.table.Conditions.SEQUENCE_SIZE_LIMIT;
import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_DAY;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Site;
import dev.arrayfuse.internal.expr.function.time.Clocks;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;

/// `sequence`.
final class Sequences {

  /// Computes its elements, so that a long one takes no memory.
  private static final class Computed extends AbstractList<Object> implements RandomAccess {
    private final int size;
    private final IntFunction<Object> element;

    Computed(int size, IntFunction<Object> element) {
      this.size = size;
      this.element = element;
    }

    @Override
    public Object get(int index) {
      return element.apply(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
      return size;
    }
  }

  /// Months and days are those of the calendar, and each element is measured from the start.
  private record Step(long months, long days, long micros) {
    /// Takes a month at its shortest, so that a length is never underestimated by much.
    long roughMicros() {
      return months == 0
          ? days * MICROS_PER_DAY + micros
          : Math.clamp(
                  months * 28, -Long.MAX_VALUE / MICROS_PER_DAY, Long.MAX_VALUE / MICROS_PER_DAY)
              * MICROS_PER_DAY;
    }

    ZonedDateTime after(ZonedDateTime start, int count) {
      return start
          .plusMonths(months * count)
          .plusDays(days * count)
          .plus(micros * count, ChronoUnit.MICROS);
    }
  }

  private Sequences() {}

  static Expr build(CallBuilder call, List<Expr> arguments) {
    boolean hasInterval = arguments.size() == 3 && arguments.getLast().type() instanceof Interval;
    List<Expr> bounds = hasInterval ? arguments.subList(0, 2) : arguments;
    DataType type = call.widest(bounds);
    if (type == null
        || !(Types.isInteger(type)
            ? !hasInterval
            : Types.isDateOrTimestamp(type) && bounds.size() == 2)) {
      throw call.error(
          "DATATYPE_MISMATCH.SEQUENCE_WRONG_INPUT_TYPES",
          "`sequence` takes integers, or two dates or timestamps and an interval.");
    }
    List<Expr> values = new ArrayList<>(arguments);
    for (int i = 0; i < bounds.size(); i++) {
      values.set(i, call.cast(bounds.get(i), type));
    }
    Implementation function =
        Types.isInteger(type)
            ? method(Sequences::integers).or(method(Sequences::integersBy))
            : method(Sequences::times).or(method(Sequences::timesBy));
    return call.link(function.lowersTo(Intrinsic.GUARDED), new Array(type), values);
  }

  static List<?> integers(Site site, long start, long stop, Outcome outcome) {
    return integersBy(site, start, stop, start <= stop ? 1 : -1, outcome);
  }

  static List<?> integersBy(Site site, long start, long stop, long step, Outcome outcome) {
    DataType type = site.parameters().getFirst();
    DataType stored =
        type == Simple.DATE ? Simple.INT : Types.isTimestamp(type) ? Simple.BIGINT : type;
    return new Computed(
        length(start, stop, step, outcome), i -> Types.box(start + step * i, stored));
  }

  static List<?> times(Site site, long start, long stop, Outcome outcome) {
    return stepping(site, start, stop, new Step(0, start <= stop ? 1 : -1, 0), outcome);
  }

  static List<?> timesBy(Site site, long start, long stop, long interval, Outcome outcome) {
    boolean isOfMonths = ((Interval) site.parameters().getLast()).isYearMonth();
    Step step =
        isOfMonths
            ? new Step(interval, 0, 0)
            : new Step(0, interval / MICROS_PER_DAY, interval % MICROS_PER_DAY);
    return stepping(site, start, stop, step, outcome);
  }

  private static List<?> stepping(Site site, long start, long stop, Step step, Outcome outcome) {
    DataType type = site.parameters().getFirst();
    boolean isDate = type == Simple.DATE;
    if (isDate && step.months() == 0 && step.days() == 0) {
      outcome.fail(ILLEGAL_SEQUENCE, "A sequence of dates needs a step of at least a day.");
      return List.of();
    }
    if (step.months() == 0 && (isDate ? step.micros() : step.days()) == 0) {
      return integersBy(site, start, stop, isDate ? step.days() : step.micros(), outcome);
    }
    if (isDate && Math.max(Math.abs(start), Math.abs(stop)) >= Long.MAX_VALUE / MICROS_PER_DAY) {
      outcome.fail(ARITHMETIC_OVERFLOW, "The date is outside the range of TIMESTAMP.");
      return List.of();
    }
    ZoneId zone = Clocks.zoneOf(type, site.zone());
    ZonedDateTime first = time(start, isDate, zone);
    ZonedDateTime last = time(stop, isDate, zone);
    int estimate = length(Clocks.micros(first), Clocks.micros(last), step.roughMicros(), outcome);
    // Going down, Spark overshoots by a microsecond.
    int size = count(first, step.roughMicros() > 0 ? last : last.minusNanos(1000), step, estimate);
    return isDate
        ? new Computed(size, i -> (int) step.after(first, i).toLocalDate().toEpochDay())
        : new Computed(size, i -> Clocks.micros(step.after(first, i)));
  }

  /// Searches for the first element past `last`. A change of clocks can add one to the estimate.
  private static int count(ZonedDateTime first, ZonedDateTime last, Step step, int estimate) {
    int low = 0;
    int high = estimate == 0 ? 0 : estimate + 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      ZonedDateTime element = step.after(first, middle);
      if (step.roughMicros() > 0 ? element.isAfter(last) : element.isBefore(last)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /// Zero if the call fails.
  private static int length(long start, long stop, long step, Outcome outcome) {
    if (start == stop) {
      return 1;
    }
    if (Long.signum(step) != (start < stop ? 1 : -1)) {
      outcome.fail(
          ILLEGAL_SEQUENCE,
          "The step of the sequence does not lead from its start, %s, to its stop, %s.",
          start,
          stop);
      return 0;
    }
    long steps =
        step > 0
            ? Long.divideUnsigned(stop - start, step)
            : Long.divideUnsigned(start - stop, -step);
    long length = steps < 0 || steps == Long.MAX_VALUE ? Long.MAX_VALUE : steps + 1;
    return Splices.isTooLong(length, SEQUENCE_SIZE_LIMIT, outcome) ? 0 : (int) length;
  }

  private static ZonedDateTime time(long value, boolean isDate, ZoneId zone) {
    return isDate
        ? LocalDate.ofEpochDay(value).atStartOfDay(zone)
        : Clocks.instant(value).atZone(zone);
  }
}
