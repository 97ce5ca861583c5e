package dev.arrayfuse.internal.parity.random;

import static dev.arrayfuse.internal.expr.DataType.Simple.BIGINT;
import static dev.arrayfuse.internal.expr.DataType.Simple.BOOLEAN;
import static dev.arrayfuse.internal.expr.DataType.Simple.DOUBLE;
import static dev.arrayfuse.internal.expr.DataType.Simple.FLOAT;
import static dev.arrayfuse.internal.expr.DataType.Simple.INT;
import static dev.arrayfuse.internal.expr.DataType.Simple.SMALLINT;
import static dev.arrayfuse.internal.expr.DataType.Simple.TINYINT;

import dev.arrayfuse.internal.expr.DataType;
import java.util.List;

/// The types that are generated.
final class Types {
  /// In the order in which Spark widens them, as `NUMBERS` is.
  static final List<DataType> INTEGERS = List.of(TINYINT, SMALLINT, INT, BIGINT);

  static final List<DataType> NUMBERS = List.of(TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE);
  static final List<DataType> SCALARS =
      List.of(BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE);
  static final int MAX_NESTING = 3;

  private Types() {}

  static boolean isInteger(DataType type) {
    return INTEGERS.contains(type);
  }

  static boolean isFloat(DataType type) {
    return type == FLOAT || type == DOUBLE;
  }

  static boolean isNumber(DataType type) {
    return NUMBERS.contains(type);
  }

  static boolean isScalar(DataType type) {
    return !isArray(type);
  }

  static boolean isArray(DataType type) {
    return type instanceof DataType.Array;
  }

  /// Whether an array of that type is generated too.
  static boolean canNest(DataType type) {
    return nesting(type) < MAX_NESTING;
  }

  static DataType arrayOf(DataType element) {
    return new DataType.Array(element);
  }

  static DataType elementOf(DataType array) {
    return ((DataType.Array) array).element();
  }

  static int nesting(DataType type) {
    return isArray(type) ? 1 + nesting(elementOf(type)) : 0;
  }

  static DataType innermost(DataType type) {
    return isArray(type) ? innermost(elementOf(type)) : type;
  }

  /// As many levels of array as `type` has, around another scalar.
  static DataType withInnermost(DataType type, DataType scalar) {
    return isArray(type) ? arrayOf(withInnermost(elementOf(type), scalar)) : scalar;
  }

  /// The types that Spark widens to `type` when they meet it, itself among them.
  static List<DataType> widenedTo(DataType type, boolean ansi) {
    if (isArray(type)) {
      return widenedTo(elementOf(type), ansi).stream().map(Types::arrayOf).toList();
    }
    // In ANSI mode an integer and a FLOAT make a DOUBLE.
    return !isNumber(type) || (ansi && type == FLOAT)
        ? List.of(type)
        : NUMBERS.subList(0, NUMBERS.indexOf(type) + 1);
  }
}
