package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Shape;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.vectorized.ColumnVector;

/// Structs, and `VOID` as one without fields.
final class StructBuilder extends ColumnBuilder {
  private final ColumnBuilder[] fields = children().toArray(ColumnBuilder[]::new);

  StructBuilder(Shape shape, BufferAllocator allocator) {
    super(shape, allocator);
  }

  @Override
  void set(int position, SpecializedGetters source, int ordinal) {
    if (fields.length > 0) {
      InternalRow struct = source.getStruct(ordinal, fields.length);
      for (int i = 0; i < fields.length; i++) {
        fields[i].append(struct, i);
      }
    }
  }

  @Override
  void setNull(int position) {
    for (ColumnBuilder field : fields) {
      field.appendNull();
    }
  }

  @Override
  void appendRange(ColumnVector vector, int from, int length) {
    if (vector.hasNull()) {
      // The fields of a null may hold anything.
      super.appendRange(vector, from, length);
    } else {
      appendFields(vector, from, length);
    }
  }

  /// Appends structs that are not null, from the vector's children.
  void appendFields(ColumnVector vector, int from, int length) {
    claim(length);
    for (int i = 0; i < fields.length; i++) {
      fields[i].appendRange(vector.getChild(i), from, length);
    }
  }

  @Override
  void reserve(int count) {}

  @Override
  long ownBytes() {
    return 0;
  }
}
