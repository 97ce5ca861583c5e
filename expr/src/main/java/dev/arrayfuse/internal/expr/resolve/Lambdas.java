package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Coalesce;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.HigherOrder.Kind;
import dev.arrayfuse.internal.expr.Expr.Lambda;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Variable;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.cast.CastRules;
import dev.arrayfuse.internal.expr.function.collection.CollectionSyntax;
import dev.arrayfuse.internal.expr.function.collection.MapFunctions;
import dev.arrayfuse.internal.expr.function.number.Decimals;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.function.table.Definition.Iteration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Binds the higher-order functions. Those on maps or on two arrays become a `TRANSFORM` or a
/// `FILTER` of an array of structs, whose fields are the lambda's parameters.
final class Lambdas {
  private final LambdaArguments arguments;
  private final Definition function;
  private final ResolvingCallBuilder call;
  private final Occasions occasions;

  /// The element's index, which the lambda takes only if it is named or a call needs it.
  private final Variable position;

  private boolean needsPosition;

  Lambdas(ResolvingCallBuilder call, Definition function, LambdaArguments arguments) {
    this.arguments = arguments;
    this.function = function;
    this.call = call;
    this.occasions = call.calls().occasions();
    this.position = call.variable(Simple.INT);
  }

  Expr bind() {
    return switch ((Iteration) function.body()) {
      case TRANSFORM -> overElements(Kind.TRANSFORM);
      case FILTER -> overElements(Kind.FILTER);
      case EXISTS -> overElements(Kind.EXISTS);
      case FORALL -> overElements(Kind.FORALL);
      case AGGREGATE -> aggregate();
      case SORT -> sort();
      case ZIP_WITH -> {
        List<Expr> arrays = List.of(array(0), array(1));
        Struct pair =
            new Struct(
                List.of(
                    new Field("left", element(arrays.getFirst())),
                    new Field("right", element(arrays.getLast()))));
        yield transform(
            call.link(CollectionSyntax.ZIP, new Array(pair), arrays),
            both -> step(2, fields(both)));
      }
      case MAP_FILTER -> {
        Expr map = map(0);
        yield call.retype(
            filter(entries(map), entry -> predicate(step(1, fields(entry)))), map.type());
      }
      case TRANSFORM_KEYS ->
          MapFunctions.fromEntries(
              call,
              transform(
                  entries(map(0)), entry -> entry(step(1, fields(entry)), call.field(entry, 1))));
      case TRANSFORM_VALUES -> withValues(entries(map(0)), 1);
      case MAP_ZIP_WITH -> withValues(MapFunctions.match(call, map(0), map(1)), 2);
    };
  }

  private Expr overElements(Kind kind) {
    Expr array = array(0);
    boolean hasIndex =
        (kind == Kind.TRANSFORM || kind == Kind.FILTER) && arguments.parameterCount(1) == 2;
    List<Variable> both = List.of(call.variable(element(array)), position);
    Lambda lambda = hasIndex ? new Lambda(both, step(1, both)) : lambda(1, element(array));
    if (kind == Kind.TRANSFORM) {
      return over(kind, array, lambda, new Array(lambda.body().type()));
    }
    Lambda test = new Lambda(lambda.parameters(), predicate(lambda.body()));
    return over(kind, array, test, kind == Kind.FILTER ? array.type() : Simple.BOOLEAN);
  }

  private Expr aggregate() {
    Expr array = array(0);
    Expr start = arguments.value(1);
    DataType state = start.type();
    Lambda merge = lambda(2, state, element(array));
    DataType next = merge.body().type();
    List<Lambda> lambdas = new ArrayList<>();
    if (arguments.count() > 3) {
      List<Variable> total = List.of(call.variable(state));
      lambdas.add(new Lambda(total, arguments.body(3, total)));
    }
    if (next != Simple.VOID && !Coercion.sameShape(state, next)) {
      throw Diagnostics.error(
          Mismatches.UNEXPECTED_INPUT,
          arguments.span(2),
          "The lambda must return the start value's type, %s, not %s."
              .formatted(state.sql(), next.sql()),
          accumulatorHint(state, next, element(array)));
    }
    lambdas.addFirst(new Lambda(merge.parameters(), call.cast(merge.body(), state)));
    DataType type = lambdas.getLast().body().type();
    return new HigherOrder(Kind.AGGREGATE, List.of(array, start), lambdas, type, call.span());
  }

  /// Proposes a type that the lambda gives back. Decimals grow at each step until they are widest.
  private @Nullable String accumulatorHint(DataType state, DataType next, DataType element) {
    DataType wider = widest(next);
    if (!CastRules.allows(state, wider, Mode.ANSI)) {
      return null;
    }
    DataType returned;
    try {
      returned = lambda(2, wider, element).body().type();
    } catch (SqlException _) {
      return null;
    }
    String start =
        "write the start value as CAST(%s AS %s)".formatted(arguments.span(1).text(), wider.sql());
    return Coercion.sameShape(wider, returned)
        ? start + "."
        : start + ", and cast what the lambda returns to that type too.";
  }

  private static DataType widest(DataType type) {
    return switch (type) {
      case Decimal decimal -> new Decimal(Decimals.MAX_PRECISION, decimal.scale());
      case Array(DataType element) -> new Array(widest(element));
      case MapOf(DataType key, DataType value) -> new MapOf(key, widest(value));
      case Struct(List<Field> fields) ->
          new Struct(
              fields.stream().map(field -> new Field(field.name(), widest(field.type()))).toList());
      default -> type;
    };
  }

  private Expr sort() {
    Expr array = array(0);
    if (arguments.count() == 1) {
      return call.link(CollectionSyntax.SORT_NULLS_LAST, array.type(), call.ordered(array));
    }
    Lambda comparator = lambda(1, element(array), element(array));
    if (comparator.body().type() != Simple.INT) {
      throw Diagnostics.error(
          "DATATYPE_MISMATCH.UNEXPECTED_RETURN_TYPE",
          arguments.span(1),
          "The comparator must return INT, not " + comparator.body().type().sql() + ".",
          "write CASE WHEN x < y THEN -1 WHEN x > y THEN 1 ELSE 0 END.");
    }
    if (element(array) == Simple.VOID) {
      return array;
    }
    Literal message =
        new Literal(
            Text.of(
                "The comparator returned NULL. It must give a negative, zero or positive INT for any two elements, null ones too."),
            Simple.STRING);
    Expr order =
        new Coalesce(
            List.of(comparator.body(), call.raise("COMPARATOR_RETURNS_NULL", message, Simple.INT)));
    return over(Kind.SORT, array, new Lambda(comparator.parameters(), order), array.type());
  }

  /// The map from the first field of each struct to what the lambda at `index` makes of all of
  /// them.
  private Expr withValues(Expr structs, int index) {
    Expr entries =
        transform(structs, struct -> entry(call.field(struct, 0), step(index, fields(struct))));
    List<DataType> types = Types.children(element(entries));
    return call.retype(entries, new MapOf(types.getFirst(), types.getLast()));
  }

  private Expr over(Kind kind, Expr array, Lambda lambda, DataType type) {
    return new HigherOrder(kind, List.of(array), List.of(lambda), type, call.span());
  }

  private Expr entries(Expr map) {
    return call.retype(map, Types.entries((MapOf) map.type()));
  }

  private Expr entry(Expr key, Expr value) {
    return call.struct(List.of("key", "value"), List.of(key, value));
  }

  private List<Expr> fields(Expr struct) {
    return IntStream.range(0, ((Struct) struct.type()).fields().size())
        .mapToObj(ordinal -> call.field(struct, ordinal))
        .toList();
  }

  private Expr predicate(Expr body) {
    if (body.type() != Simple.BOOLEAN && body.type() != Simple.VOID) {
      String subject = "The lambda of `" + call.name() + "`";
      throw Mismatches.input(subject, "BOOLEAN", body.type(), arguments.span(1), function.usage());
    }
    return call.cast(body, Simple.BOOLEAN);
  }

  private Expr array(int index) {
    return value(index, Array.class, "an array");
  }

  private Expr map(int index) {
    return value(index, MapOf.class, "a map");
  }

  private Expr value(int index, Class<? extends DataType> expected, String description) {
    Expr value = arguments.value(index);
    if (!expected.isInstance(value.type())) {
      String subject = Mismatches.argument(index, call.name());
      throw Mismatches.input(
          subject, description, value.type(), arguments.span(index), function.usage());
    }
    return value;
  }

  private Lambda lambda(int index, DataType... types) {
    List<Variable> parameters = new ArrayList<>();
    for (DataType type : types) {
      parameters.add(call.variable(type));
    }
    return positioned(parameters, step(index, parameters));
  }

  private Expr transform(Expr array, UnaryOperator<Expr> body) {
    Variable element = call.variable(element(array));
    Lambda lambda = positioned(List.of(element), body.apply(element));
    return over(Kind.TRANSFORM, array, lambda, new Array(lambda.body().type()));
  }

  private Expr filter(Expr array, UnaryOperator<Expr> test) {
    Variable element = call.variable(element(array));
    return over(
        Kind.FILTER, array, positioned(List.of(element), test.apply(element)), array.type());
  }

  private Lambda positioned(List<Variable> parameters, Expr body) {
    List<Variable> all = new ArrayList<>(parameters);
    if (needsPosition) {
      all.add(position);
    }
    return new Lambda(all, body);
  }

  /// Binds the body of the lambda that is applied once for each position.
  private Expr step(int index, List<? extends Expr> values) {
    int calls = occasions.enter(position);
    Expr body = arguments.body(index, values);
    needsPosition = occasions.leave() > calls;
    return body;
  }

  private static DataType element(Expr array) {
    return ((Array) array.type()).element();
  }
}
