package dev.arrayfuse.internal.expr.function.cast;

import static dev.arrayfuse.internal.expr.function.table.Conditions.CAST_INVALID_INPUT;
import static dev.arrayfuse.internal.expr.function.table.Conditions.CAST_OVERFLOW;
import static dev.arrayfuse.internal.expr.function.time.Clocks.MICROS_PER_SECOND;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.Interval.Unit;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.number.Decimals;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.Site;
import dev.arrayfuse.internal.expr.function.time.Clocks;
import dev.arrayfuse.internal.expr.function.time.DateFields;
import dev.arrayfuse.internal.expr.function.time.DateReader;
import dev.arrayfuse.internal.expr.function.time.Intervals;
import dev.arrayfuse.internal.expr.function.time.Present;
import dev.arrayfuse.internal.expr.function.time.Timestamps;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// The casts to and from dates, timestamps and intervals. [Casts] sends them here, also from inside
/// arrays, maps and structs.
public final class TemporalCasts {
  private static final DateTimeFormatter TIMESTAMP_TEXT =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern(" HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
          .toFormatter(Locale.ROOT);

  private TemporalCasts() {}

  /// What stands for a cast, if anything does: the value of a constant such as `'today'`, or a
  /// timestamp's day as arithmetic.
  public static @Nullable Expr rewrite(
      CallBuilder call, Expr value, DataType type, Present present) {
    if (type == Simple.DATE && Types.isTimestamp(value.type())) {
      return DateFields.date(call, value);
    }
    return Types.isDateOrTimestamp(type)
            && value.type() == Simple.STRING
            && CallRules.constantOrNull(call, value) instanceof Text text
        ? present.constant(text, type)
        : null;
  }

  /// Casts one value.
  ///
  /// @param site has the source type as its one parameter; the types differ, and neither is nested
  /// @return a boxed value, a `Text` for a `STRING`
  static @Nullable Object cast(Site site, Object value, Outcome outcome) {
    DataType from = site.parameters().getFirst();
    if (value instanceof Text text) {
      return fromString(site, text, outcome);
    }
    if (site.result() == Simple.STRING) {
      return Text.of(text(((Number) value).longValue(), from, site.zone()));
    }
    if (from instanceof Interval interval) {
      return fromInterval(site, ((Number) value).longValue(), interval, outcome);
    }
    if (site.result() instanceof Interval interval) {
      return toInterval(site, (Number) value, interval, outcome);
    }
    if (from == Simple.DATE) {
      return fromDate(site, (Integer) value, outcome);
    }
    return Types.isTimestamp(from)
        ? fromTimestamp(site, (Long) value, outcome)
        : toTimestamp(site, value, outcome);
  }

  private static String text(long value, DataType type, ZoneId zone) {
    if (type instanceof Interval interval) {
      return IntervalTexts.format(value, interval);
    }
    return type == Simple.DATE
        ? LocalDate.ofEpochDay(value).toString()
        : TIMESTAMP_TEXT.format(Clocks.local(value, Clocks.zoneOf(type, zone)));
  }

  private static @Nullable Object fromString(Site site, Text text, Outcome outcome) {
    if (site.result() instanceof Interval interval) {
      return IntervalTexts.parse(text.toString(), interval, outcome);
    }
    return Types.box(
        read(site, text, outcome), site.result() == Simple.DATE ? Simple.INT : Simple.BIGINT);
  }

  /// A date or a timestamp.
  static long read(Site site, TextView text, Outcome outcome) {
    if (DateReader.read(text, site.result(), site.zone()) instanceof Number value) {
      return value.longValue();
    }
    malformed(site, text, outcome);
    return 0;
  }

  /// Legacy mode allows a cast to a number, which is always null.
  private static @Nullable Long fromDate(Site site, int days, Outcome outcome) {
    if (!Types.isTimestamp(site.result())) {
      outcome.setNull();
      return null;
    }
    return Clocks.startOfDay(days, Clocks.zoneOf(site.result(), site.zone()), outcome);
  }

  private static Object fromTimestamp(Site site, long micros, Outcome outcome) {
    DataType to = site.result();
    ZoneId zone = Clocks.zoneOf(site.parameters().getFirst(), site.zone());
    double seconds = (double) micros / MICROS_PER_SECOND;
    return switch (to) {
      case Simple.DATE -> Clocks.day(micros, zone);
      case Simple.TIMESTAMP, Simple.TIMESTAMP_NTZ ->
          Timestamps.sameClock(micros, zone, Clocks.zoneOf(to, site.zone()), outcome);
      case Simple.BOOLEAN -> micros != 0;
      case Simple.FLOAT -> (float) seconds;
      case Simple.DOUBLE -> seconds;
      case Decimal _ -> Decimals.fit(site, BigDecimal.valueOf(seconds), outcome);
      default -> {
        long whole = Math.floorDiv(micros, MICROS_PER_SECOND);
        if (!Types.fits(whole, to)) {
          overflow(site, text(micros, Simple.TIMESTAMP, zone), outcome);
        }
        yield Types.box(whole, to);
      }
    };
  }

  /// A number counts seconds.
  private static long toTimestamp(Site site, Object value, Outcome outcome) {
    return switch (value) {
      case Boolean truth -> truth ? 1 : 0;
      case BigDecimal seconds -> seconds.movePointRight(6).longValue();
      case Float _, Double _ -> {
        double seconds = ((Number) value).doubleValue();
        double micros = seconds * MICROS_PER_SECOND;
        if (!Double.isFinite(seconds)) {
          malformed(site, value, outcome);
        } else if (site.isStrict() && Math.abs(micros) > 0x1p63) {
          overflow(site, value, outcome);
        }
        yield (long) micros;
      }
      default -> TimeUnit.SECONDS.toMicros(((Number) value).longValue());
    };
  }

  /// A number counts the interval's last unit. An overflow is an error in every mode.
  private static Object fromInterval(Site site, long value, Interval from, Outcome outcome) {
    Site strict = strict(site);
    if (site.result() instanceof Interval to) {
      long excess = to.end() == Unit.SECOND ? 0 : value % Intervals.size(to.end());
      return Types.box(value - excess, Intervals.storage(to));
    }
    long count = value / Intervals.size(from.end());
    if (site.result() instanceof Decimal) {
      BigDecimal exact =
          from.end() == Unit.SECOND ? BigDecimal.valueOf(value, 6) : BigDecimal.valueOf(count);
      return Decimals.fit(strict, exact, outcome);
    }
    if (!Types.fits(count, site.result())) {
      overflow(strict, IntervalTexts.format(value, from), outcome);
    }
    return Types.box(count, site.result());
  }

  private static Number toInterval(Site site, Number count, Interval to, Outcome outcome) {
    BigDecimal exact =
        count instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(count.longValue());
    BigDecimal stored =
        exact
            .multiply(BigDecimal.valueOf(Intervals.size(to.end())))
            .setScale(0, RoundingMode.HALF_UP);
    if (!Decimals.fits(stored, Intervals.storage(to))) {
      overflow(strict(site), count, outcome);
    }
    return Types.box(stored.longValue(), Intervals.storage(to));
  }

  private static Site strict(Site site) {
    return site.isStrict()
        ? site
        : new Site(site.parameters(), site.result(), Mode.ANSI, site.zone());
  }

  private static void malformed(Site site, Object value, Outcome outcome) {
    site.failOrNull(
        outcome,
        CAST_INVALID_INPUT,
        "The value '%s' is not a %s. Use try_cast to get NULL instead.",
        value,
        site.result().sql());
  }

  private static void overflow(Site site, Object value, Outcome outcome) {
    site.failOrNull(
        outcome,
        CAST_OVERFLOW,
        "The value %s overflows %s. Use try_cast to get NULL instead.",
        value,
        site.result().sql());
  }
}
