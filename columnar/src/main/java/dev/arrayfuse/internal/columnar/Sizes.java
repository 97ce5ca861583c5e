package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Bits;
import org.apache.arrow.memory.ArrowBuf;

/// Checks that the buffers and children of a column are alive, and long enough for its values.
public final class Sizes {
  private Sizes() {}

  /// Its children have been checked.
  public static void check(Column column) {
    Shape shape = column.shape();
    long count = column.count();
    if (count < 0) {
      throw ArrowErrors.malformed(shape, "it has " + count + " values");
    }
    for (ArrowBuf buffer : column.buffers()) {
      if (buffer.refCnt() <= 0) {
        throw ArrowErrors.malformed(shape, "its memory has been released");
      }
    }
    if (shape.layout().hasValidity()) {
      checkBuffer(column, 0, "validity", (count + 7) / 8);
    }
    checkValues(column);
  }

  /// All but the validity, which a file may leave out.
  public static void checkValues(Column column) {
    Shape shape = column.shape();
    long count = column.count();
    if (count == 0) {
      return;
    }
    switch (shape.layout()) {
      case NULL -> {}
      case BITS -> checkBuffer(column, 1, "data", (count + 7) / 8);
      case FIXED, BYTE_VIEWS -> checkBuffer(column, 1, "data", count * shape.width());
      case BYTES, LIST -> checkBuffer(column, 1, "offset", (count + 1) * shape.width());
      case LIST_VIEW -> {
        checkBuffer(column, 1, "offset", count * shape.width());
        checkBuffer(column, 2, "size", count * shape.width());
      }
      case FIXED_LIST -> checkChildren(column, count * shape.width());
      case STRUCT -> checkChildren(column, count);
      case SPARSE_UNION -> {
        checkBuffer(column, 0, "type", count);
        checkChildren(column, count);
      }
      case DENSE_UNION -> {
        checkBuffer(column, 0, "type", count);
        checkBuffer(column, 1, "offset", count * shape.width());
      }
      case RUNS -> {
        Column ends = column.child(0);
        checkChildren(column, ends.count());
        if (!Bits.allSet(ends.address(0), 0, ends.count())) {
          throw ArrowErrors.malformed(shape, "a run has no end");
        }
        Encodings.checkRunOrder(column);
      }
    }
  }

  private static void checkBuffer(Column column, int buffer, String name, long bytes) {
    long capacity = column.buffers().get(buffer).capacity();
    if (capacity < bytes) {
      throw ArrowErrors.malformed(
          column.shape(),
          "its %s buffer has %d bytes, and %d values need %d"
              .formatted(name, capacity, column.count(), bytes));
    }
  }

  private static void checkChildren(Column column, long count) {
    for (Column child : column.children()) {
      if (child.count() < count) {
        throw ArrowErrors.malformed(
            column.shape(), "a child has %d values in place of %d".formatted(child.count(), count));
      }
    }
  }
}
