package dev.arrayfuse.internal.io.parquet;

import static dev.arrayfuse.internal.io.CorruptException.require;
import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.io.CorruptException;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Temporals;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// How a column of a file is stored, and the Arrow type that it is read as.
///
/// @param width the bytes of a plain value, or 0 if that varies or is one bit
/// @param storedTicks see [Temporals#ticks]
/// @param calendar null unless its dates or timestamps need rebasing
public record LeafType(
    Type physical,
    int width,
    long storedTicks,
    ArrowType arrow,
    @Nullable HybridCalendar calendar) {
  private static final String UTC = "UTC";

  /// @param original the field that the writer had, if the file keeps it
  static LeafType of(SchemaElement element, @Nullable Field original) throws CorruptException {
    Type physical = requireNonNull(element.getType());
    int width = width(element);
    require(width >= 0 && width < 1 << 28, "a column's length is wrong");
    ArrowType stored =
        element.getLogicalType() != null ? ofLogical(element.getLogicalType(), width) : null;
    if (stored == null && element.isSetConverted_type()) {
      stored = ofConverted(element);
    }
    if (stored == null || physical == Type.INT96) {
      stored = ofPhysical(physical, width);
    }
    require(canHold(physical, stored), "a column's logical and physical types do not go together");
    ArrowType arrow = original == null ? stored : restore(stored, original, physical);
    return new LeafType(physical, width, Temporals.ticks(stored), arrow, null);
  }

  /// The same bits under another type.
  LeafType as(ArrowType other) {
    return new LeafType(physical, width, storedTicks, other, calendar);
  }

  LeafType in(HybridCalendar hybrid) {
    return new LeafType(physical, width, storedTicks, arrow, hybrid);
  }

  /// A date or a timestamp, in Arrow's unit, as it is in the proleptic Gregorian calendar.
  public long rebased(long value) {
    if (calendar == null) {
      return value;
    }
    long ticks = Temporals.ticks(arrow);
    return arrow instanceof ArrowType.Date
        ? HybridCalendar.rebaseDays(value / ticks) * ticks
        : calendar.rebaseTimestamp(value, ticks);
  }

  public static int width(SchemaElement element) {
    return switch (requireNonNull(element.getType())) {
      case BOOLEAN, BYTE_ARRAY -> 0;
      case INT32, FLOAT -> 4;
      case INT64, DOUBLE -> 8;
      case INT96 -> 12;
      case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
    };
  }

  private static ArrowType ofPhysical(Type physical, int width) {
    return switch (physical) {
      case BOOLEAN -> ArrowType.Bool.INSTANCE;
      case INT32, INT64 -> new ArrowType.Int(8 * width, true);
      // As in Spark. Nanoseconds would not reach years such as 0001 and 9999.
      case INT96 -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, UTC);
      case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
      case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
      case BYTE_ARRAY -> ArrowType.Binary.INSTANCE;
      case FIXED_LEN_BYTE_ARRAY -> new ArrowType.FixedSizeBinary(width);
    };
  }

  private static @Nullable ArrowType ofLogical(LogicalType logical, int width) {
    return switch (logical.getSetField()) {
      case STRING, ENUM, JSON -> ArrowType.Utf8.INSTANCE;
      case DECIMAL -> decimal(logical.getDECIMAL().getPrecision(), logical.getDECIMAL().getScale());
      case DATE -> new ArrowType.Date(DateUnit.DAY);
      case TIME -> time(unit(requireNonNull(logical.getTIME().getUnit())));
      case TIMESTAMP ->
          new ArrowType.Timestamp(
              unit(requireNonNull(logical.getTIMESTAMP().getUnit())),
              logical.getTIMESTAMP().isIsAdjustedToUTC() ? UTC : null);
      case INTEGER ->
          new ArrowType.Int(logical.getINTEGER().getBitWidth(), logical.getINTEGER().isIsSigned());
      case UNKNOWN -> ArrowType.Null.INSTANCE;
      case FLOAT16 -> width == 2 ? new ArrowType.FloatingPoint(FloatingPointPrecision.HALF) : null;
      case null, default -> null;
    };
  }

  private static @Nullable ArrowType ofConverted(SchemaElement element) {
    return switch (requireNonNull(element.getConverted_type())) {
      case UTF8, ENUM, JSON -> ArrowType.Utf8.INSTANCE;
      case DECIMAL -> decimal(element.getPrecision(), element.getScale());
      case DATE -> new ArrowType.Date(DateUnit.DAY);
      case TIME_MILLIS -> time(TimeUnit.MILLISECOND);
      case TIME_MICROS -> time(TimeUnit.MICROSECOND);
      case TIMESTAMP_MILLIS -> new ArrowType.Timestamp(TimeUnit.MILLISECOND, UTC);
      case TIMESTAMP_MICROS -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, UTC);
      case INT_8 -> new ArrowType.Int(8, true);
      case INT_16 -> new ArrowType.Int(16, true);
      case UINT_8 -> new ArrowType.Int(8, false);
      case UINT_16 -> new ArrowType.Int(16, false);
      case UINT_32 -> new ArrowType.Int(32, false);
      case UINT_64 -> new ArrowType.Int(64, false);
      default -> null;
    };
  }

  private static ArrowType decimal(int precision, int scale) {
    return new ArrowType.Decimal(precision, scale, precision <= 38 ? 128 : 256);
  }

  private static ArrowType time(TimeUnit unit) {
    return new ArrowType.Time(unit, unit == TimeUnit.MILLISECOND ? 32 : 64);
  }

  private static TimeUnit unit(org.apache.parquet.format.TimeUnit unit) {
    if (unit.isSetMILLIS()) {
      return TimeUnit.MILLISECOND;
    }
    return unit.isSetMICROS() ? TimeUnit.MICROSECOND : TimeUnit.NANOSECOND;
  }

  private static boolean canHold(Type physical, ArrowType type) {
    boolean isInteger = physical == Type.INT32 || physical == Type.INT64;
    boolean isBytes = physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY;
    return switch (type) {
      case ArrowType.Utf8 _ -> isBytes;
      case ArrowType.Decimal d ->
          (isInteger || isBytes)
              && d.getPrecision() >= 1
              && d.getPrecision() <= 76
              && d.getScale() >= 0
              && d.getScale() <= 76;
      case ArrowType.Int i ->
          isInteger && Integer.bitCount(i.getBitWidth()) == 1 && i.getBitWidth() >= 8;
      case ArrowType.Date _, ArrowType.Time _ -> isInteger;
      case ArrowType.Timestamp _ -> physical == Type.INT64 || physical == Type.INT96;
      default -> true;
    };
  }

  /// The writer's type, where it is only another way to hold what is stored.
  private static ArrowType restore(ArrowType stored, Field original, Type physical) {
    ArrowType wanted = Fields.type(original);
    boolean fits =
        switch (stored) {
          case ArrowType.Utf8 _ -> Kind.of(original) == Kind.STRING;
          case ArrowType.Binary _ ->
              Kind.of(original) == Kind.BINARY && Layout.of(original).isBytes();
          case ArrowType.Date _ -> wanted instanceof ArrowType.Date;
          case ArrowType.Time _ -> wanted.equals(new ArrowType.Time(TimeUnit.SECOND, 32));
          case ArrowType.Decimal d ->
              wanted.equals(new ArrowType.Decimal(d.getPrecision(), d.getScale(), 256));
          case ArrowType.Int _ ->
              physical == Type.INT64
                  ? wanted instanceof ArrowType.Duration
                  : wanted.equals(new ArrowType.Interval(IntervalUnit.YEAR_MONTH));
          default -> false;
        };
    if (stored instanceof ArrowType.Timestamp own && wanted instanceof ArrowType.Timestamp other) {
      boolean keepsUnit = physical == Type.INT96 || other.getUnit() == TimeUnit.SECOND;
      // As in Spark, the stored type says whether they are instants. The writer's names the zone.
      boolean keepsZone = own.getTimezone() != null && other.getTimezone() != null;
      return new ArrowType.Timestamp(
          keepsUnit ? other.getUnit() : own.getUnit(),
          keepsZone ? other.getTimezone() : own.getTimezone());
    }
    return fits ? wanted : stored;
  }

  /// Whether stored values are in another unit than Arrow's.
  public boolean isRescaled() {
    return !(arrow instanceof ArrowType.Duration) && storedTicks != Temporals.ticks(arrow);
  }
}
