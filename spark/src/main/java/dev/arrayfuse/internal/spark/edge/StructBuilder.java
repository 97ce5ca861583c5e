package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import java.util.BitSet;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;

/// Structs, and `VOID` as one without fields.
final class StructBuilder extends ColumnBuilder {
  private final ColumnBuilder[] fields = children().toArray(ColumnBuilder[]::new);

  private final Shape shape;
  private final BitSet unread = new BitSet();

  StructBuilder(Shape shape, BufferAllocator allocator) {
    super(shape, allocator);
    this.shape = shape;
  }

  @Override
  void copyOnly(ReadFields read) {
    super.copyOnly(read);
    for (int i = 0; i < fields.length; i++) {
      unread.set(i, !read.contains(ArrowTypes.dataType(shape), i));
    }
  }

  @Override
  void set(int position, SpecializedGetters source, int ordinal) {
    if (fields.length > 0) {
      InternalRow struct = source.getStruct(ordinal, fields.length);
      for (int i = 0; i < fields.length; i++) {
        if (unread.get(i)) {
          fields[i].appendNull();
        } else {
          fields[i].append(struct, i);
        }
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
  void appendStored(WritableColumnVector vector, int from, int length) {
    appendForeign(vector, from, length);
  }

  /// In runs between the nulls, whose fields may hold anything.
  @Override
  void appendForeign(ColumnVector vector, int from, int length) {
    int runStart = from;
    for (int row = from; row < from + length; row++) {
      if (vector.isNullAt(row)) {
        appendFields(vector, runStart, row - runStart);
        appendNull();
        runStart = row + 1;
      }
    }
    appendFields(vector, runStart, from + length - runStart);
  }

  /// Appends structs that are not null, from the vector's children.
  void appendFields(ColumnVector vector, int from, int length) {
    if (length == 0) {
      return;
    }
    claim(length);
    for (int i = 0; i < fields.length; i++) {
      if (unread.get(i)) {
        fields[i].appendNulls(length);
      } else {
        fields[i].appendRange(vector.getChild(i), from, length);
      }
    }
  }

  @Override
  void reserve(int count) {}

  @Override
  long ownBytes() {
    return 0;
  }
}
