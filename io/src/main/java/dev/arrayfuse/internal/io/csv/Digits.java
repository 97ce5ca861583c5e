package dev.arrayfuse.internal.io.csv;

import dev.arrayfuse.internal.io.column.Numbers;
import java.math.BigDecimal;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;

/// The type that some numbers need, by the rules for JSON's. Codes such as `007` need a string.
final class Digits {
  private static final int EXACT_DIGITS = 15;
  private static final int DOUBLE_DIGITS = 17;
  private static final int DECIMAL_DIGITS = 38;
  private static final int LONGEST = 400;

  private boolean hasCode;
  private boolean allLong = true;
  private boolean allWhole = true;
  private boolean allDouble = true;
  private boolean allFinite = true;
  private int wholeDigits;
  private int scale;

  /// Takes a number as Java writes it.
  void add(String text) {
    if (Numbers.isNonFinite(text)) {
      allLong = false;
      allFinite = false;
      return;
    }
    int first = text.startsWith("-") ? 1 : 0;
    boolean hasZeroInFront =
        text.startsWith("0", first) && text.length() > first + 1 && text.charAt(first + 1) != '.';
    hasCode |= hasZeroInFront || text.startsWith("+") || text.length() > LONGEST;
    if (hasCode) {
      return;
    }
    BigDecimal value = new BigDecimal(text);
    boolean isWhole = value.scale() == 0;
    allWhole &= isWhole;
    allLong =
        allLong
            && isWhole
            && (value.precision() <= DOUBLE_DIGITS || value.toBigInteger().bitLength() < Long.SIZE);
    allDouble =
        allDouble
            && (value.precision() <= (isWhole ? EXACT_DIGITS : DOUBLE_DIGITS)
                || Numbers.survives(value, Double.BYTES));
    wholeDigits = Math.max(wholeDigits, value.precision() - value.scale());
    scale = Math.max(scale, value.scale());
    // No double holds these either, and they are more likely keys than amounts.
    hasCode |= wholeDigits > (isWhole ? DECIMAL_DIGITS : Double.MAX_EXPONENT * 3 / 10);
  }

  ArrowType type() {
    if (hasCode) {
      return ArrowType.Utf8.INSTANCE;
    }
    if (allLong) {
      return new ArrowType.Int(Long.SIZE, true);
    }
    return (allWhole || !allDouble) && allFinite && wholeDigits + scale <= DECIMAL_DIGITS
        ? new ArrowType.Decimal(DECIMAL_DIGITS, scale, 128)
        : new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
  }
}
