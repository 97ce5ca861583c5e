package dev.arrayfuse.internal.expr;

import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Opaque;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.DataType.Time;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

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

  public static boolean isTimestamp(DataType type) {
    return type == Simple.TIMESTAMP || type == Simple.TIMESTAMP_NTZ;
  }

  public static boolean isDateOrTimestamp(DataType type) {
    return type == Simple.DATE || isTimestamp(type);
  }

  /// A date, a timestamp or an interval.
  public static boolean isTemporal(DataType type) {
    return isDateOrTimestamp(type) || type instanceof Interval;
  }

  /// Whether both are year-month intervals, or both day-time ones.
  public static boolean areLikeIntervals(DataType a, DataType b) {
    return a instanceof Interval left
        && b instanceof Interval right
        && left.isYearMonth() == right.isYearMonth();
  }

  public static boolean isNested(DataType type) {
    return type instanceof Array || type instanceof MapOf || type instanceof Struct;
  }

  /// The types directly inside a nested one: the element's, the key's and the value's, or the
  /// fields'.
  public static List<DataType> children(DataType type) {
    return switch (type) {
      case Array(DataType element) -> List.of(element);
      case MapOf(DataType key, DataType value) -> List.of(key, value);
      case Struct(List<Field> fields) -> fields.stream().map(Field::type).toList();
      default -> List.of();
    };
  }

  /// Whether two nested types are of one kind, and the test holds for each pair of their children.
  public static boolean pairwise(DataType a, DataType b, BiPredicate<DataType, DataType> test) {
    List<DataType> left = children(a);
    List<DataType> right = children(b);
    boolean holds = isNested(a) && a.getClass() == b.getClass() && left.size() == right.size();
    for (int i = 0; holds && i < left.size(); i++) {
      holds = test.test(left.get(i), right.get(i));
    }
    return holds;
  }

  /// Whether the type, or any inside it, passes the test.
  public static boolean contains(DataType type, Predicate<DataType> test) {
    if (test.test(type)) {
      return true;
    }
    for (DataType child : children(type)) {
      if (contains(child, test)) {
        return true;
      }
    }
    return false;
  }

  /// Whether values of this type can be operands. The others can only pass through.
  public static boolean isComputable(DataType type) {
    return !(type instanceof Opaque || type instanceof Time)
        && (!isNested(type) || children(type).stream().allMatch(Types::isComputable));
  }

  /// Whether values of this type can be compared, which maps cannot.
  public static boolean isOrdered(DataType type) {
    return !isNested(type) || !contains(type, MapOf.class::isInstance);
  }

  /// The array of entries that holds a map's values alike.
  public static Array entries(MapOf map) {
    return new Array(
        new Struct(List.of(new Field("key", map.key()), new Field("value", map.value()))));
  }

  /// The type under all the levels of array.
  public static DataType leaf(DataType type) {
    return type instanceof Array(DataType element) ? leaf(element) : type;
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
