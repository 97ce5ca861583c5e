package dev.arrayfuse.internal.io.column;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.MisfitException;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.io.Bytes;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;

/// Dates, times, timestamps, durations and intervals as ISO 8601 text, and back.
public final class Temporals {
  public static final long MILLIS_PER_DAY = 86_400_000;
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private Temporals() {}

  /// How many ticks of a time, a timestamp or a duration make a second. For a date, make a day.
  public static long ticks(ArrowType type) {
    return switch (type) {
      case ArrowType.Time time -> perSecond(time.getUnit());
      case ArrowType.Timestamp timestamp -> perSecond(timestamp.getUnit());
      case ArrowType.Duration duration -> perSecond(duration.getUnit());
      case ArrowType.Date date ->
          switch (date.getUnit()) {
            case DAY -> 1;
            case MILLISECOND -> MILLIS_PER_DAY;
          };
      default -> 1;
    };
  }

  private static long perSecond(TimeUnit unit) {
    return switch (unit) {
      case SECOND -> 1;
      case MILLISECOND -> 1_000;
      case MICROSECOND -> 1_000_000;
      case NANOSECOND -> NANOS_PER_SECOND;
    };
  }

  /// The same moment in another unit, exactly.
  public static long rescale(long value, long fromTicks, long toTicks) {
    if (toTicks >= fromTicks) {
      long factor = toTicks / fromTicks;
      if (Math.multiplyHigh(value, factor) != (value * factor) >> 63) {
        throw new MisfitException("it is out of range");
      }
      return value * factor;
    }
    if (value % (fromTicks / toTicks) != 0) {
      throw new MisfitException("it would be rounded");
    }
    return value / (fromTicks / toTicks);
  }

  /// A timestamp with a time zone is shown in UTC. A value past the calendar's end, or a time that
  /// is not in a day, is shown as its number.
  static String format(Column column, int row) {
    if (column.kind() == Kind.INTERVAL) {
      return formatInterval(column.bytes(row));
    }
    long value = column.integer(row);
    long ticks = ticks(column.type());
    long whole = Math.floorDiv(value, ticks);
    int nanos = (int) (Math.floorMod(value, ticks) * (NANOS_PER_SECOND / ticks));
    try {
      return switch (column.type()) {
        case ArrowType.Date _ -> LocalDate.ofEpochDay(whole).toString();
        case ArrowType.Time _ ->
            DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofSecondOfDay(whole).withNano(nanos));
        case ArrowType.Timestamp timestamp ->
            DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                    LocalDateTime.ofEpochSecond(whole, nanos, ZoneOffset.UTC))
                + (Shape.hasZone(timestamp) ? "Z" : "");
        default -> Duration.ofSeconds(whole, nanos).toString();
      };
    } catch (DateTimeException _) {
      return Long.toString(value);
    }
  }

  private static String formatInterval(byte[] bytes) {
    int first = Bytes.intAt(bytes, 0);
    return switch (bytes.length) {
      case 4 -> Period.ofMonths(first).normalized().toString();
      case 8 -> join(Period.ofDays(first), Duration.ofMillis(Bytes.intAt(bytes, 4)));
      default ->
          join(
              Period.of(0, first, Bytes.intAt(bytes, 4)), Duration.ofNanos(Bytes.longAt(bytes, 8)));
    };
  }

  private static String join(Period period, Duration time) {
    return period + time.toString().substring(1);
  }

  static void parse(String text, ColumnBuilder to) {
    try {
      switch (to.type()) {
        case ArrowType.Date _ ->
            to.addBits(fit(DateTimeText.date(text).toEpochDay() * ticks(to.type()), to));
        case ArrowType.Time _ -> add(Duration.ofNanos(LocalTime.parse(text).toNanoOfDay()), to);
        case ArrowType.Timestamp timestamp -> {
          Instant instant = parseInstant(text, timestamp);
          add(Duration.ofSeconds(instant.getEpochSecond(), instant.getNano()), to);
        }
        case ArrowType.Duration _ -> add(Duration.parse(text), to);
        default -> parseInterval(text, to);
      }
    } catch (DateTimeException _) {
      throw new MisfitException("it is not valid ISO 8601 text");
    } catch (ArithmeticException _) {
      throw new MisfitException("it is out of range");
    }
  }

  /// Text with no zone is in the column's. As in Spark, microseconds drop any finer digits.
  private static Instant parseInstant(String text, ArrowType.Timestamp type) {
    ZoneId own = Shape.hasZone(type) ? ZoneId.of(type.getTimezone()) : ZoneOffset.UTC;
    DateTimeText parsed = DateTimeText.parse(text, own);
    if (!Shape.hasZone(type) && parsed.zone() != null) {
      throw new MisfitException("its time zone would be lost");
    }
    Instant instant =
        parsed.local().atZone(Objects.requireNonNullElse(parsed.zone(), own)).toInstant();
    return type.getUnit() == TimeUnit.MICROSECOND
        ? instant.truncatedTo(ChronoUnit.MICROS)
        : instant;
  }

  /// Adds a timestamp that is given as seconds since 1970.
  public static void addEpochSecond(BigInteger second, ColumnBuilder to) {
    if (second.bitLength() >= Long.SIZE) {
      throw new MisfitException("it is out of range");
    }
    to.addBits(rescale(second.longValue(), 1, ticks(to.type())));
  }

  private static void add(Duration sinceZero, ColumnBuilder to) {
    long ticks = ticks(to.type());
    long fraction = rescale(sinceZero.toNanosPart(), NANOS_PER_SECOND, ticks);
    // Borrowing a second keeps the least value of a unit from overflowing on the way.
    long borrow = sinceZero.isNegative() ? 1 : 0;
    to.addBits(
        Math.addExact(
            Math.multiplyExact(sinceZero.toSeconds() + borrow, ticks), fraction - borrow * ticks));
  }

  private static void parseInterval(String text, ColumnBuilder to) {
    int split = text.indexOf('T') < 0 ? text.length() : text.indexOf('T');
    Period period = text.startsWith("PT") ? Period.ZERO : Period.parse(text.substring(0, split));
    long nanos = split == text.length() ? 0 : Duration.parse("P" + text.substring(split)).toNanos();
    int months = Math.toIntExact(period.toTotalMonths());
    int days = (int) period.get(ChronoUnit.DAYS);
    Bytes value = new Bytes();
    if (to.width() == 16) {
      value.writeInt(months);
      value.writeInt(days);
      value.writeLong(nanos);
    } else if (to.width() == 8 && months == 0) {
      value.writeInt(days);
      value.writeInt(Math.toIntExact(rescale(nanos, NANOS_PER_SECOND, 1_000)));
    } else if (to.width() == 4 && days == 0 && nanos == 0) {
      value.writeInt(months);
    } else {
      throw new MisfitException("it has parts that this kind of interval lacks");
    }
    to.addBytes(value.array(), 0, value.size());
  }

  static long fit(long value, ColumnBuilder to) {
    if (to.width() == 4 && value != (int) value) {
      throw new MisfitException("it is out of range");
    }
    return value;
  }

  /// Spark's `TIMESTAMP`, in a session with that zone.
  public static ArrowType timestampIn(ZoneId zone) {
    return new ArrowType.Timestamp(
        TimeUnit.MICROSECOND,
        zone.normalized().equals(ZoneOffset.UTC) ? "UTC" : zone.normalized().getId());
  }
}
