package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Native;
import org.apache.arrow.memory.BufferAllocator;

/// Values that are ranges of bytes or of elements, one after the other.
abstract class RangeBuilder extends ColumnBuilder {
  private final GrowingBuffer offsets = newBuffer();

  RangeBuilder(Shape shape, BufferAllocator allocator) {
    super(shape, allocator);
  }

  /// Where the range at that position starts, or the one before it ends.
  final int start(int position) {
    return position == 0 ? 0 : Native.getInt(offsets.address() + 4L * position);
  }

  final void setEnd(int position, int end) {
    Native.putInt(offsets.address() + 4L * position + 4, end);
  }

  @Override
  final void setNull(int position) {
    setEnd(position, start(position));
  }

  @Override
  final void reserve(int count) {
    Native.putInt(offsets.reserve(4L * count + 4), 0);
  }

  @Override
  long ownBytes() {
    return 4L * count();
  }
}
