package dev.arrayfuse.internal.io.json;

import static dev.arrayfuse.internal.io.json.Tokens.UNUSUAL;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.Native;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/// Adds the strings, numbers and booleans of a [PlainParser] to their columns, or with no column
/// only checks them. Addresses are as in [Tokens].
final class PlainScalars {
  private static final int LONG_DIGITS = 18;
  private static final int FLOAT_DIGITS = 7;
  private static final double[] POWERS =
      DoubleStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();

  private PlainScalars() {}

  static long bool(long at, @Nullable ColumnBuilder to) {
    if (to != null) {
      to.addBits(Native.getByte(at) == 't' ? 1 : 0);
    }
    return Tokens.afterBoolean(at);
  }

  static long string(long at, @Nullable ColumnBuilder to) {
    if (Native.getByte(at) != '"') {
      return UNUSUAL;
    }
    long ascii = Tokens.endOfAscii(at + 1);
    boolean isAscii = Native.getByte(ascii) == '"';
    long after = isAscii ? ascii + 1 : Tokens.afterString(ascii);
    if (to != null && after != UNUSUAL) {
      int size = (int) ((isAscii ? ascii : Backslashes.undo(ascii, after - 1)) - at - 1);
      Bytes.copy(at + 1, to.addRoom(size), size);
    }
    return after;
  }

  static long integer(long start, @Nullable ColumnBuilder to) {
    boolean isNegative = Native.getByte(start) == '-';
    long first = start + (isNegative ? 1 : 0);
    long at = first;
    long value = 0;
    for (int digit; (digit = (char) (Native.getByte(at) - '0')) < 10; at++) {
      value = 10 * value + digit;
    }
    if (!isWhole(first, at, LONG_DIGITS)) {
      return UNUSUAL;
    }
    if (to != null) {
      if (value >>> (8 * to.width() - 1) != 0) {
        return UNUSUAL;
      }
      to.addBits(isNegative ? -value : value);
    }
    // The caller finds no comma where a fraction follows.
    return at;
  }

  private static boolean isWhole(long first, long end, int mostDigits) {
    return end > first
        && end - first <= mostDigits
        && (Native.getByte(first) != '0' || end == first + 1);
  }

  /// Takes only numbers that leave an inferred `DOUBLE` one.
  static long real(long start, @Nullable ColumnBuilder to) {
    boolean isNegative = Native.getByte(start) == '-';
    long first = start + (isNegative ? 1 : 0);
    long at = first;
    long digits = 0;
    for (int digit; (digit = (char) (Native.getByte(at) - '0')) < 10; at++) {
      digits = 10 * digits + digit;
    }
    long point = at;
    boolean isFloat = to != null && to.width() == Float.BYTES;
    if (!isWhole(first, point, isFloat ? FLOAT_DIGITS : NumberShape.EXACT_DIGITS)) {
      return UNUSUAL;
    }
    if (Native.getByte(point) == '.') {
      for (int digit; (digit = (char) (Native.getByte(++at) - '0')) < 10; ) {
        digits = 10 * digits + digit;
      }
    }
    if (isFloat
        || at == point + 1
        || at - first > NumberShape.EXACT_DIGITS
        || (Native.getByte(at) | ' ') == 'e') {
      return longReal(start, at, Tokens.afterFraction(point), to);
    }
    if (to != null) {
      // Both are exact, so the one division rounds as a parser must.
      double value = digits / POWERS[(int) Math.max(0, at - point - 1)];
      to.addBits(Double.doubleToRawLongBits(isNegative ? -value : value));
    }
    return at;
  }

  private static long longReal(long start, long exponent, long end, @Nullable ColumnBuilder to) {
    int significant = 0;
    for (long at = start; at < exponent; at++) {
      significant += Native.getByte(at) >= (significant > 0 ? '0' : '1') ? 1 : 0;
    }
    if (end == UNUSUAL || significant > NumberShape.DOUBLE_DIGITS) {
      return UNUSUAL;
    }
    String text = new String(Bytes.read(start, (int) (end - start)), ISO_8859_1);
    boolean isFloat = to != null && to.width() == Float.BYTES;
    double value =
        isFloat ? NumberInput.parseFloat(text, true) : NumberInput.parseDouble(text, true);
    if (to != null) {
      to.addBits(
          isFloat ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
    }
    return Double.isInfinite(value) || (value == 0 && significant > 0) ? UNUSUAL : end;
  }
}
