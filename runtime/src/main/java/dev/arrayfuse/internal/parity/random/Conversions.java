package dev.arrayfuse.internal.parity.random;

import static dev.arrayfuse.internal.expr.DataType.Simple.BINARY;
import static dev.arrayfuse.internal.expr.DataType.Simple.BOOLEAN;
import static dev.arrayfuse.internal.expr.DataType.Simple.DATE;
import static dev.arrayfuse.internal.expr.DataType.Simple.STRING;
import static dev.arrayfuse.internal.expr.Types.contains;
import static dev.arrayfuse.internal.expr.Types.isDateOrTimestamp;
import static dev.arrayfuse.internal.expr.Types.isNumeric;
import static dev.arrayfuse.internal.parity.random.Rule.call;
import static dev.arrayfuse.internal.parity.random.Rule.cast;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Struct;
import java.util.List;

/// Gets a value of one type from one of another, so that a lambda reads its variable whatever it
/// must give.
final class Conversions {
  private Conversions() {}

  /// Whether [#convert] has a way.
  static boolean exists(DataType from, DataType to) {
    return casts(from, to)
        || (RandomTypes.ALL_SCALARS.contains(from)
            && (RandomTypes.isScalar(to)
                || to instanceof DataType.Decimal
                || isDateOrTimestamp(to)));
  }

  static String convert(Scope scope, String text, DataType from, DataType to) {
    if (from.equals(to)) {
      return text;
    }
    if (to == BOOLEAN) {
      return Rule.infix(text, scope.dice().word("<", ">", ">=", "!="), scope.literal(from));
    }
    if (casts(from, to)) {
      return cast(text, to);
    }
    String measure =
        from == STRING || from == BINARY
            ? call("octet_length", text)
            : isDateOrTimestamp(from)
                ? call("day", text)
                : isNumeric(from)
                    ? "try_cast(" + text + " AS SMALLINT)"
                    : "(hash(" + text + ") % 9)";
    return isDateOrTimestamp(to)
        ? cast(call("date_from_unix_date", measure), to)
        : cast(measure, to);
  }

  /// Whether both modes have the cast, and it succeeds for many values.
  private static boolean casts(DataType from, DataType to) {
    if (RandomTypes.isArray(from) && RandomTypes.isArray(to)) {
      return casts(RandomTypes.elementOf(from), RandomTypes.elementOf(to));
    }
    return from.equals(to)
        || to == STRING
        || (from == STRING && to == BINARY)
        || ((isNumeric(from) || from == BOOLEAN) && (isNumeric(to) || to == BOOLEAN))
        || (isDateOrTimestamp(from) && isDateOrTimestamp(to));
  }

  /// A type that can be cast to the given one.
  static DataType source(Scope scope, DataType to) {
    return switch (to) {
      case DataType.Array(DataType element) -> RandomTypes.arrayOf(source(scope, element));
      case MapOf(DataType key, DataType value) -> new MapOf(key, source(scope, value));
      case Struct(List<Field> fields) ->
          new Struct(
              fields.stream()
                  .map(field -> new Field(field.name(), source(scope, field.type())))
                  .toList());
      default -> {
        DataType from = scope.type(RandomTypes.ALL_SCALARS);
        yield casts(from, to) || (from == STRING && (to == DATE || isNumeric(to))) ? from : to;
      }
    };
  }

  /// `try_cast` refuses what could give a map a null key.
  static boolean canTry(DataType from, DataType to) {
    return !contains(from, MapOf.class::isInstance) && !contains(to, MapOf.class::isInstance);
  }
}
