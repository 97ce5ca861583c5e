package dev.arrayfuse.internal.spark.oracle;

import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.it.conformance.Table;
import java.math.BigDecimal;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/// Our tables in Catalyst's own form, which unlike `Row` holds any date and any bytes in a string.
final class CatalystRows {
  private CatalystRows() {}

  static StructType schema(Table table) {
    return (StructType) DataType.fromDDL(new Struct(table.columns()).sql());
  }

  static List<InternalRow> rows(Table table) {
    StructType schema = schema(table);
    return table.rows().stream().map(row -> row(row, schema)).toList();
  }

  private static InternalRow row(List<?> values, StructType type) {
    Object[] fields = new Object[values.size()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = value(values.get(i), type.fields()[i].dataType());
    }
    return new GenericInternalRow(fields);
  }

  private static @Nullable Object value(@Nullable Object value, DataType type) {
    if (value == null) {
      return null;
    }
    return switch (type) {
      case StringType _ -> UTF8String.fromBytes(((Text) value).bytes());
      case BinaryType _ -> ((Text) value).bytes();
      case DecimalType decimal ->
          Decimal.apply((BigDecimal) value, decimal.precision(), decimal.scale());
      case ArrayType array -> array((List<?>) value, array.elementType());
      case MapType map ->
          new ArrayBasedMapData(
              array(side(value, 0), map.keyType()), array(side(value, 1), map.valueType()));
      case StructType struct -> row((List<?>) value, struct);
      default -> value;
    };
  }

  private static GenericArrayData array(List<?> values, DataType type) {
    return new GenericArrayData(values.stream().map(value -> value(value, type)).toArray());
  }

  private static List<?> side(Object entries, int index) {
    return ((List<?>) entries).stream().map(entry -> ((List<?>) entry).get(index)).toList();
  }
}
