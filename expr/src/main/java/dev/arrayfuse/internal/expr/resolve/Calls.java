package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Variable;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Matches;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Overload;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.cast.CastRules;
import dev.arrayfuse.internal.expr.function.cast.Casts;
import dev.arrayfuse.internal.expr.function.cast.TemporalCasts;
import dev.arrayfuse.internal.expr.function.collection.CollectionSyntax;
import dev.arrayfuse.internal.expr.function.logic.FailingCalls;
import dev.arrayfuse.internal.expr.function.number.Decimals;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.function.table.Definition.Conversion;
import dev.arrayfuse.internal.expr.function.table.Definition.Form;
import dev.arrayfuse.internal.expr.function.table.Definition.Iteration;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Site;
import dev.arrayfuse.internal.expr.function.time.Present;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Builds typed calls. Within one projection, a function at the same types has one [Overload].
final class Calls {
  /// @param types the numbers of the parameters' types and of the result's
  private record Key(String name, Implementation function, List<Integer> types, Mode mode) {}

  private final Mode mode;
  private final ZoneId zone;
  private final Map<String, Matches> lookups;
  private final Present present;
  private final Coercion coercion;
  private final Constants constants = new Constants(_ -> null);
  private final Constants foldables;
  private final TypeChecks types = new TypeChecks();
  private final Arguments arguments;
  private final Forms forms;
  private final Map<Key, Overload> overloads = new HashMap<>();
  private final Map<DataType, Integer> typeNumbers = new HashMap<>();
  private final IdentityHashMap<DataType, Integer> numberedTypes = new IdentityHashMap<>();
  private final AtomicInteger variableCount;
  private final Occasions occasions = new Occasions();

  Calls(Mode mode, ZoneId zone, Map<String, Matches> lookups, Present present) {
    this(mode, zone, lookups, present, new AtomicInteger());
  }

  /// @param variableCount shared by all that build calls for one projection
  Calls(
      Mode mode,
      ZoneId zone,
      Map<String, Matches> lookups,
      Present present,
      AtomicInteger variableCount) {
    this.lookups = lookups;
    this.variableCount = variableCount;
    this.mode = mode;
    this.zone = zone;
    this.present = present;
    this.foldables = new Constants(present::whenCompiled);
    this.coercion = new Coercion(mode == Mode.ANSI);
    this.arguments = new Arguments(this, coercion);
    this.forms = new Forms(this);
  }

  Mode mode() {
    return mode;
  }

  Arguments arguments() {
    return arguments;
  }

  ZoneId zone() {
    return zone;
  }

  Map<String, Matches> lookups() {
    return lookups;
  }

  Coercion coercion() {
    return coercion;
  }

  Constants constants() {
    return constants;
  }

  /// As [CallBuilder#constant].
  @Nullable Literal foldable(Expr value) {
    return foldables.valueOf(value);
  }

  TypeChecks types() {
    return types;
  }

  Occasions occasions() {
    return occasions;
  }

  Forms forms() {
    return forms;
  }

  ResolvingCallBuilder builder(String name, Span span) {
    return new ResolvingCallBuilder(this, name, mode, span, List.of());
  }

  /// A variable that no name refers to.
  Variable newVariable(DataType type) {
    return new Variable(variableCount.getAndIncrement(), type);
  }

  /// Calls a function of the table that takes no lambda, on a number of arguments that it accepts.
  Expr apply(String name, Span span, Expr... values) {
    return apply(name, List.of(values), span);
  }

  Expr apply(String name, List<Expr> values, Span span) {
    return apply(name, Functions.get(name), values, List.of(), span);
  }

  /// @param names see [dev.arrayfuse.internal.expr.function.table.CallBuilder#argumentName]
  Expr apply(
      String name,
      Definition function,
      List<Expr> values,
      List<@Nullable String> names,
      Span span) {
    ResolvingCallBuilder call =
        new ResolvingCallBuilder(this, name, function.modeIn(mode), span, names);
    boolean isTemporal =
        function.temporalForm() != null
            && values.stream().map(Expr::type).anyMatch(Types::isTemporal);
    Expr result =
        switch (Objects.requireNonNull(isTemporal ? function.temporalForm() : function.body())) {
          case Definition.Generator _ -> throw new IllegalArgumentException(name + " gives rows");
          case Implementation method ->
              coerceAndLink(name, function.signature(), method, values, call.mode(), span);
          case CallRule rule -> rule.build(call, values);
          case Form form -> forms.rewrite(name, form, values, span);
          case Conversion conversion ->
              writtenCast(values.getFirst(), conversion.type(), mode, span);
          case Iteration _ -> throw new IllegalArgumentException(name + " takes a lambda");
        };
    // Unless both are numbers, a `try_` function of Spark's also swallows its operands' errors.
    return function.modeIn(Mode.ANSI) == Mode.TRY
            && !values.stream().allMatch(value -> Types.isNumeric(value.type()))
        ? link("attempt", FailingCalls.ATTEMPT, List.of(result), result.type(), mode, span)
        : result;
  }

  Expr coerceAndLink(
      String name,
      Signature signature,
      Implementation function,
      List<Expr> values,
      Mode callMode,
      Span span) {
    if (signature.unify() == Signature.Unify.COMPARISON) {
      int order =
          pastBigint(values.getFirst(), values.getLast())
              - pastBigint(values.getLast(), values.getFirst());
      if (order != 0) {
        return new Literal(name.startsWith(">") == (order > 0), Simple.BOOLEAN);
      }
    }
    List<Expr> coerced = arguments.coerce(name, signature, values, span);
    DataType result = resultType(signature.returns(), coerced);
    return link(name, function, coerced, result, callMode, span);
  }

  /// The same function and mode as `call`, on arguments of other types.
  Call relink(Call call, List<Expr> values, DataType result) {
    Overload overload = call.overload();
    Implementation function =
        switch (overload.intrinsic()) {
          case ARRAY_ITEM -> CollectionSyntax.SUBSCRIPT;
          case ELEMENT_AT -> CollectionSyntax.ELEMENT_AT;
          case null, default -> (Implementation) Functions.get(overload.name()).body();
        };
    return link(overload.name(), function, values, result, overload.mode(), call.span());
  }

  Expr cast(Expr value, DataType type, Span span) {
    return cast(value, type, mode, span);
  }

  Expr cast(Expr value, DataType type, Mode castMode, Span span) {
    if (value.type().equals(type)) {
      return value;
    }
    if (Coercion.sameShape(value.type(), type)) {
      return retype(value, type, span);
    }
    Expr special = TemporalCasts.rewrite(builder("cast", span), value, type, present);
    return special != null
        ? special
        : link("cast", Casts.between(value.type(), type), List.of(value), type, castMode, span);
  }

  /// A cast that the user wrote, which may not be allowed.
  Expr writtenCast(Expr value, DataType type, Mode castMode, Span span) {
    types.checkComputable(type, span);
    if (!CastRules.allows(value.type(), type, castMode)) {
      throw Mismatches.cast(value.type(), type, castMode, span);
    }
    return cast(value, type, castMode, span);
  }

  /// The same value under a type that holds it alike.
  Expr retype(Expr value, DataType type, Span span) {
    Expr source =
        Trees.calls(value, Intrinsic.RETYPE) ? ((Call) value).arguments().getFirst() : value;
    return source.type().equals(type)
        ? source
        : link("retype", CollectionSyntax.RETYPE, List.of(source), type, mode, span);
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

  Call link(
      String name,
      Implementation function,
      List<Expr> values,
      DataType result,
      Mode callMode,
      Span span) {
    List<Integer> numbers = new ArrayList<>(values.size() + 1);
    for (Expr value : values) {
      numbers.add(number(value.type()));
    }
    numbers.add(number(result));
    Key key = new Key(name, function, numbers, callMode);
    Overload overload = overloads.get(key);
    if (overload == null) {
      List<DataType> parameters = values.stream().map(Expr::type).toList();
      overload = function.link(name, new Site(parameters, result, callMode, zone));
      overloads.put(key, overload);
    }
    return new Call(overload, values, span);
  }

  /// Equal for equal types. It spares each call on a wide struct the hashing of all its fields.
  private int number(DataType type) {
    return numberedTypes.computeIfAbsent(
        type, _ -> typeNumbers.computeIfAbsent(type, _ -> typeNumbers.size()));
  }

  private static DataType resultType(Signature.Returns returns, List<Expr> values) {
    DataType first = values.isEmpty() ? Simple.VOID : values.getFirst().type();
    return switch (returns) {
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
      default -> Objects.requireNonNull(returns.fixed());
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
