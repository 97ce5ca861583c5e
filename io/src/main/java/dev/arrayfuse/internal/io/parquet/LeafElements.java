package dev.arrayfuse.internal.io.parquet;

import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Temporals;
import java.math.BigInteger;
import java.util.Locale;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/// The Parquet type that each Arrow type is written as, with old annotations beside the new ones.
public final class LeafElements {
  private LeafElements() {}

  public static boolean isSupported(Field field) {
    return switch (Fields.type(field)) {
      case ArrowType.Union _ -> false;
      case ArrowType.Struct _ -> !field.getChildren().isEmpty();
      case ArrowType.Interval interval -> interval.getUnit() == IntervalUnit.YEAR_MONTH;
      case ArrowType.Decimal d ->
          d.getScale() >= 0
              && d.getScale() <= d.getPrecision()
              && d.getPrecision() <= (d.getBitWidth() == 256 ? 76 : 38);
      case ArrowType.FixedSizeBinary binary -> binary.getByteWidth() > 0;
      default -> true;
    };
  }

  /// Parquet has no seconds, and its dates are days.
  public static long storedTicks(ArrowType type) {
    return switch (type) {
      case ArrowType.Date _ -> 1;
      case ArrowType.Time _, ArrowType.Timestamp _ -> Math.max(1_000, Temporals.ticks(type));
      default -> Temporals.ticks(type);
    };
  }

  /// Sets the element's type to that of a supported field that is not nested.
  public static SchemaElement typed(SchemaElement element, Field field) {
    return switch (Fields.type(field)) {
      case ArrowType.Null _ ->
          element.setType(Type.INT32).setLogicalType(LogicalType.UNKNOWN(new NullType()));
      case ArrowType.Bool _ -> element.setType(Type.BOOLEAN);
      case ArrowType.Int integer -> integer(element, integer);
      case ArrowType.FloatingPoint real ->
          switch (real.getPrecision()) {
            case HALF -> fixed(element, 2).setLogicalType(LogicalType.FLOAT16(new Float16Type()));
            case SINGLE -> element.setType(Type.FLOAT);
            case DOUBLE -> element.setType(Type.DOUBLE);
          };
      case ArrowType.Decimal decimal ->
          decimal(element, decimal.getPrecision(), decimal.getScale());
      case ArrowType.FixedSizeBinary binary -> fixed(element, binary.getByteWidth());
      case ArrowType.Date _ ->
          element
              .setType(Type.INT32)
              .setConverted_type(ConvertedType.DATE)
              .setLogicalType(LogicalType.DATE(new DateType()));
      case ArrowType.Time time ->
          element
              .setType(time.getBitWidth() == 32 ? Type.INT32 : Type.INT64)
              .setLogicalType(LogicalType.TIME(new TimeType(false, unit(time))));
      case ArrowType.Timestamp timestamp -> timestamp(element, timestamp);
      case ArrowType.Duration _ -> element.setType(Type.INT64);
      case ArrowType.Interval _ -> element.setType(Type.INT32);
      default ->
          Kind.of(field) == Kind.STRING
              ? element
                  .setType(Type.BYTE_ARRAY)
                  .setConverted_type(ConvertedType.UTF8)
                  .setLogicalType(LogicalType.STRING(new StringType()))
              : element.setType(Type.BYTE_ARRAY);
    };
  }

  private static SchemaElement fixed(SchemaElement element, int width) {
    return element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(width);
  }

  private static SchemaElement integer(SchemaElement element, ArrowType.Int type) {
    int bits = type.getBitWidth();
    element.setType(bits == 64 ? Type.INT64 : Type.INT32);
    if (bits >= 32 && type.getIsSigned()) {
      return element;
    }
    String converted = String.format(Locale.ROOT, "%sINT_%d", type.getIsSigned() ? "" : "U", bits);
    return element
        .setConverted_type(ConvertedType.valueOf(converted))
        .setLogicalType(LogicalType.INTEGER(new IntType((byte) bits, type.getIsSigned())));
  }

  private static SchemaElement decimal(SchemaElement element, int precision, int scale) {
    SchemaElement stored =
        precision <= 18
            ? element.setType(precision <= 9 ? Type.INT32 : Type.INT64)
            : fixed(element, BigInteger.TEN.pow(precision).bitLength() / 8 + 1);
    return stored
        .setConverted_type(ConvertedType.DECIMAL)
        .setPrecision(precision)
        .setScale(scale)
        .setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, precision)));
  }

  private static SchemaElement timestamp(SchemaElement element, ArrowType.Timestamp type) {
    TimeUnit unit = unit(type);
    boolean isInstant = Shape.hasZone(type);
    if (isInstant && !unit.isSetNANOS()) {
      element.setConverted_type(
          unit.isSetMILLIS() ? ConvertedType.TIMESTAMP_MILLIS : ConvertedType.TIMESTAMP_MICROS);
    }
    return element
        .setType(Type.INT64)
        .setLogicalType(LogicalType.TIMESTAMP(new TimestampType(isInstant, unit)));
  }

  private static TimeUnit unit(ArrowType type) {
    long ticks = storedTicks(type);
    if (ticks == 1_000) {
      return TimeUnit.MILLIS(new MilliSeconds());
    }
    return ticks == 1_000_000
        ? TimeUnit.MICROS(new MicroSeconds())
        : TimeUnit.NANOS(new NanoSeconds());
  }
}
