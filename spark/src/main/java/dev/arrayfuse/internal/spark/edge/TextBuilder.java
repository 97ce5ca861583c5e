package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.unsafe.types.UTF8String;

/// Strings and binaries.
final class TextBuilder extends RangeBuilder {
  private final GrowingBuffer bytes = newBuffer();
  private final boolean isBinary;

  TextBuilder(Shape shape, BufferAllocator allocator) {
    super(shape, allocator);
    isBinary = ArrowTypes.dataType(shape) == Simple.BINARY;
  }

  @Override
  void set(int position, SpecializedGetters source, int ordinal) {
    UTF8String text =
        isBinary ? UTF8String.fromBytes(source.getBinary(ordinal)) : source.getUTF8String(ordinal);
    int start = start(position);
    int end = Math.addExact(start, text.numBytes());
    text.writeToMemory(null, bytes.reserve(end) + start);
    setEnd(position, end);
  }

  @Override
  long ownBytes() {
    return super.ownBytes() + start(count());
  }
}
