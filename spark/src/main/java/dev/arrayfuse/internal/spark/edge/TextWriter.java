package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Column;

/// Strings and binaries.
final class TextWriter extends RangeWriter {
  private long bytes;

  @Override
  void bind(Column column) {
    super.bind(column);
    bytes = address(column, 2);
  }

  @Override
  long writeRange(int from, int length, RowBytes out, int holder) {
    int start = out.claim(length);
    out.copy(bytes + from, start, length);
    return UnsafeLayout.reference(start - holder, length);
  }
}
