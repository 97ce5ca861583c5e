package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.expr.DataType;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.Decimal;

/// Decimals, as unscaled values of 128 bits.
final class DecimalBuilder extends ColumnBuilder {
  private static final long WIDTH = 16;

  private final GrowingBuffer values = newBuffer();
  private final DataType.Decimal type;
  private final boolean isCompact;

  DecimalBuilder(Shape shape, DataType.Decimal type, BufferAllocator allocator) {
    super(shape, allocator);
    this.type = type;
    this.isCompact = type.precision() <= Decimal.MAX_LONG_DIGITS();
  }

  @Override
  void set(int position, SpecializedGetters source, int ordinal) {
    if (isCompact && (source instanceof UnsafeArrayData || source instanceof UnsafeRow)) {
      put(position, source.getLong(ordinal));
      return;
    }
    Decimal value = source.getDecimal(ordinal, type.precision(), type.scale());
    if (isCompact && value.scale() == type.scale()) {
      put(position, value.toUnscaledLong());
    } else {
      BigInteger unscaled =
          value.toJavaBigDecimal().setScale(type.scale(), RoundingMode.HALF_UP).unscaledValue();
      put(position, unscaled.longValue(), unscaled.shiftRight(Long.SIZE).longValue());
    }
  }

  @Override
  void setNull(int position) {
    put(position, 0);
  }

  private void put(int position, long unscaled) {
    put(position, unscaled, unscaled >> 63);
  }

  private void put(int position, long low, long high) {
    long at = values.address() + WIDTH * position;
    Native.putLong(at, low);
    Native.putLong(at + Long.BYTES, high);
  }

  @Override
  void reserve(int count) {
    values.reserve(WIDTH * count);
  }

  @Override
  long ownBytes() {
    return WIDTH * count();
  }
}
