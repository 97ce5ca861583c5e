package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Native;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/// Integers, floats, dates, timestamps and intervals, which have the same bytes on both sides.
final class NumberBuilder extends ColumnBuilder {
  private enum Carrier {
    BYTE,
    SHORT,
    INT,
    LONG,
    FLOAT,
    DOUBLE
  }

  private static final int PIECE = 2048;

  private final GrowingBuffer values = newBuffer();
  private final ArrowType type;
  private final long width;
  private final Carrier carrier;

  NumberBuilder(Shape shape, BufferAllocator allocator) {
    super(shape, allocator);
    type = shape.type();
    width = shape.width();
    boolean isFloating = type instanceof ArrowType.FloatingPoint;
    carrier =
        switch (shape.width()) {
          case 1 -> Carrier.BYTE;
          case 2 -> Carrier.SHORT;
          case 4 -> isFloating ? Carrier.FLOAT : Carrier.INT;
          default -> isFloating ? Carrier.DOUBLE : Carrier.LONG;
        };
  }

  @Override
  void set(int position, SpecializedGetters source, int ordinal) {
    long at = address(position);
    switch (carrier) {
      case BYTE -> Native.putByte(at, source.getByte(ordinal));
      case SHORT -> Native.putShort(at, source.getShort(ordinal));
      case INT -> Native.putInt(at, source.getInt(ordinal));
      case LONG -> Native.putLong(at, source.getLong(ordinal));
      case FLOAT -> Native.putFloat(at, source.getFloat(ordinal));
      case DOUBLE -> Native.putDouble(at, source.getDouble(ordinal));
    }
  }

  /// What was there before could widen the range from which overflow checks are proved away.
  @Override
  void setNull(int position) {
    Column.putInteger(values.address(), (int) width, position, 0);
  }

  @Override
  void appendAll(ArrayData source) {
    if (!(source instanceof UnsafeArrayData array)) {
      super.appendAll(source);
      return;
    }
    int length = array.numElements();
    Object base = array.getBaseObject();
    long nulls = array.getBaseOffset() + Long.BYTES;
    int nullBytes = UnsafeLayout.nullBytes(length);
    int first = copy(base, nulls + nullBytes, length);
    for (int at = 0; at < nullBytes; at += Long.BYTES) {
      for (long word = Platform.getLong(base, nulls + at); word != 0; word &= word - 1) {
        markNull(first + 8 * at + Long.numberOfTrailingZeros(word));
      }
    }
  }

  @Override
  void appendStored(WritableColumnVector vector, int from, int length) {
    int first = count();
    if (vector.hasDictionary()) {
      decode(vector, from, length);
      return;
    }
    copyValues(vector, from, length);
    if (vector.hasNull()) {
      for (int i = 0; i < length; i++) {
        if (vector.isNullAt(from + i)) {
          markNull(first + i);
          setNull(first + i);
        }
      }
    }
  }

  /// The bulk getters would decode into an array first. A loop for each type keeps the calls
  /// direct.
  private void decode(WritableColumnVector vector, int from, int length) {
    int first = claim(length);
    long at = address(first);
    switch (carrier) {
      case INT -> {
        for (int i = 0; i < length; i++) {
          Native.putInt(
              at + 4L * i, isPresent(vector, from + i, first + i) ? vector.getInt(from + i) : 0);
        }
      }
      case LONG -> {
        for (int i = 0; i < length; i++) {
          Native.putLong(
              at + 8L * i, isPresent(vector, from + i, first + i) ? vector.getLong(from + i) : 0);
        }
      }
      case DOUBLE -> {
        for (int i = 0; i < length; i++) {
          Native.putDouble(
              at + 8L * i, isPresent(vector, from + i, first + i) ? vector.getDouble(from + i) : 0);
        }
      }
      case FLOAT -> {
        for (int i = 0; i < length; i++) {
          Native.putFloat(
              at + 4L * i, isPresent(vector, from + i, first + i) ? vector.getFloat(from + i) : 0);
        }
      }
      case BYTE, SHORT -> {
        for (int i = 0; i < length; i++) {
          int value =
              !isPresent(vector, from + i, first + i)
                  ? 0
                  : carrier == Carrier.BYTE ? vector.getByte(from + i) : vector.getShort(from + i);
          Column.putInteger(at, (int) width, i, value);
        }
      }
    }
  }

  /// Marks a null at that position.
  private boolean isPresent(WritableColumnVector vector, int row, int position) {
    if (vector.isNullAt(row)) {
      markNull(position);
      return false;
    }
    return true;
  }

  @Override
  void appendForeign(ColumnVector vector, int from, int length) {
    if (vector instanceof ArrowColumnVector arrow
        && arrow.getValueVector() instanceof BaseFixedWidthVector fixed
        && fixed.getField().getType().equals(type)) {
      int first = copy(null, fixed.getDataBufferAddress() + width * from, length);
      markNulls(fixed.getValidityBufferAddress(), from, length, first);
    } else if (vector.hasNull() || vector instanceof WritableColumnVector) {
      // The bulk getters of some vectors refuse nulls.
      super.appendForeign(vector, from, length);
    } else {
      copyValues(vector, from, length);
    }
  }

  /// The getters copy to the heap first, so they are asked for pieces that stay in the cache.
  private void copyValues(ColumnVector vector, int from, int length) {
    for (int done = 0; done < length; done += PIECE) {
      copyPiece(vector, from + done, Math.min(PIECE, length - done));
    }
  }

  private void copyPiece(ColumnVector vector, int from, int length) {
    switch (carrier) {
      case BYTE -> copy(vector.getBytes(from, length), Platform.BYTE_ARRAY_OFFSET, length);
      case SHORT -> copy(vector.getShorts(from, length), Platform.SHORT_ARRAY_OFFSET, length);
      case INT -> copy(vector.getInts(from, length), Platform.INT_ARRAY_OFFSET, length);
      case LONG -> copy(vector.getLongs(from, length), Platform.LONG_ARRAY_OFFSET, length);
      case FLOAT -> copy(vector.getFloats(from, length), Platform.FLOAT_ARRAY_OFFSET, length);
      case DOUBLE -> copy(vector.getDoubles(from, length), Platform.DOUBLE_ARRAY_OFFSET, length);
    }
  }

  private void markNulls(long validity, int from, int length, int first) {
    NullBits.forEach(validity, from, length, index -> markNull(first + index));
  }

  /// Appends packed values, and returns the position of the first.
  private int copy(@Nullable Object base, long offset, int length) {
    int first = claim(length);
    Platform.copyMemory(base, offset, null, address(first), width * length);
    return first;
  }

  private long address(int position) {
    return values.address() + width * position;
  }

  @Override
  void reserve(int count) {
    values.reserve(width * count);
  }

  @Override
  long ownBytes() {
    return width * count();
  }
}
