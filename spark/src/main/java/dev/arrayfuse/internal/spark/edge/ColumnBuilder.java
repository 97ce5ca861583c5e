package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;

/// Collects Spark's values of one type as an Arrow column.
///
/// The validity bits are set ahead of time, so that only a null costs a write.
abstract class ColumnBuilder implements AutoCloseable {
  private final Shape shape;
  private final BufferAllocator allocator;
  private final GrowingBuffer validity;
  private final List<GrowingBuffer> buffers = new ArrayList<>();
  private final List<ColumnBuilder> children;
  private int capacity;
  private int count;
  private boolean hasNulls;

  ColumnBuilder(Shape shape, BufferAllocator allocator) {
    this.shape = shape;
    this.allocator = allocator;
    this.validity = new GrowingBuffer(allocator);
    this.buffers.add(validity);
    this.children = shape.children().stream().map(child -> of(child, allocator)).toList();
  }

  /// Allocates nothing until the first value.
  static ColumnBuilder of(Shape shape, BufferAllocator allocator) {
    return switch (shape.layout()) {
      case NULL, STRUCT -> new StructBuilder(shape, allocator);
      case BITS -> new BooleanBuilder(shape, allocator);
      case FIXED ->
          ArrowTypes.dataType(shape) instanceof DataType.Decimal decimal
              ? new DecimalBuilder(shape, decimal, allocator)
              : new NumberBuilder(shape, allocator);
      case BYTES -> new TextBuilder(shape, allocator);
      case LIST -> new ListBuilder(shape, allocator);
      default -> throw new IllegalArgumentException("Spark has no " + shape.field());
    };
  }

  /// Stores a value that is not null, at a position that has been claimed.
  abstract void set(int position, SpecializedGetters source, int ordinal);

  /// Whatever a null needs beside its validity bit.
  void setNull(int position) {}

  /// Makes room for that many values in the subclass's own buffers.
  abstract void reserve(int values);

  /// The size of the values in the subclass's own buffers.
  abstract long ownBytes();

  final void append(SpecializedGetters source, int ordinal) {
    if (source.isNullAt(ordinal)) {
      appendNull();
    } else {
      set(claim(1), source, ordinal);
    }
  }

  final void appendNull() {
    int position = claim(1);
    markNull(position);
    setNull(position);
  }

  void appendAll(ArrayData values) {
    for (int i = 0, length = values.numElements(); i < length; i++) {
      append(values, i);
    }
  }

  final void appendRange(ColumnVector vector, int from, int length) {
    // A column that its file lacks has no room for values.
    if (vector instanceof WritableColumnVector stored && !stored.isAllNull()) {
      appendStored(stored, from, length);
    } else {
      appendForeign(vector, from, length);
    }
  }

  /// From one of Spark's own vectors.
  void appendStored(WritableColumnVector vector, int from, int length) {
    appendAll(new ColumnarArray(vector, from, length));
  }

  /// From a vector of any other kind.
  void appendForeign(ColumnVector vector, int from, int length) {
    appendAll(new ColumnarArray(vector, from, length));
  }

  /// From now on, the fields of structs that are not read become nulls.
  void copyOnly(ReadFields read) {
    children.forEach(child -> child.copyOnly(read));
  }

  final boolean isNull(int position) {
    return !Native.getBit(validity.address(), position);
  }

  final void appendNulls(int values) {
    int first = claim(values);
    hasNulls = true;
    Bits.fill(validity.address(), first, values, false);
    for (int i = 0; i < values; i++) {
      setNull(first + i);
    }
  }

  /// Adds that many positions, and returns the first.
  final int claim(int values) {
    int first = count;
    count = Math.addExact(first, values);
    if (count > capacity) {
      grow();
    }
    return first;
  }

  private void grow() {
    capacity = Math.clamp(2L * capacity, count, Integer.MAX_VALUE);
    long filled = validity.capacity();
    long bits = validity.reserve((capacity + 7L) / 8);
    Native.fill(bits + filled, validity.capacity() - filled, (byte) -1);
    reserve(capacity);
  }

  final void markNull(int position) {
    hasNulls = true;
    Native.putBit(validity.address(), position, false);
  }

  /// The next of the column's buffers, in Arrow's order.
  final GrowingBuffer newBuffer() {
    buffers.add(new GrowingBuffer(allocator));
    return buffers.getLast();
  }

  final List<ColumnBuilder> children() {
    return children;
  }

  final int count() {
    return count;
  }

  final long bytes() {
    long bytes = ownBytes();
    for (int i = 0; i < children.size(); i++) {
      bytes += children.get(i).bytes();
    }
    return bytes;
  }

  /// The values so far. It is good until the next change.
  Column column() {
    if (capacity == 0) {
      reserve(0);
    }
    return new Column(
        shape,
        count,
        shape.layout() == Layout.NULL
            ? List.of()
            : buffers.stream().map(GrowingBuffer::block).toList(),
        children.stream().map(ColumnBuilder::column).toList());
  }

  void clear() {
    if (hasNulls) {
      Bits.fill(validity.address(), 0, count, true);
    }
    hasNulls = false;
    count = 0;
    children.forEach(ColumnBuilder::clear);
  }

  @Override
  public void close() {
    buffers.forEach(GrowingBuffer::close);
    children.forEach(ColumnBuilder::close);
  }
}
