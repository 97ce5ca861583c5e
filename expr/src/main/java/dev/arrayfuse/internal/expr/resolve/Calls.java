package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.Decimals;
import dev.arrayfuse.internal.expr.function.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.Intrinsic;
import dev.arrayfuse.internal.expr.function.Overload;
import dev.arrayfuse.internal.expr.function.Signature;
import dev.arrayfuse.internal.expr.function.Signature.Returns;
import dev.arrayfuse.internal.expr.function.Site;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Builds typed calls. Within one projection, a function at the same types has one [Overload].
final class Calls {
  private record Key(String name, Site site) {}

  private final Mode mode;
  private final ZoneId zone;
  private final Arguments arguments;
  private final Map<Key, Overload> overloads = new HashMap<>();

  Calls(Mode mode, ZoneId zone) {
    this.mode = mode;
    this.zone = zone;
    this.arguments = new Arguments(this, new Coercion(mode == Mode.ANSI));
  }

  Mode mode() {
    return mode;
  }

  Arguments arguments() {
    return arguments;
  }

  /// Calls a scalar function that is known to be in the table.
  Expr apply(String name, Span span, Expr... values) {
    return apply(
        name, (Scalar) Objects.requireNonNull(Functions.find(name)), List.of(values), span);
  }

  /// Coerces the arguments to the function's signature and calls it.
  Expr apply(String name, Scalar function, List<Expr> values, Span span) {
    if (function.signature().unify() == Signature.Unify.COMPARISON) {
      int order =
          pastBigint(values.getFirst(), values.getLast())
              - pastBigint(values.getLast(), values.getFirst());
      if (order != 0) {
        return new Literal(name.startsWith(">") == (order > 0), Simple.BOOLEAN);
      }
    }
    List<Expr> coerced = arguments.coerce(name, function, values, span);
    DataType result = resultType(function.signature().returns(), coerced);
    return link(
        name, function, coerced, result, Objects.requireNonNullElse(function.mode(), mode), span);
  }

  /// The same function and mode as `call`, on arguments of other types.
  Call retype(Call call, List<Expr> values, DataType result) {
    Overload overload = call.overload();
    Scalar function =
        overload.intrinsic() == Intrinsic.ARRAY_ITEM
            ? Functions.SUBSCRIPT
            : (Scalar) Objects.requireNonNull(Functions.find(overload.name()));
    return link(overload.name(), function, values, result, overload.mode(), call.span());
  }

  Expr cast(Expr value, DataType type, Span span) {
    return cast(value, type, mode, span);
  }

  Expr cast(Expr value, DataType type, Mode castMode, Span span) {
    if (value.type().equals(type)) {
      return value;
    }
    return link("cast", Functions.CAST, List.of(value), type, castMode, span);
  }

  /// Gives a bare `NULL` a type, and leaves anything else as it is.
  Expr castNull(Expr value, DataType type, Span span) {
    return value.type() == Simple.VOID ? cast(value, type, span) : value;
  }

  /// The sign of a decimal literal beyond `BIGINT` that is compared with an integer, else 0. Spark
  /// decides such a comparison without looking at the integer, even a null one.
  private static int pastBigint(Expr bound, Expr other) {
    if (!Types.isInteger(other.type()) || !(bound instanceof Literal(BigDecimal value, _))) {
      return 0;
    }
    boolean isPast =
        value.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0
            || value.compareTo(BigDecimal.valueOf(Long.MIN_VALUE)) < 0;
    return isPast ? value.signum() : 0;
  }

  private Call link(
      String name, Scalar function, List<Expr> values, DataType result, Mode callMode, Span span) {
    List<DataType> types = new ArrayList<>(values.size());
    for (Expr value : values) {
      types.add(value.type());
    }
    Key key = new Key(name, new Site(types, result, callMode, zone));
    Overload overload = overloads.get(key);
    if (overload == null) {
      overload = function.link(name, key.site());
      overloads.put(key, overload);
    }
    return new Call(overload, values, span);
  }

  private static DataType resultType(Signature.Returns returns, List<Expr> values) {
    DataType first = values.isEmpty() ? Simple.VOID : values.getFirst().type();
    return switch (returns) {
      case BOOLEAN -> Simple.BOOLEAN;
      case INT -> Simple.INT;
      case BIGINT -> Simple.BIGINT;
      case DOUBLE -> Simple.DOUBLE;
      case FIRST -> first;
      case ELEMENT -> ((Array) first).element();
      case ARRAY -> new Array(first);
      case WHOLE -> {
        if (first instanceof Decimal decimal) {
          yield decimal.scale() == 0 ? decimal : Decimals.rounded(decimal, 0);
        }
        yield Simple.BIGINT;
      }
      case SUM, PRODUCT, QUOTIENT, REMAINDER, ROUNDED ->
          first instanceof Decimal decimal ? decimalType(returns, decimal, values.get(1)) : first;
    };
  }

  private static DataType decimalType(Returns returns, Decimal first, Expr second) {
    return switch (returns) {
      case SUM -> Decimals.sum(first, (Decimal) second.type());
      case PRODUCT -> Decimals.product(first, (Decimal) second.type());
      case QUOTIENT -> Decimals.quotient(first, (Decimal) second.type());
      case REMAINDER -> Decimals.remainder(first, (Decimal) second.type());
      default -> Decimals.rounded(first, second instanceof Literal(Integer scale, _) ? scale : 0);
    };
  }
}
