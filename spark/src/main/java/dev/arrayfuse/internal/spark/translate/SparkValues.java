package dev.arrayfuse.internal.spark.translate;

import dev.arrayfuse.internal.expr.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/// Catalyst's values as ours.
public final class SparkValues {
  private SparkValues() {}

  /// A copy of the value, boxed as [dev.arrayfuse.internal.expr.Expr.Literal] documents.
  public static @Nullable Object of(@Nullable Object value, DataType type) {
    return switch (value) {
      case null -> null;
      case UTF8String string -> Text.wrap(string.getBytes().clone());
      case byte[] bytes -> Text.wrap(bytes.clone());
      case Decimal decimal -> decimal.toJavaBigDecimal().setScale(((DecimalType) type).scale());
      case ArrayData array -> elements(array, ((ArrayType) type).elementType());
      case MapData map -> entries(map, (MapType) type);
      case InternalRow row -> fields(row, (StructType) type);
      default -> value;
    };
  }

  public static List<@Nullable Object> fields(InternalRow row, StructType type) {
    List<@Nullable Object> values = new ArrayList<>();
    for (StructField field : type.fields()) {
      int i = values.size();
      values.add(row.isNullAt(i) ? null : of(row.get(i, field.dataType()), field.dataType()));
    }
    return values;
  }

  private static List<@Nullable Object> elements(ArrayData array, DataType type) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < array.numElements(); i++) {
      values.add(array.isNullAt(i) ? null : of(array.get(i, type), type));
    }
    return values;
  }

  private static List<List<?>> entries(MapData map, MapType type) {
    List<@Nullable Object> keys = elements(map.keyArray(), type.keyType());
    List<@Nullable Object> values = elements(map.valueArray(), type.valueType());
    List<List<?>> entries = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      entries.add(Arrays.<@Nullable Object>asList(keys.get(i), values.get(i)));
    }
    return entries;
  }
}
