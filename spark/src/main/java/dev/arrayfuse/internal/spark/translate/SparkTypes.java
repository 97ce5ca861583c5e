package dev.arrayfuse.internal.spark.translate;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.Interval.Unit;
import dev.arrayfuse.internal.expr.DataType.Simple;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/// Spark's types as ours.
public final class SparkTypes {
  private static final List<Unit> YEAR_MONTH = List.of(Unit.YEAR, Unit.MONTH);
  private static final List<Unit> DAY_TIME = List.of(Unit.DAY, Unit.HOUR, Unit.MINUTE, Unit.SECOND);

  private SparkTypes() {}

  /// Our type, without Spark's nullability. A part that we lack, such as a string with a collation,
  /// is [DataType.Opaque], which `Types.isComputable` finds.
  public static DataType of(org.apache.spark.sql.types.DataType type) {
    return switch (type) {
      case NullType _ -> Simple.VOID;
      case BooleanType _ -> Simple.BOOLEAN;
      case ByteType _ -> Simple.TINYINT;
      case ShortType _ -> Simple.SMALLINT;
      case IntegerType _ -> Simple.INT;
      case LongType _ -> Simple.BIGINT;
      case FloatType _ -> Simple.FLOAT;
      case DoubleType _ -> Simple.DOUBLE;
      case StringType string when string.equals(DataTypes.StringType) -> Simple.STRING;
      case BinaryType _ -> Simple.BINARY;
      case DateType _ -> Simple.DATE;
      case TimestampType _ -> Simple.TIMESTAMP;
      case TimestampNTZType _ -> Simple.TIMESTAMP_NTZ;
      case DecimalType decimal when decimal.scale() >= 0 ->
          new DataType.Decimal(decimal.precision(), decimal.scale());
      case YearMonthIntervalType interval ->
          new Interval(YEAR_MONTH.get(interval.startField()), YEAR_MONTH.get(interval.endField()));
      case DayTimeIntervalType interval ->
          new Interval(DAY_TIME.get(interval.startField()), DAY_TIME.get(interval.endField()));
      case ArrayType array -> new DataType.Array(of(array.elementType()));
      case MapType map -> new DataType.MapOf(of(map.keyType()), of(map.valueType()));
      case StructType struct ->
          new DataType.Struct(
              Arrays.stream(struct.fields())
                  .map(field -> new Field(field.name(), of(field.dataType())))
                  .toList());
      default -> new DataType.Opaque(type.catalogString());
    };
  }
}
