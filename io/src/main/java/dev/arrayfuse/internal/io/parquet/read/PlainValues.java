package dev.arrayfuse.internal.io.parquet.read;

import static dev.arrayfuse.internal.io.CorruptException.require;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.Columns;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.CorruptException;
import dev.arrayfuse.internal.io.column.Temporals;
import dev.arrayfuse.internal.io.parquet.LeafType;
import dev.arrayfuse.internal.io.parquet.PageCodec;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.ReferenceManager;
import org.apache.parquet.format.Type;

/// Values in the plain encoding, converted to their Arrow type.
final class PlainValues implements Values {
  private static final String TOO_SHORT = "a page has too few values";
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  private final long end;
  private final Shape shape;
  private final LeafType type;
  private final boolean rescaled;
  private final long ticks;
  private long position;
  private long booleansRead;

  PlainValues(MemorySegment data, Shape shape, LeafType type) {
    this.position = data.address();
    this.end = position + data.byteSize();
    this.shape = shape;
    this.type = type;
    this.rescaled = type.isRescaled();
    this.ticks = Temporals.ticks(type.arrow());
  }

  static PlainValues copying(ByteBuffer data, Shape shape, LeafType type, Workspace workspace) {
    return new PlainValues(
        PageCodec.allocate(data.remaining(), workspace).copyFrom(MemorySegment.ofBuffer(data)),
        shape,
        type);
  }

  @Override
  public Column read(int count, Workspace workspace) throws CorruptException {
    int width = type.width();
    require((long) count * width <= end - position, TOO_SHORT);
    require(count == 0 || shape.kind() != Kind.NULL, "a column of nulls has a value");
    if (shape.layout() == Layout.BITS) {
      return booleans(count, workspace);
    }
    if (type.physical() == Type.BYTE_ARRAY
        && shape.layout() == Layout.BYTES
        && shape.width() == Integer.BYTES) {
      return strings(count, workspace);
    }
    if (shape.layout() == Layout.FIXED
        && width == shape.width()
        && shape.kind() != Kind.DECIMAL
        && !rescaled
        && type.calendar() == null) {
      ArrowBuf values = new ArrowBuf(ReferenceManager.NO_OP, null, (long) count * width, position);
      position += values.capacity();
      return column(count, workspace, values);
    }
    ColumnBuilder converted = new ColumnBuilder(shape.field(), workspace);
    for (int i = 0; i < count; i++, position += width) {
      switch (type.physical()) {
        case INT32 -> addInteger(Native.getInt(position), converted);
        case INT64 -> addInteger(Native.getLong(position), converted);
        case INT96 -> addInt96(converted);
        default -> addBytes(converted);
      }
    }
    return converted.build();
  }

  private Column column(int count, Workspace workspace, ArrowBuf... values) {
    List<ArrowBuf> buffers = new ArrayList<>(List.of(values));
    buffers.addFirst(Columns.allValid(count, workspace));
    return new Column(shape, count, buffers, List.of());
  }

  private Column booleans(int count, Workspace workspace) throws CorruptException {
    require(booleansRead + count <= 8 * (end - position), TOO_SHORT);
    ArrowBuf bits = Columns.bitmap(count, workspace);
    Bits.copy(position, booleansRead, bits.memoryAddress(), 0, count);
    booleansRead += count;
    return column(count, workspace, bits);
  }

  private Column strings(int count, Workspace workspace) throws CorruptException {
    require(4L * count <= end - position, TOO_SHORT);
    ArrowBuf offsets = workspace.allocate(4 * (count + 1L));
    long first = position;
    int total = 0;
    Native.putInt(offsets.memoryAddress(), 0);
    for (int i = 1; i <= count; i++) {
      int size = nextLength();
      position += size;
      total += size;
      Native.putInt(offsets.memoryAddress() + 4L * i, total);
    }
    ArrowBuf bytes = workspace.allocate(total);
    copyStrings(first, count, bytes.memoryAddress(), total);
    return column(count, workspace, offsets, bytes);
  }

  private static void copyStrings(long first, int count, long target, int total) {
    long from = first;
    long to = target;
    for (int i = 0; i < count; i++) {
      int size = Native.getInt(from);
      Bytes.copyAhead(from + Integer.BYTES, to, size, target + total);
      from += Integer.BYTES + (long) size;
      to += size;
    }
  }

  private int nextLength() throws CorruptException {
    int size = Native.getInt(position);
    position += Integer.BYTES;
    require(size >= 0 && size <= end - position, "a value is longer than its page");
    return size;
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
  private void addInt96(ColumnBuilder to) {
    long days = Native.getInt(position + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
    long nanos = Native.getLong(position);
    to.addBits(type.rebased(days * 86_400 * ticks + nanos / (1_000_000_000 / ticks)));
  }

  private void addBytes(ColumnBuilder to) throws CorruptException {
    int size = type.physical() == Type.BYTE_ARRAY ? nextLength() : type.width();
    long start = position;
    position += size - type.width();
    if (to.kind() != Kind.DECIMAL) {
      Bytes.copy(start, to.addRoom(size), size);
    } else if (size <= Long.BYTES) {
      to.addUnscaled(
          size == 0 ? 0 : Long.reverseBytes(Native.getLong(start)) >> (Long.SIZE - 8 * size));
    } else {
      BigInteger unscaled = new BigInteger(Bytes.read(start, size));
      require(unscaled.bitLength() < 8 * to.width(), "a decimal has too many digits");
      to.addUnscaled(unscaled);
    }
  }
}
