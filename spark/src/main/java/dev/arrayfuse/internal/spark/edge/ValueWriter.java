package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;

/// Writes the values of an Arrow column in Spark's unsafe format, with the bytes that Spark's own
/// writers give.
abstract class ValueWriter {
  private boolean isVoid;
  private long validity;
  private long data;
  private boolean hasNulls;

  static ValueWriter of(Shape shape) {
    return switch (shape.layout()) {
      case NULL, STRUCT -> new StructWriter(shape);
      case BITS -> new BooleanWriter();
      case FIXED ->
          ArrowTypes.dataType(shape) instanceof DataType.Decimal decimal
              ? new DecimalWriter(decimal)
              : new NumberWriter(shape.width());
      case BYTES -> new TextWriter();
      case LIST -> new ListWriter(shape);
      default -> throw new IllegalArgumentException("Spark has no " + shape.field());
    };
  }

  /// Turns to another batch.
  void bind(Column column) {
    isVoid = column.shape().layout() == Layout.NULL;
    validity = isVoid ? 0 : address(column, 0);
    data = column.buffers().size() > 1 ? address(column, 1) : 0;
    hasNulls = isVoid || Bits.count(validity, 0, column.count()) < column.count();
  }

  /// The address of the values, or of the offsets of their ranges.
  final long data() {
    return data;
  }

  static long address(Column column, int buffer) {
    return column.buffers().get(buffer).memoryAddress();
  }

  /// Appends what a value that is not null has beyond its word, and returns the word.
  ///
  /// @param holder where the row, struct or array that holds it starts
  abstract long write(int index, RowBytes out, int holder);

  /// Writes a field of a row or struct, whose null bits have been cleared.
  ///
  /// @param word where the field's word is
  void writeField(int index, RowBytes out, int holder, int field, int word) {
    if (isNull(index)) {
      out.setBit(holder, field);
      out.putLong(word, 0);
    } else {
      out.putLong(word, write(index, out, holder));
    }
  }

  /// Appends an array of the values from `from` on.
  final void writeArray(int from, int length, RowBytes out) {
    int nullBytes = UnsafeLayout.nullBytes(length);
    int array = out.claim(Long.BYTES + nullBytes + (long) width() * length);
    int nulls = array + Long.BYTES;
    out.putLong(array, length);
    if (hasNulls) {
      for (int done = 0; done < length; done += Long.SIZE) {
        int left = length - done;
        out.putLong(
            nulls + done / 8,
            isVoid ? Bits.lowMask(Math.min(left, 64)) : NullBits.word(validity, from + done, left));
      }
    } else {
      out.clearWords(nulls, nullBytes);
    }
    writeElements(from, length, out, array, nulls + nullBytes);
  }

  /// The bytes that an array has for each element.
  int width() {
    return Long.BYTES;
  }

  /// @param at where the first element goes
  void writeElements(int from, int length, RowBytes out, int array, int at) {
    for (int i = 0; i < length; i++) {
      out.putLong(at + Long.BYTES * i, isNull(from + i) ? 0 : write(from + i, out, array));
    }
  }

  /// Clears the nulls among elements that were copied in bulk.
  final void clearNulls(int from, int length, RowBytes out, int at) {
    if (hasNulls) {
      int width = width();
      NullBits.forEach(validity, from, length, index -> out.clearBytes(at + width * index, width));
    }
  }

  final boolean isNull(int index) {
    return hasNulls && (isVoid || !Native.getBit(validity, index));
  }

  /// The word for all that has been appended since `start`.
  static long referenceTo(int start, RowBytes out, int holder) {
    return UnsafeLayout.reference(start - holder, out.size() - start);
  }
}
