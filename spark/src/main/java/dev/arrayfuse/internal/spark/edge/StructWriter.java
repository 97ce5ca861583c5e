package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Shape;

/// Structs, and `VOID` as one that is always null.
final class StructWriter extends ValueWriter {
  private final ValueWriter[] fields;

  StructWriter(Shape shape) {
    fields = shape.children().stream().map(ValueWriter::of).toArray(ValueWriter[]::new);
  }

  @Override
  void bind(Column column) {
    super.bind(column);
    for (int i = 0; i < fields.length; i++) {
      fields[i].bind(column.child(i));
    }
  }

  @Override
  long write(int index, RowBytes out, int holder) {
    int start = out.claimFields(fields.length);
    int words = start + UnsafeLayout.nullBytes(fields.length);
    for (int i = 0; i < fields.length; i++) {
      fields[i].writeField(index, out, start, i, words + Long.BYTES * i);
    }
    return referenceTo(start, out, holder);
  }
}
