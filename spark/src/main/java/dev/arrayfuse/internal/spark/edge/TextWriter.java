package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.memory.Native;
import java.util.Objects;

/// Strings and binaries, which may be indexes into a dictionary.
final class TextWriter extends ValueWriter {
  private boolean isCoded;
  private long offsets;
  private long bytes;

  @Override
  void bind(Column column) {
    super.bind(column);
    Column values = Objects.requireNonNullElse(column.dictionary(), column);
    isCoded = column.dictionary() != null;
    offsets = address(values, 1);
    bytes = address(values, 2);
  }

  @Override
  long write(int index, RowBytes out, int holder) {
    long offset = offsets + 4L * (isCoded ? Native.getInt(data() + 4L * index) : index);
    int from = Native.getInt(offset);
    int length = Native.getInt(offset + 4) - from;
    return UnsafeLayout.reference(out.append(bytes + from, length) - holder, length);
  }
}
