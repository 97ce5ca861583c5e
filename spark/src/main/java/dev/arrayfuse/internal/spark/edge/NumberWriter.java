package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.memory.Native;

/// Integers, floats, dates, timestamps and intervals. An array of them is one copy.
final class NumberWriter extends ValueWriter {
  private final int width;

  NumberWriter(int width) {
    this.width = width;
  }

  @Override
  long write(int index, RowBytes out, int holder) {
    long at = data() + (long) width * index;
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
    out.copy(data() + (long) width * from, at, (long) width * length);
    clearNulls(from, length, out, at);
  }
}
