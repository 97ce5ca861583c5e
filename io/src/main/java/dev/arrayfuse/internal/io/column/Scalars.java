package dev.arrayfuse.internal.io.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.MisfitException;
import java.math.BigDecimal;
import java.util.Base64;

/// Values that are not nested, as text and back. Binary is Base64, as in Spark's JSON.
public final class Scalars {
  private Scalars() {}

  /// The text of a row that is not null, in a column that is not indirect.
  public static String format(Column column, int row) {
    return switch (column.kind()) {
      case BOOLEAN -> Boolean.toString(column.bool(row));
      case INTEGER ->
          column.shape().isUnsigned()
              ? Long.toUnsignedString(column.integer(row))
              : Long.toString(column.integer(row));
      case REAL ->
          column.width() == 8
              ? Double.toString(column.real(row))
              : Float.toString((float) column.real(row));
      case DECIMAL -> column.decimal(row).toPlainString();
      case STRING -> new String(column.bytes(row), UTF_8);
      case BINARY -> Base64.getEncoder().encodeToString(column.bytes(row));
      case DATE, TIME, TIMESTAMP, DURATION, INTERVAL -> Temporals.format(column, row);
      case NULL, LIST, MAP, STRUCT, UNION ->
          throw new IllegalArgumentException("Not a scalar: " + column.field());
    };
  }

  /// Adds the value that the text stands for, or throws a [MisfitException].
  public static void parse(String text, ColumnBuilder to) {
    switch (to.kind()) {
      case BOOLEAN -> {
        boolean value = text.equalsIgnoreCase("true");
        if (!value && !text.equalsIgnoreCase("false")) {
          throw new MisfitException("it is neither true nor false");
        }
        to.addBits(value ? 1 : 0);
      }
      case INTEGER, DECIMAL -> Numbers.add(number(text), to);
      case REAL -> {
        if (Numbers.isNonFinite(text)) {
          Numbers.addRounded(Double.parseDouble(text.replace("INF", "Infinity")), to);
        } else {
          Numbers.addNearest(nearest(text), text, to);
        }
      }
      case STRING -> to.addBytes(utf8(text));
      case BINARY -> to.addBytes(base64(text));
      case DATE, TIME, TIMESTAMP, DURATION, INTERVAL -> Temporals.parse(text, to);
      case NULL, LIST, MAP, STRUCT, UNION -> throw new MisfitException("it is text");
    }
  }

  private static double nearest(String text) {
    return Math.copySign(number(text).doubleValue(), text.startsWith("-") ? -1 : 1);
  }

  private static BigDecimal number(String text) {
    try {
      if (text.length() <= 1000) {
        return new BigDecimal(text);
      }
    } catch (NumberFormatException _) {
      throw new MisfitException("it is not a number");
    }
    throw new MisfitException("it is too long for a number");
  }

  private static byte[] base64(String text) {
    try {
      return Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException _) {
      throw new MisfitException("it is not Base64");
    }
  }

  /// The JDK would silently turn half a surrogate pair into `?`.
  private static byte[] utf8(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        if (!Character.isSupplementaryCodePoint(text.codePointAt(i))) {
          throw new MisfitException("it has half of a surrogate pair");
        }
        i++;
      }
    }
    return text.getBytes(UTF_8);
  }
}
