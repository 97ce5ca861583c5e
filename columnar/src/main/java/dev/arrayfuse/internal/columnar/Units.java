package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.util.function.IntPredicate;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;

/// Brings values of a fixed width into the form that Spark's type for them has: wider numbers, days
/// and microseconds. As in Spark, what is finer than the unit is rounded down.
final class Units {
  private static final long MILLIS_PER_DAY = 86_400_000;
  private static final long MICROS_PER_DAY = 1000 * MILLIS_PER_DAY;

  private final Shape shape;
  private final long source;
  private final int count;
  private final IntPredicate isLive;
  private final Workspace workspace;

  /// @param isLive false for a position that holds garbage
  Units(Shape shape, long source, int count, IntPredicate isLive, Workspace workspace) {
    this.shape = shape;
    this.source = source;
    this.count = count;
    this.isLive = isLive;
    this.workspace = workspace;
  }

  /// The source itself, if it has that form already.
  long converted() {
    return switch (shape.type()) {
      case ArrowType.FloatingPoint _ when shape.width() == 2 -> halfFloats();
      case ArrowType.Int integer when !integer.getIsSigned() -> unsigned();
      case ArrowType.Date _ when shape.width() == 8 -> days();
      case ArrowType.Timestamp timestamp -> micros(timestamp.getUnit());
      case ArrowType.Duration duration -> micros(duration.getUnit());
      case ArrowType.Interval interval when interval.getUnit() != IntervalUnit.YEAR_MONTH ->
          dayTimes(interval.getUnit());
      default -> source;
    };
  }

  private long halfFloats() {
    long target = workspace.scratch(4L * count);
    for (long i = 0; i < count; i++) {
      Native.putFloat(target + 4 * i, Float.float16ToFloat(Native.getShort(source + 2 * i)));
    }
    return target;
  }

  private long unsigned() {
    int width = shape.width();
    long target = workspace.scratch(2L * width * count);
    long mask = Bits.lowMask(8 * width);
    for (long i = 0; i < count; i++) {
      Column.putInteger(target, 2 * width, i, Column.integer(source, width, i) & mask);
    }
    return target;
  }

  private long days() {
    long target = workspace.scratch(4L * count);
    for (int i = 0; i < count; i++) {
      long millis = Native.getLong(source + 8L * i);
      long days = Math.floorDiv(millis, MILLIS_PER_DAY);
      if (days != (int) days && isLive.test(i)) {
        throw outOfRange(millis + " milliseconds");
      }
      Native.putInt(target + 4L * i, (int) days);
    }
    return target;
  }

  private long micros(TimeUnit unit) {
    return switch (unit) {
      case SECOND -> multiplied(1_000_000, "seconds");
      case MILLISECOND -> multiplied(1000, "milliseconds");
      case MICROSECOND -> source;
      case NANOSECOND -> {
        long target = workspace.scratch(8L * count);
        for (long i = 0; i < count; i++) {
          Native.putLong(target + 8 * i, Math.floorDiv(Native.getLong(source + 8 * i), 1000L));
        }
        yield target;
      }
    };
  }

  private long multiplied(long factor, String unit) {
    long target = workspace.scratch(8L * count);
    long limit = Long.MAX_VALUE / factor;
    for (int i = 0; i < count; i++) {
      long value = Native.getLong(source + 8L * i);
      if ((value > limit || value < -limit) && isLive.test(i)) {
        throw outOfRange(value + " " + unit);
      }
      Native.putLong(target + 8L * i, value * factor);
    }
    return target;
  }

  /// Days and milliseconds; or months, which must be none, days and nanoseconds.
  private long dayTimes(IntervalUnit unit) {
    boolean hasMonths = unit == IntervalUnit.MONTH_DAY_NANO;
    long target = workspace.scratch(8L * count);
    for (int i = 0; i < count; i++) {
      long at = source + (long) i * shape.width();
      int months = hasMonths ? Native.getInt(at) : 0;
      int days = Native.getInt(hasMonths ? at + 4 : at);
      long micros =
          hasMonths ? Math.floorDiv(Native.getLong(at + 8), 1000L) : 1000L * Native.getInt(at + 4);
      long product = days * MICROS_PER_DAY;
      long sum = product + micros;
      long carry = Long.compareUnsigned(sum, product) < 0 ? 1 : 0;
      boolean fits = Math.multiplyHigh(days, MICROS_PER_DAY) + (micros >> 63) + carry == sum >> 63;
      if ((months != 0 || !fits) && isLive.test(i)) {
        throw outOfRange(months != 0 ? months + " months" : days + " days");
      }
      Native.putLong(target + 8L * i, sum);
    }
    return target;
  }

  private ColumnException outOfRange(String value) {
    String type =
        switch (shape.type()) {
          case ArrowType.Date _ -> "DATE";
          case ArrowType.Timestamp time -> Shape.hasZone(time) ? "TIMESTAMP" : "TIMESTAMP_NTZ";
          default -> "INTERVAL DAY TO SECOND";
        };
    return ArrowErrors.outOfRange(shape, value, type);
  }
}
