package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.memory.Native;

/// Values that are ranges of bytes or of elements.
abstract class RangeWriter extends ValueWriter {

  @Override
  final long write(int index, RowBytes out, int holder) {
    int from = Native.getInt(data() + 4L * index);
    return writeRange(from, Native.getInt(data() + 4L * index + 4) - from, out, holder);
  }

  abstract long writeRange(int from, int length, RowBytes out, int holder);
}
