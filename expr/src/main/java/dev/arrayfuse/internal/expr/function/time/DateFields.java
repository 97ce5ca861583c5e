package dev.arrayfuse.internal.expr.function.time;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.ANY_TIMESTAMP;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.DATE;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_DAY;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_HOUR;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_MINUTE;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_SECOND;

import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.Interval.Unit;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The fields of dates, timestamps and intervals, by their own functions and by `extract`. Most
/// become integer arithmetic, and in a zone with a fixed offset so do those of timestamps.
public final class DateFields {
  private enum Part {
    YEAR("year y years yr yrs"),
    YEAR_OF_WEEK("yearofweek"),
    QUARTER("quarter qtr"),
    MONTH("month mon mons months"),
    WEEK("week w weeks"),
    DAY("day d days"),
    DAY_OF_WEEK("dayofweek dow"),
    ISO_DAY_OF_WEEK("dayofweek_iso dow_iso"),
    WEEKDAY(""),
    DAY_OF_YEAR("doy"),
    HOUR("hour h hours hr hrs"),
    MINUTE("minute m min mins minutes"),
    WHOLE_SECOND(""),
    SECOND("second s sec seconds secs");

    /// What `extract` calls it.
    private final String names;

    Part(String names) {
      this.names = names;
    }
  }

  private static final int DAYS_PER_ERA = 146_097;

  /// Enough eras of 400 years to make every date positive.
  private static final long ERAS_ADDED = 14_700;

  /// From March 1 of the year 0.
  private static final int DAYS_TO_EPOCH = 719_468;

  private DateFields() {}

  static void addTo(FunctionTable table) {
    Signature ofDate = Returns.INT.from(DATE);
    table.add("year", "date", ofDate, getting(Part.YEAR));
    table.add("quarter", "date", ofDate, getting(Part.QUARTER));
    table.add("month", "date", ofDate, getting(Part.MONTH));
    table.add("weekofyear", "date", ofDate, getting(Part.WEEK));
    table.add("day dayofmonth", "date", ofDate, getting(Part.DAY));
    table.add("dayofweek", "date", ofDate, getting(Part.DAY_OF_WEEK));
    table.add("weekday", "date", ofDate, getting(Part.WEEKDAY));
    table.add("dayofyear", "date", ofDate, getting(Part.DAY_OF_YEAR));
    Signature ofTime = Returns.INT.from(ANY_TIMESTAMP);
    table.add("hour", "timestamp", ofTime, getting(Part.HOUR)).inSpark("Hour");
    table.add("minute", "timestamp", ofTime, getting(Part.MINUTE)).inSpark("Minute");
    table.add("second", "timestamp", ofTime, getting(Part.WHOLE_SECOND)).inSpark("Second");
    Signature extract = Returns.INT.from(STRING.among("'YEAR'", "'DOY'", "'HOUR'"), ANY_TIMESTAMP);
    table.add("extract", "field FROM x", extract, DateFields::extract);
    table.add("date_part datepart", "'field', x", extract, DateFields::extract);
  }

  /// The day of a timestamp.
  public static Expr date(CallBuilder call, Expr value) {
    Long offset = fixedOffset(call, value);
    if (offset == null) {
      return call.link(method(Timestamps::day), Simple.DATE, value);
    }
    StoredNumber micros = StoredNumber.of(call, value);
    // The offset is added to what is less than a day, where it cannot overflow.
    StoredNumber days =
        offset == 0
            ? micros.floorOver(MICROS_PER_DAY)
            : micros
                .over(MICROS_PER_DAY)
                .plus(micros.remainder(MICROS_PER_DAY).plus(offset).floorOver(MICROS_PER_DAY));
    return call.retype(days.to(Simple.INT), Simple.DATE);
  }

  /// The microseconds that a timestamp's clocks are ahead of UTC, or null if that varies.
  static @Nullable Long fixedOffset(CallBuilder call, Expr timestamp) {
    ZoneId zone = Clocks.zoneOf(timestamp.type(), call.zone());
    return zone.getRules().isFixedOffset() ? Clocks.offset(0, zone) : null;
  }

  private static CallRule getting(Part part) {
    return (call, arguments) -> get(call, part, 0, arguments.getFirst());
  }

  private static Expr extract(CallBuilder call, List<Expr> arguments) {
    Literal field = call.constant(arguments.getFirst());
    if (field == null || (field.value() != null && field.type() != Simple.STRING)) {
      throw call.error("NON_FOLDABLE_ARGUMENT", "The field must be a constant string.");
    }
    if (field.value() == null) {
      return new Literal(null, Simple.DOUBLE);
    }
    String name = field.value().toString().toLowerCase(Locale.ROOT);
    Expr source = arguments.getLast();
    for (Part part : Part.values()) {
      if (!name.isEmpty() && List.of(part.names.split(" ", -1)).contains(name)) {
        if (!(source.type() instanceof Interval interval)) {
          return get(call, part, 1, source);
        }
        for (Unit unit : EnumSet.range(interval.start(), interval.end())) {
          if (unit.name().equals(part.name())) {
            return ofInterval(call, unit, StoredNumber.of(call, source));
          }
        }
      }
    }
    throw call.error(
        "INVALID_EXTRACT_FIELD",
        "A value of type "
            + source.type().sql()
            + " has no field "
            + Diagnostics.quote(name)
            + ".");
  }

  private static Expr ofInterval(CallBuilder call, Unit unit, StoredNumber value) {
    StoredNumber count = value.over(Intervals.size(unit));
    return switch (unit) {
      case YEAR, DAY -> count.to(Simple.INT);
      case MONTH -> value.remainder(12).to(Simple.TINYINT);
      case HOUR -> count.remainder(24).to(Simple.TINYINT);
      case MINUTE -> count.remainder(60).to(Simple.TINYINT);
      case SECOND -> seconds(call, value);
    };
  }

  private static Expr get(CallBuilder call, Part part, int index, Expr source) {
    if (part.compareTo(Part.HOUR) >= 0) {
      StoredNumber time = timeOfDay(call, call.to(Takes.ANY_TIMESTAMP, index, source));
      return switch (part) {
        case HOUR -> time.over(MICROS_PER_HOUR).to(Simple.INT);
        case MINUTE -> time.over(MICROS_PER_MINUTE).remainder(60).to(Simple.INT);
        case WHOLE_SECOND -> time.over(MICROS_PER_SECOND).remainder(60).to(Simple.INT);
        default -> seconds(call, time);
      };
    }
    Expr date = call.to(Takes.DATE, index, source);
    // Day 0 was a Thursday. Whole weeks make every date positive.
    StoredNumber sinceMonday = StoredNumber.of(call, date).plus(3 + 7L * Integer.MAX_VALUE);
    return switch (part) {
      case YEAR_OF_WEEK -> call.link(method(Dates::yearOfWeek), Simple.INT, date);
      case WEEK -> call.link(method(Dates::weekOfYear), Simple.INT, date);

      case WEEKDAY -> sinceMonday.remainder(7).to(Simple.INT);
      case ISO_DAY_OF_WEEK -> sinceMonday.remainder(7).plus(1).to(Simple.INT);
      case DAY_OF_WEEK -> sinceMonday.plus(1).remainder(7).plus(1).to(Simple.INT);
      default -> civil(part, StoredNumber.of(call, date)).to(Simple.INT);
    };
  }

  /// Neri and Schneider's Euclidean affine functions, on years that start in March so that the leap
  /// day comes last. It is exact for every `INT` of days.
  private static StoredNumber civil(Part part, StoredNumber days) {
    StoredNumber quarterDays =
        days.times(4).plus(4 * (DAYS_TO_EPOCH + ERAS_ADDED * DAYS_PER_ERA) + 3);
    StoredNumber century = quarterDays.over(DAYS_PER_ERA);
    StoredNumber inCentury = quarterDays.minus(century.times(DAYS_PER_ERA)).or(3);
    StoredNumber year = inCentury.times(2_939_745).shiftedRight(32);
    StoredNumber dayOfYear = inCentury.minus(year.times(1461)).shiftedRight(2);
    StoredNumber shiftedMonth = dayOfYear.times(2141).plus(197_913).shiftedRight(16);
    StoredNumber isBeforeMarch = dayOfYear.plus(512 - 306).shiftedRight(9);
    StoredNumber month = shiftedMonth.minus(isBeforeMarch.times(12));
    return switch (part) {
      case YEAR -> century.times(100).plus(year).plus(isBeforeMarch).plus(-400 * ERAS_ADDED);
      case QUARTER -> month.plus(2).times(11).shiftedRight(5);
      case MONTH -> month;
      case DAY_OF_YEAR -> {
        // A mask has all its bits set if it holds. A century's first year is a leap year if the
        // century is.
        StoredNumber isFirstYear = year.plus(-1).shiftedRight(Long.SIZE - 1);
        StoredNumber isLeap =
            year.plus(century.and(isFirstYear)).and(3).plus(-1).shiftedRight(Long.SIZE - 1);
        StoredNumber leapDay = isLeap.and(isBeforeMarch.plus(-1)).and(1);
        yield dayOfYear.plus(60).plus(leapDay).minus(isBeforeMarch.times(365));
      }
      default -> dayOfYear.minus(shiftedMonth.times(979).plus(-2919 - 32).shiftedRight(5));
    };
  }

  static StoredNumber timeOfDay(CallBuilder call, Expr timestamp) {
    Long offset = fixedOffset(call, timestamp);
    if (offset == null) {
      return new StoredNumber(
          call, call.link(method(Timestamps::timeOfDay), Simple.BIGINT, timestamp));
    }
    StoredNumber micros = StoredNumber.of(call, timestamp);
    return (offset == 0 ? micros : micros.remainder(MICROS_PER_DAY).plus(offset))
        .modulo(MICROS_PER_DAY);
  }

  private static Expr seconds(CallBuilder call, StoredNumber micros) {
    return call.link(method(Timestamps::seconds), new Decimal(8, 6), micros.expr());
  }
}
