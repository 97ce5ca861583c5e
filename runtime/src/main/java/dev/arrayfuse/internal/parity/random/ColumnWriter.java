package dev.arrayfuse.internal.parity.random;

import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.hof.arrow.Boxed;
import dev.arrayfuse.internal.parity.random.Values.Temper;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.jspecify.annotations.Nullable;

/// Writes Java values to Arrow.
///
/// @param untidy whether to put what Arrow allows wherever no reader may look: under nulls, and
///   before and after the elements of a list. It is the kind of value that makes arithmetic fail.
record ColumnWriter(Dice dice, boolean untidy) {
  void write(FieldVector vector, DataType type, List<?> values) {
    switch (vector) {
      case ListVector lists -> writeLists(lists, RandomTypes.elementOf(type), values);
      case StructVector structs -> writeStructs(structs, ((DataType.Struct) type).fields(), values);
      default -> writeScalars(vector, type, values);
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

  private void writeStructs(StructVector vector, List<DataType.Field> fields, List<?> values) {
    vector.setValueCount(values.size());
    for (int i = 0; i < values.size(); i++) {
      BitVectorHelper.setValidityBit(vector.getValidityBuffer(), i, values.get(i) == null ? 0 : 1);
    }
    for (int field = 0; field < fields.size(); field++) {
      DataType type = fields.get(field).type();
      List<@Nullable Object> own = new ArrayList<>();
      for (Object struct : values) {
        own.add(struct == null ? underNull(type) : ((List<?>) struct).get(field));
      }
      write(vector.getChildrenFromFields().get(field), type, own);
    }
  }

  private void writeScalars(FieldVector vector, DataType type, List<?> values) {
    List<@Nullable Object> filled = new ArrayList<>();
    values.forEach(value -> filled.add(value == null ? underNull(type) : value));
    try (Workspace memory = new Workspace(vector.getAllocator())) {
      Vectors.load(
          Boxed.column(Shape.of(vector.getField(), null), filled, memory),
          vector,
          vector.getAllocator());
    }
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) == null) {
        BitVectorHelper.unsetBit(vector.getValidityBuffer(), i);
      }
    }
  }

  private @Nullable Object underNull(DataType type) {
    return untidy ? garbage(type) : null;
  }

  private List<@Nullable Object> garbage(DataType type, int most) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int left = untidy ? dice.between(0, most) : 0; left > 0; left--) {
      values.add(garbage(type));
    }
    return values;
  }

  private Object garbage(DataType type) {
    return switch (type) {
      case DataType.Array _, DataType.MapOf _ -> garbage(RandomTypes.elementOf(type), 2);
      case DataType.Struct struct ->
          struct.fields().stream().map(field -> garbage(field.type())).toList();
      default -> Values.scalar(dice, type, Temper.WILD);
    };
  }
}
