package dev.arrayfuse.internal.io.parquet;

import static dev.arrayfuse.internal.io.CorruptException.require;

import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.CorruptException;
import dev.arrayfuse.internal.io.column.Temporals;
import java.math.BigInteger;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.Type;

/// Values in the plain encoding, converted to their Arrow type.
final class PlainValues implements Values {
  static final Field BOOLEAN = Field.nullable("", ArrowType.Bool.INSTANCE);
  private static final String TOO_SHORT = "a page has too few values";
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  private final byte[] bytes;
  private final int end;
  private final LeafType type;
  private final boolean rescaled;
  private final long ticks;
  private int position;
  private int bit;

  PlainValues(byte[] bytes, int start, int end, LeafType type) {
    this.bytes = bytes;
    this.position = start;
    this.end = end;
    this.type = type;
    this.rescaled = type.isRescaled();
    this.ticks = Temporals.ticks(type.arrow());
  }

  @Override
  public void read(int count, ColumnBuilder to) throws CorruptException {
    int width = type.width();
    require((long) count * width <= end - position, TOO_SHORT);
    require(count == 0 || to.kind() != Kind.NULL, "a column of nulls has a value");
    if (to.layout() == Layout.FIXED
        && width == to.width()
        && to.kind() != Kind.DECIMAL
        && !rescaled
        && type.calendar() == null) {
      to.addPacked(bytes, position, count);
      position += count * width;
      return;
    }
    for (int i = 0; i < count; i++) {
      switch (type.physical()) {
        case BOOLEAN -> readBoolean(to);
        case INT32 -> addInteger(Bytes.intAt(bytes, position), to);
        case INT64 -> addInteger(Bytes.longAt(bytes, position), to);
        case INT96 -> readInt96(to);
        default -> readBytes(to);
      }
      position += width;
    }
  }

  private void readBoolean(ColumnBuilder to) throws CorruptException {
    require(position < end, TOO_SHORT);
    to.addBits((bytes[position] >> bit) & 1);
    bit = (bit + 1) % 8;
    position += bit == 0 ? 1 : 0;
  }

  private void addInteger(long value, ColumnBuilder to) {
    if (to.kind() == Kind.DECIMAL) {
      to.addUnscaled(value);
    } else {
      to.addBits(
          type.rebased(rescaled ? Temporals.rescale(value, type.storedTicks(), ticks) : value));
    }
  }

  /// Nanoseconds of the day, then the Julian day. The arithmetic wraps, as Spark's does when it
  /// writes the farthest timestamps.
  private void readInt96(ColumnBuilder to) {
    long days = Bytes.intAt(bytes, position + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
    long nanos = Bytes.longAt(bytes, position);
    to.addBits(type.rebased(days * 86_400 * ticks + nanos / (1_000_000_000 / ticks)));
  }

  private void readBytes(ColumnBuilder to) throws CorruptException {
    int start = position;
    int size = type.width();
    if (type.physical() == Type.BYTE_ARRAY) {
      require(end - position >= Integer.BYTES, TOO_SHORT);
      size = Bytes.intAt(bytes, position);
      start += Integer.BYTES;
      require(size >= 0 && size <= end - start, "a value is longer than its page");
      position = start + size;
    }
    if (to.kind() == Kind.DECIMAL) {
      BigInteger unscaled = size == 0 ? BigInteger.ZERO : new BigInteger(bytes, start, size);
      require(unscaled.bitLength() < 8 * to.width(), "a decimal has too many digits");
      to.addUnscaled(unscaled);
    } else {
      to.addBytes(bytes, start, size);
    }
  }
}
