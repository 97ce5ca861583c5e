package dev.arrayfuse.internal.parity.random;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.parity.random.Values.Temper;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/// Writes Java values to Arrow.
///
/// @param untidy whether to put what Arrow allows wherever no reader may look: under nulls, and
///   before and after the elements of a list. It is the kind of value that makes arithmetic fail.
record ColumnWriter(Dice dice, boolean untidy) {
  static Field field(String name, DataType type) {
    if (type instanceof DataType.Array(DataType element)) {
      return new Field(
          name, FieldType.nullable(ArrowType.List.INSTANCE), List.of(field("item", element)));
    }
    return Field.nullable(
        name,
        switch ((DataType.Simple) type) {
          case BOOLEAN -> ArrowType.Bool.INSTANCE;
          case TINYINT -> new ArrowType.Int(Byte.SIZE, true);
          case SMALLINT -> new ArrowType.Int(Short.SIZE, true);
          case INT -> new ArrowType.Int(Integer.SIZE, true);
          case BIGINT -> new ArrowType.Int(Long.SIZE, true);
          case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
          case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
          default -> throw new IllegalArgumentException("no column is written for " + type.sql());
        });
  }

  void write(FieldVector vector, DataType type, List<?> values) {
    if (vector instanceof ListVector lists) {
      writeLists(lists, Types.elementOf(type), values);
    } else {
      writeScalars((BaseFixedWidthVector) vector, type, values);
    }
  }

  private void writeLists(ListVector vector, DataType elementType, List<?> values) {
    vector.setInitialCapacity(values.size() + 1, 1);
    vector.allocateNew();
    List<@Nullable Object> elements = garbage(elementType, 11);
    for (int i = 0; i < values.size(); i++) {
      vector.getOffsetBuffer().setInt((long) i * Integer.BYTES, elements.size());
      if (values.get(i) instanceof List<?> list) {
        BitVectorHelper.setBit(vector.getValidityBuffer(), i);
        elements.addAll(list);
      } else {
        elements.addAll(garbage(elementType, 3));
      }
    }
    vector.getOffsetBuffer().setInt((long) values.size() * Integer.BYTES, elements.size());
    vector.setLastSet(values.size() - 1);
    // This trims the child to the last offset, so the child is written after it.
    vector.setValueCount(values.size());
    elements.addAll(garbage(elementType, 3));
    write(vector.getDataVector(), elementType, elements);
  }

  private void writeScalars(BaseFixedWidthVector vector, DataType type, List<?> values) {
    vector.allocateNew(values.size());
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      if (value != null) {
        set(vector, i, value);
      } else if (untidy) {
        set(vector, i, Values.scalar(dice, type, Temper.WILD));
        vector.setNull(i);
      }
    }
    vector.setValueCount(values.size());
  }

  private static void set(FieldVector vector, int index, Object value) {
    switch (vector) {
      case BitVector bits -> bits.set(index, (Boolean) value ? 1 : 0);
      case BaseIntVector integers ->
          integers.setWithPossibleTruncate(index, ((Number) value).longValue());
      case FloatingPointVector floats ->
          floats.setWithPossibleTruncate(index, ((Number) value).doubleValue());
      default -> throw new IllegalArgumentException("no value is written to " + vector.getField());
    }
  }

  private List<@Nullable Object> garbage(DataType type, int most) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int left = untidy ? dice.between(0, most) : 0; left > 0; left--) {
      values.add(
          Types.isArray(type)
              ? garbage(Types.elementOf(type), 2)
              : Values.scalar(dice, type, Temper.WILD));
    }
    return values;
  }
}
