package dev.arrayfuse.internal.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.arrayfuse.internal.io.column.Numbers;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;

/// What the numbers in one place of the rows need: `BIGINT`, else `DOUBLE`, else a decimal.
final class NumberShape {
  /// Every whole number of so many digits is a double.
  static final int EXACT_DIGITS = 15;

  /// No more are needed to tell two doubles apart.
  static final int DOUBLE_DIGITS = 17;

  /// The most that a decimal of an expression has.
  private static final int DECIMAL_DIGITS = 38;

  private boolean allLong = true;
  private boolean allWhole = true;
  private boolean allDouble = true;
  private boolean allFinite = true;
  private long wholeDigits;
  private long scale;

  void addNonFinite() {
    allLong = false;
    allWhole = false;
    allFinite = false;
  }

  void addAll(NumberShape other) {
    allLong &= other.allLong;
    allWhole &= other.allWhole;
    allDouble &= other.allDouble;
    allFinite &= other.allFinite;
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    scale = Math.max(scale, other.scale);
  }

  void add(JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT) {
      int length = parser.getTextLength();
      if (length > EXACT_DIGITS) {
        allLong &= parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
        allDouble = allDouble && Numbers.survives(parser.getDecimalValue(), Double.BYTES);
      }
      boolean negative = parser.getTextCharacters()[parser.getTextOffset()] == '-';
      wholeDigits = Math.max(wholeDigits, length - (negative ? 1 : 0));
    } else if (parser.isNaN()) {
      addNonFinite();
    } else {
      allLong = false;
      allWhole = false;
      addFraction(parser);
    }
  }

  /// Counts digits in the text, which is much faster than to parse it.
  private void addFraction(JsonParser parser) throws IOException {
    char[] text = parser.getTextCharacters();
    int start = parser.getTextOffset();
    int end = start + parser.getTextLength();
    int point = end;
    int significant = 0;
    boolean hasExponent = false;
    for (int i = start; i < end && !hasExponent; i++) {
      char c = text[i];
      point = c == '.' ? i : point;
      hasExponent = c > '9';
      significant += (c >= (significant > 0 ? '0' : '1') && c <= '9') ? 1 : 0;
    }
    if (hasExponent && isBeyondDecimals(parser)) {
      wholeDigits = Integer.MAX_VALUE;
      return;
    }
    if (hasExponent) {
      BigDecimal value = parser.getDecimalValue();
      wholeDigits = Math.max(wholeDigits, (long) value.precision() - value.scale());
      scale = Math.max(scale, value.scale());
    } else {
      wholeDigits = Math.max(wholeDigits, point - start - (text[start] == '-' ? 1 : 0));
      scale = Math.max(scale, end - point - 1);
    }
    if (allDouble && significant > DOUBLE_DIGITS) {
      allDouble = isPrintedDouble(parser.getDecimalValue().stripTrailingZeros());
    }
  }

  /// Near the ends of an `int`, an exponent is too much even for `BigDecimal`.
  private static boolean isBeyondDecimals(JsonParser parser) throws IOException {
    try {
      return Math.abs((long) parser.getDecimalValue().scale()) > Integer.MAX_VALUE / 2;
    } catch (NumberFormatException _) {
      return true;
    }
  }

  /// Whether the value is what printing some double to that many digits gives.
  private static boolean isPrintedDouble(BigDecimal value) {
    double nearest = value.doubleValue();
    return Numbers.survives(value, Double.BYTES)
        || (Double.isFinite(nearest)
            && new BigDecimal(nearest).round(new MathContext(value.precision())).compareTo(value)
                == 0);
  }

  /// Where no type holds them all it is `DOUBLE`, as in Spark.
  ArrowType type() {
    if (allLong) {
      return new ArrowType.Int(64, true);
    }
    if ((allWhole || !allDouble) && allFinite && wholeDigits + scale <= DECIMAL_DIGITS) {
      return new ArrowType.Decimal(DECIMAL_DIGITS, (int) scale, 128);
    }
    return new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
  }
}
