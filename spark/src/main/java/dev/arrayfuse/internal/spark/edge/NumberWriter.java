package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.hof.arrow.Column;
import dev.arrayfuse.internal.hof.memory.Native;

/// Integers, floats, dates, timestamps and intervals. An array of them is one copy.
final class NumberWriter extends ValueWriter {
  private final int width;
  private long values;

  NumberWriter(int width) {
    this.width = width;
  }

  @Override
  void bind(Column column) {
    super.bind(column);
    values = address(column, 1);
  }

  @Override
  long write(int index, RowBytes out, int holder) {
    long at = values + (long) width * index;
    return switch (width) {
      case 1 -> Byte.toUnsignedLong(Native.getByte(at));
      case 2 -> Short.toUnsignedLong(Native.getShort(at));
      case 4 -> Integer.toUnsignedLong(Native.getInt(at));
      default -> Native.getLong(at);
    };
  }

  @Override
  int width() {
    return width;
  }

  @Override
  void writeElements(int from, int length, RowBytes out, int array, int at) {
    out.copy(values + (long) width * from, at, (long) width * length);
    clearNulls(from, length, out, at);
  }
}
