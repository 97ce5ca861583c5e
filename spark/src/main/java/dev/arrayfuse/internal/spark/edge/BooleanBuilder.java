package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Native;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;

/// Booleans, which are bytes in Spark and bits in Arrow.
final class BooleanBuilder extends ColumnBuilder {
  private final GrowingBuffer bits = newBuffer();

  BooleanBuilder(Shape shape, BufferAllocator allocator) {
    super(shape, allocator);
  }

  @Override
  void set(int position, SpecializedGetters source, int ordinal) {
    Native.putBit(bits.address(), position, source.getBoolean(ordinal));
  }

  @Override
  void reserve(int count) {
    bits.reserve((count + 7L) / 8);
  }

  @Override
  long ownBytes() {
    return count() / 8;
  }
}
