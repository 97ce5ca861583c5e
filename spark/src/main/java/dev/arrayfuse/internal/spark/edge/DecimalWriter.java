package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.expr.DataType;
import org.apache.spark.sql.types.Decimal;

/// Decimals. One of up to 18 digits is its unscaled value, and a wider one is the bytes of
/// `BigInteger.toByteArray`.
final class DecimalWriter extends ValueWriter {
  private static final int WIDTH = 16;

  private final boolean isCompact;

  DecimalWriter(DataType.Decimal type) {
    isCompact = type.precision() <= Decimal.MAX_LONG_DIGITS();
  }

  @Override
  long write(int index, RowBytes out, int holder) {
    long value = data() + (long) WIDTH * index;
    if (isCompact) {
      return Native.getLong(value);
    }
    int size = size(value);
    return put(value, size, out, out.claim(size), holder);
  }

  /// A wide field has room for any value, even while it is null, since Spark updates it in place.
  @Override
  void writeField(int index, RowBytes out, int holder, int field, int word) {
    if (isCompact) {
      super.writeField(index, out, holder, field, word);
      return;
    }
    int start = out.claim(WIDTH);
    out.clearWords(start, WIDTH);
    long value = data() + (long) WIDTH * index;
    if (isNull(index)) {
      out.setBit(holder, field);
    }
    out.putLong(word, put(value, isNull(index) ? 0 : size(value), out, start, holder));
  }

  private static long put(long value, int size, RowBytes out, int start, int holder) {
    for (int i = 0; i < size; i++) {
      out.putByte(start + i, Native.getByte(value + size - 1 - i));
    }
    return UnsafeLayout.reference(start - holder, size);
  }

  /// The fewest bytes that hold the value and its sign.
  private static int size(long value) {
    long high = Native.getLong(value + Long.BYTES);
    long sign = high >> 63;
    int bits =
        high != sign
            ? 2 * Long.SIZE - Long.numberOfLeadingZeros(high ^ sign)
            : Long.SIZE - Long.numberOfLeadingZeros(Native.getLong(value) ^ sign);
    return bits / Byte.SIZE + 1;
  }
}
