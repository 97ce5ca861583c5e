package dev.arrayfuse.internal.io.parquet.write;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.GrowingBuffer;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Temporals;
import dev.arrayfuse.internal.io.parquet.LeafElements;
import dev.arrayfuse.internal.io.parquet.LeafType;
import java.io.IOException;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Values of one width, as the plain encoding has them. A boolean takes a byte until it is written.
final class FixedValues implements ChunkValues {
  private final SchemaElement element;
  private final Field field;
  private final GrowingBuffer bytes;
  private final boolean isBoolean;
  private final int width;
  private final long ticks;
  private final long storedTicks;
  private final boolean hasSameBytes;

  FixedValues(SchemaElement element, Field field, GrowingBuffer bytes) {
    this.element = element;
    this.field = field;
    this.bytes = bytes;
    this.isBoolean = element.getType() == Type.BOOLEAN;
    this.width = isBoolean ? 1 : LeafType.width(element);
    this.ticks = Temporals.ticks(Fields.type(field));
    this.storedTicks = LeafElements.storedTicks(Fields.type(field));
    this.hasSameBytes =
        Layout.of(field) == Layout.FIXED
            && Layout.width(field) == width
            && Kind.of(field) != Kind.DECIMAL
            && ticks == storedTicks;
  }

  @Override
  public void add(Column column, int from, int to, boolean hasNulls) throws IOException {
    if (hasSameBytes && !hasNulls) {
      bytes.append(column.address(1) + (long) from * width, (long) (to - from) * width);
      return;
    }
    for (int row = from; row < to; row += Long.SIZE) {
      int count = Math.min(Long.SIZE, to - row);
      long valid = hasNulls ? Bits.read(column.address(0), row, count) : Bits.lowMask(count);
      long target = bytes.extend((long) Long.bitCount(valid) * width);
      if (hasSameBytes && (width == Integer.BYTES || width == Long.BYTES)) {
        compact(column.address(1) + (long) row * width, valid, target);
        continue;
      }
      for (; valid != 0; valid &= valid - 1, target += width) {
        convert(column, row + Long.numberOfTrailingZeros(valid), target);
      }
    }
  }

  private void compact(long source, long valid, long start) {
    for (long bits = valid, target = start; bits != 0; bits &= bits - 1, target += width) {
      if (width == Integer.BYTES) {
        Native.putInt(target, Native.getInt(source + 4L * Long.numberOfTrailingZeros(bits)));
      } else {
        Native.putLong(target, Native.getLong(source + 8L * Long.numberOfTrailingZeros(bits)));
      }
    }
  }

  private void convert(Column column, int row, long target) throws IOException {
    if (hasSameBytes) {
      Bytes.copy(column.address(1) + (long) row * width, target, width);
    } else if (isBoolean) {
      Native.putByte(target, (byte) (column.bool(row) ? 1 : 0));
    } else if (column.kind() == Kind.DECIMAL) {
      convertDecimal(column, row, target);
    } else {
      long value = column.integer(row);
      // A date in milliseconds may carry a time of day, which means nothing.
      Column.putInteger(
          target,
          width,
          0,
          column.kind() == Kind.DATE
              ? Math.floorDiv(value, ticks)
              : Temporals.rescale(value, ticks, storedTicks));
    }
  }

  private void convertDecimal(Column column, int row, long target) throws IOException {
    long start = column.address(1) + (long) row * column.width();
    int sign = Native.getByte(start + Math.min(width, column.width()) - 1) >> 7;
    for (int i = width; i < column.width(); i++) {
      if (Native.getByte(start + i) != sign) {
        throw new IOException("a decimal has more digits than its type: " + column.decimal(row));
      }
    }
    boolean isBigEndian = element.getType() == Type.FIXED_LEN_BYTE_ARRAY;
    for (int i = 0; i < width; i++) {
      Native.putByte(
          target + (isBigEndian ? width - 1 - i : i),
          i < column.width() ? Native.getByte(start + i) : (byte) sign);
    }
  }

  @Override
  public int count() {
    return (int) (bytes.size() / width);
  }

  @Override
  public long byteSize() {
    return bytes.size();
  }

  @Override
  public ChunkValues successor(Workspace workspace) {
    return new FixedValues(element, field, bytes.successor(workspace));
  }

  @Override
  public long plainBytes(int from, int to) {
    return (long) (to - from) * width;
  }

  @Override
  public void writePlain(int from, int to, GrowingBuffer page) {
    if (!isBoolean) {
      page.append(bytes.address() + (long) from * width, plainBytes(from, to));
      return;
    }
    long target = page.extend((to - from + 7) / 8);
    for (int first = from; first < to; first += 8) {
      int packed = 0;
      for (int i = 0; i < Math.min(8, to - first); i++) {
        packed |= Native.getByte(bytes.address() + first + i) << i;
      }
      Native.putByte(target++, (byte) packed);
    }
  }

  @Override
  public @Nullable ChunkDictionary dictionary(Workspace workspace) {
    if (width == Integer.BYTES || width == Long.BYTES) {
      return new NumberDictionary(bytes.address(), width, count(), workspace);
    }
    return isBoolean
        ? null
        : new BytesDictionary(count(), workspace) {
          @Override
          void index(int from, int count, int[] indexes, int at) {
            for (int i = 0; i < count; i++) {
              lookFor(bytes.address() + (long) (from + i) * width, width, indexes, at + i);
            }
            flush(indexes);
          }
        };
  }

  @Override
  public void addTo(ChunkStatistics statistics) {
    statistics.addAll(bytes.address(), width, count());
  }
}
