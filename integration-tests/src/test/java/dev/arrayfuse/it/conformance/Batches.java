package dev.arrayfuse.it.conformance;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Converts between a [Table]'s values and Arrow, without the product's own conversions.
public final class Batches {
  private Batches() {}

  /// The table's schema in Arrow's plain layouts.
  public static Schema schema(Table table) {
    return new Schema(
        table.columns().stream().map(column -> field(column.name(), column.type())).toList());
  }

  public static Field field(String name, DataType type) {
    if (type instanceof DataType.Array array) {
      List<Field> element = List.of(field("element", array.element()));
      return new Field(name, FieldType.nullable(ArrowType.List.INSTANCE), element);
    }
    MinorType minor =
        switch (type) {
          case Simple.VOID -> MinorType.NULL;
          case Simple.BOOLEAN -> MinorType.BIT;
          case Simple.FLOAT -> MinorType.FLOAT4;
          case Simple.DOUBLE -> MinorType.FLOAT8;
          default -> MinorType.valueOf(type.sql());
        };
    return Field.nullable(name, minor.getType());
  }

  /// The whole table as one batch, which the caller closes.
  public static VectorSchemaRoot build(Table table, BufferAllocator allocator) {
    VectorSchemaRoot batch = VectorSchemaRoot.create(schema(table), allocator);
    for (int row = 0; row < table.rows().size(); row++) {
      for (int column = 0; column < table.columns().size(); column++) {
        set(batch.getVector(column), row, table.rows().get(row).get(column));
      }
    }
    batch.setRowCount(table.rows().size());
    return batch;
  }

  /// Writes a value into a vector of a plain layout. Lists must be written in order.
  public static void set(FieldVector vector, int index, @Nullable Object value) {
    switch (value) {
      case null -> vector.setNull(index);
      case Boolean truth -> ((BitVector) vector).setSafe(index, truth ? 1 : 0);
      case Float number -> ((Float4Vector) vector).setSafe(index, number);
      case Double number -> ((Float8Vector) vector).setSafe(index, number);
      case Number number ->
          ((BaseIntVector) vector).setWithPossibleTruncate(index, number.longValue());
      case List<?> elements -> {
        ListVector list = (ListVector) vector;
        int start = list.startNewValue(index);
        for (int i = 0; i < elements.size(); i++) {
          set(list.getDataVector(), start + i, elements.get(i));
        }
        list.endValue(index, elements.size());
      }
      default -> throw new IllegalArgumentException("Not a table's value: " + value);
    }
  }

  /// Copies a batch's rows to the heap.
  public static List<List<@Nullable Object>> rows(VectorSchemaRoot batch) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (int row = 0; row < batch.getRowCount(); row++) {
      List<@Nullable Object> values = new ArrayList<>();
      for (FieldVector vector : batch.getFieldVectors()) {
        values.add(vector.getObject(row));
      }
      rows.add(values);
    }
    return rows;
  }

  /// The Spark types of a result's columns, whichever layout their lists have.
  public static List<DataType> types(Schema schema) {
    return schema.getFields().stream().map(Batches::type).toList();
  }

  private static DataType type(Field field) {
    return switch (field.getType()) {
      case ArrowType.Null _ -> Simple.VOID;
      case ArrowType.Bool _ -> Simple.BOOLEAN;
      case ArrowType.Int integer when integer.getIsSigned() ->
          switch (integer.getBitWidth()) {
            case Byte.SIZE -> Simple.TINYINT;
            case Short.SIZE -> Simple.SMALLINT;
            case Integer.SIZE -> Simple.INT;
            default -> Simple.BIGINT;
          };
      case ArrowType.FloatingPoint real when real.getPrecision() != FloatingPointPrecision.HALF ->
          real.getPrecision() == FloatingPointPrecision.SINGLE ? Simple.FLOAT : Simple.DOUBLE;
      case ArrowType.List _,
          ArrowType.LargeList _,
          ArrowType.FixedSizeList _,
          ArrowType.ListView _,
          ArrowType.LargeListView _ ->
          new DataType.Array(type(field.getChildren().getFirst()));
      default -> new DataType.Opaque(field.getType().toString());
    };
  }
}
