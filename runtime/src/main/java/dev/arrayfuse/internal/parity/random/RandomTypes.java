package dev.arrayfuse.internal.parity.random;

import static dev.arrayfuse.internal.expr.DataType.Simple.BIGINT;
import static dev.arrayfuse.internal.expr.DataType.Simple.BOOLEAN;
import static dev.arrayfuse.internal.expr.DataType.Simple.DOUBLE;
import static dev.arrayfuse.internal.expr.DataType.Simple.FLOAT;
import static dev.arrayfuse.internal.expr.DataType.Simple.INT;
import static dev.arrayfuse.internal.expr.DataType.Simple.SMALLINT;
import static dev.arrayfuse.internal.expr.DataType.Simple.TINYINT;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.Interval.Unit;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/// The types that are generated.
final class RandomTypes {
  /// In the order in which Spark widens them, as `NUMBERS` is.
  static final List<DataType> INTEGERS = List.of(TINYINT, SMALLINT, INT, BIGINT);

  static final List<DataType> NUMBERS = List.of(TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE);
  static final List<DataType> SCALARS =
      List.of(BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE);

  /// On both sides of what 64 bits hold.
  static final List<DataType> DECIMALS =
      List.of(
          new Decimal(4, 1),
          new Decimal(10, 2),
          new Decimal(9, 0),
          new Decimal(18, 4),
          new Decimal(20, 0),
          new Decimal(38, 10));

  static final DataType DAY_TIME = new Interval(Unit.DAY, Unit.SECOND);
  static final DataType YEAR_MONTH = new Interval(Unit.YEAR, Unit.MONTH);

  /// Every type that has no parts. The common ones come more than once.
  static final List<DataType> ALL_SCALARS =
      Stream.of(
              SCALARS,
              DECIMALS,
              List.of(
                  INT,
                  INT,
                  DOUBLE,
                  Simple.DATE,
                  Simple.DATE,
                  Simple.TIMESTAMP,
                  Simple.TIMESTAMP,
                  Simple.TIMESTAMP_NTZ),
              List.of(DAY_TIME, YEAR_MONTH, Simple.BINARY),
              Collections.nCopies(7, Simple.STRING))
          .<DataType>flatMap(List::stream)
          .toList();

  private static final int MAX_NESTING = 3;

  private RandomTypes() {}

  static boolean isNumber(DataType type) {
    return NUMBERS.contains(type);
  }

  /// A boolean or a number.
  static boolean isScalar(DataType type) {
    return SCALARS.contains(type);
  }

  /// A boolean, a number, or arrays of them: what a device computes on.
  static boolean isPlain(DataType type) {
    return isScalar(Types.leaf(type));
  }

  /// Any type, with at most that many levels of struct, map and array.
  static DataType draw(Dice dice, int levels) {
    return switch (levels == 0 ? 0 : dice.between(0, 7)) {
      case 1, 2 -> drawStruct(dice, levels);
      case 3 -> drawMap(dice, levels);
      case 4 -> arrayOf(draw(dice, levels - 1));
      default -> dice.among(ALL_SCALARS);
    };
  }

  static DataType drawStruct(Dice dice, int levels) {
    List<DataType.Field> fields = new ArrayList<>();
    for (int left = dice.number(1, 2, 2, 3); left > 0; left--) {
      fields.add(new DataType.Field("f" + fields.size(), draw(dice, levels - 1)));
    }
    return new DataType.Struct(fields);
  }

  static DataType.MapOf drawMap(Dice dice, int levels) {
    DataType key =
        dice.percent(70) ? dice.among(List.of(Simple.STRING, INT)) : dice.among(ALL_SCALARS);
    return new DataType.MapOf(key, draw(dice, levels - 1));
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

  /// An array's element, or a map's entry.
  static DataType elementOf(DataType array) {
    return (array instanceof DataType.MapOf map ? Types.entries(map) : (DataType.Array) array)
        .element();
  }

  static int nesting(DataType type) {
    return isArray(type) ? 1 + nesting(elementOf(type)) : 0;
  }

  /// As many levels of array as `type` has, around another scalar.
  static DataType withInnermost(DataType type, DataType scalar) {
    return isArray(type) ? arrayOf(withInnermost(elementOf(type), scalar)) : scalar;
  }

  /// The types that Spark widens to `type` when they meet it, itself among them.
  static List<DataType> widenedTo(DataType type, boolean ansi) {
    if (isArray(type)) {
      return widenedTo(elementOf(type), ansi).stream().map(RandomTypes::arrayOf).toList();
    }
    // In ANSI mode an integer and a FLOAT make a DOUBLE.
    return !isNumber(type) || (ansi && type == FLOAT)
        ? List.of(type)
        : NUMBERS.subList(0, NUMBERS.indexOf(type) + 1);
  }
}
