package dev.arrayfuse.internal.io.parquet;

import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Temporals;
import java.io.IOException;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/// Collects a page's values in the plain encoding.
final class PlainEncoder {
  /// Is given the place of each value, without the length before it.
  interface Visitor {
    void visit(byte[] bytes, int offset, int size);
  }

  private final Bytes bytes = new Bytes();
  private final Type physical;
  private final int width;
  private final long ticks;
  private final long storedTicks;
  private final boolean sameBytes;
  private int count;

  PlainEncoder(SchemaElement element, Field field) {
    this.physical = requireNonNull(element.getType());
    this.width = LeafType.width(element);
    this.ticks = Temporals.ticks(Fields.type(field));
    this.storedTicks = LeafElements.storedTicks(Fields.type(field));
    this.sameBytes =
        Layout.of(field) == Layout.FIXED
            && Layout.width(field) == width
            && Kind.of(field) != Kind.DECIMAL
            && ticks == storedTicks;
  }

  Bytes bytes() {
    return bytes;
  }

  int count() {
    return count;
  }

  void clear() {
    bytes.clear();
    count = 0;
  }

  /// Adds rows that are not null.
  void add(Column column, int from, int to) throws IOException {
    if (sameBytes) {
      int offset = bytes.extend((long) (to - from) * width);
      column
          .buffers()
          .get(1)
          .getBytes((long) from * width, bytes.array(), offset, bytes.size() - offset);
      count += to - from;
      return;
    }
    for (int row = from; row < to; row++, count++) {
      if (physical == Type.BOOLEAN) {
        addBoolean(column.bool(row));
      } else if (physical == Type.BYTE_ARRAY) {
        byte[] value = column.bytes(row);
        bytes.writeInt(value.length);
        bytes.write(value);
      } else if (column.kind() == Kind.DECIMAL) {
        addDecimal(column, row);
      } else {
        long value = column.integer(row);
        // A date in milliseconds may carry a time of day, which means nothing.
        bytes.writeInteger(
            column.kind() == Kind.DATE
                ? Math.floorDiv(value, ticks)
                : Temporals.rescale(value, ticks, storedTicks),
            width);
      }
    }
  }

  private void addBoolean(boolean value) {
    if (count % 8 == 0) {
      bytes.write(0);
    }
    bytes.array()[bytes.size() - 1] |= (byte) ((value ? 1 : 0) << (count % 8));
  }

  private void addDecimal(Column column, int row) throws IOException {
    ArrowBuf values = column.buffers().get(1);
    long start = (long) row * column.width();
    int sign = values.getByte(start + width - 1) >> 7;
    for (int i = width; i < column.width(); i++) {
      if (values.getByte(start + i) != sign) {
        throw new IOException("a decimal has more digits than its type: " + column.decimal(row));
      }
    }
    if (physical == Type.FIXED_LEN_BYTE_ARRAY) {
      for (int i = width - 1; i >= 0; i--) {
        bytes.write(values.getByte(start + i));
      }
    } else {
      bytes.writeInteger(values.getLong(start), width);
    }
  }

  /// Not for booleans.
  void forEach(Visitor visitor) {
    byte[] array = bytes.array();
    int prefix = physical == Type.BYTE_ARRAY ? Integer.BYTES : 0;
    for (int offset = 0; offset < bytes.size(); ) {
      int size = prefix == 0 ? width : Bytes.intAt(array, offset);
      visitor.visit(array, offset + prefix, size);
      offset += prefix + size;
    }
  }
}
