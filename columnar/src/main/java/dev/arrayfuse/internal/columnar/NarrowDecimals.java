package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Native;
import org.apache.arrow.vector.DecimalVector;

/// Arrow Java has no vector for Decimal32 and Decimal64. Its readers load them into a
/// [DecimalVector] as the format lays them out, but that class's setters write 16 bytes for each
/// value, and nothing records which of the two filled a vector.
final class NarrowDecimals {
  private NarrowDecimals() {}

  /// Refuses bytes that the setters could have written, unless both readings agree.
  static void check(Column column) {
    int width = column.width();
    if (column.buffers().get(1).capacity() < (long) column.count() * DecimalVector.TYPE_WIDTH) {
      return;
    }
    boolean differs = false;
    for (int row = 0; row < column.count(); row++) {
      if (!column.isNull(row)) {
        long at = column.address(1) + (long) row * DecimalVector.TYPE_WIDTH;
        long wide = Native.getLong(at);
        if (wide != Column.integer(at, width, 0) || Native.getLong(at + 8) != wide >> 63) {
          return;
        }
        differs |= wide != column.integer(row);
      }
    }
    if (differs) {
      throw ArrowErrors.malformed(
          column.shape(),
          "its type has %d bits, but its bytes look like the 128-bit values that DecimalVector's setters write. Give the field 128 bits"
              .formatted(8 * width));
    }
  }
}
