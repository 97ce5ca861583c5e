package dev.arrayfuse.internal.expr;

import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;

/// Families of types.
public final class Types {
  private Types() {}

  public static boolean isInteger(DataType type) {
    return type == Simple.TINYINT
        || type == Simple.SMALLINT
        || type == Simple.INT
        || type == Simple.BIGINT;
  }

  public static boolean isFloating(DataType type) {
    return type == Simple.FLOAT || type == Simple.DOUBLE;
  }

  public static boolean isNumeric(DataType type) {
    return isInteger(type) || isFloating(type) || type instanceof Decimal;
  }

  /// Whether expressions can compute on values of this type at run time.
  public static boolean isComputable(DataType type) {
    DataType leaf = leaf(type);
    return leaf == Simple.VOID || leaf == Simple.BOOLEAN || isInteger(leaf) || isFloating(leaf);
  }

  /// Whether a constant can have this type.
  public static boolean isConstant(DataType type) {
    DataType leaf = leaf(type);
    return isComputable(leaf) || leaf == Simple.STRING || leaf instanceof Decimal;
  }

  /// The type under all the levels of array.
  public static DataType leaf(DataType type) {
    return type instanceof Array(DataType element) ? leaf(element) : type;
  }

  /// The type with `DOUBLE` in place of a decimal leaf.
  public static DataType decimalAsDouble(DataType type) {
    return switch (type) {
      case Array(DataType element) -> new Array(decimalAsDouble(element));
      case Decimal _ -> Simple.DOUBLE;
      default -> type;
    };
  }

  /// How many levels of array stand above the leaf.
  public static int dimensions(DataType type) {
    return type instanceof Array(DataType element) ? 1 + dimensions(element) : 0;
  }

  /// The greatest value of an integer type. Its complement is the least.
  public static long max(DataType integer) {
    if (integer == Simple.TINYINT) {
      return Byte.MAX_VALUE;
    }
    if (integer == Simple.SMALLINT) {
      return Short.MAX_VALUE;
    }
    return integer == Simple.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
  }

  public static boolean fits(long value, DataType integer) {
    long max = max(integer);
    return value >= ~max && value <= max;
  }

  /// Wraps `value` into an integer type.
  public static Number box(long value, DataType integer) {
    if (integer == Simple.TINYINT) {
      return (byte) value;
    }
    if (integer == Simple.SMALLINT) {
      return (short) value;
    }
    if (integer == Simple.INT) {
      return (int) value;
    }
    return value;
  }
}
