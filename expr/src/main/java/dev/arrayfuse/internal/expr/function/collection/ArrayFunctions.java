package dev.arrayfuse.internal.expr.function.collection;

import static dev.arrayfuse.internal.expr.NullRule.ACCEPT;
import static dev.arrayfuse.internal.expr.function.table.Conditions.NON_FOLDABLE_INPUT;
import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.ANY;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.ARRAY;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.ARRAY_OR_NULL;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.BOOLEAN;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.INT;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.POSITION;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING_ARRAY;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING_OR_BINARY;
import static dev.arrayfuse.internal.expr.function.table.Trait.KEPT_BESIDE_NULL;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Case;
import dev.arrayfuse.internal.expr.Expr.Coalesce;
import dev.arrayfuse.internal.expr.Expr.Column;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Parameter;
import dev.arrayfuse.internal.expr.Expr.Variable;
import dev.arrayfuse.internal.expr.Expr.When;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Signature.Unify;
import dev.arrayfuse.internal.expr.function.text.Strings;
import dev.arrayfuse.internal.expr.function.text.TextJoins;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// The functions on arrays that take no lambda, and how their calls are typed.
///
/// Those that are a `filter` or a `ZIP` are written as one, so that they fuse with their
/// neighbours.
public final class ArrayFunctions {
  private static final String DIFFERENT_TYPES = "DATATYPE_MISMATCH.ARRAY_FUNCTION_DIFF_TYPES";
  private static final Signature OF_ARRAY = Returns.OTHER.from(ARRAY);
  private static final Signature OF_ARRAYS = Returns.OTHER.from(ARRAY, ARRAY);
  private static final Signature WITH_VALUE = Returns.OTHER.from(ARRAY, ANY);

  private ArrayFunctions() {}

  public static void addTo(FunctionTable table) {
    reading(table);
    building(table);
    sets(table);
  }

  private static void reading(FunctionTable table) {
    table.add("size cardinality", "a", Returns.INT.from(ARRAY), ArrayFunctions::size);
    Implementation size = method(Lists::size).lowersTo(Intrinsic.SIZE);
    table.add("array_size", "a", Returns.INT.from(ARRAY_OR_NULL), size);
    table
        .add("get", "a, i", CollectionSyntax.INDEXING, CollectionSyntax.SUBSCRIPT)
        .always(Mode.LEGACY);
    String usage = "element_at(a, i) or element_at(m, key)";
    table
        .addWritten("element_at", usage, WITH_VALUE, ArrayFunctions::elementAt)
        .inSpark("GetMapValue");
    usage = "try_element_at(a, i) or try_element_at(m, key)";
    table
        .addWritten("try_element_at", usage, WITH_VALUE, ArrayFunctions::elementAt)
        .always(Mode.LEGACY);
    table.add("array_position", "a, x", WITH_VALUE, ArrayFunctions::position);
    Signature search = Returns.BOOLEAN.from(ARRAY, ANY).unified(Unify.ELEMENT);
    table.add(
        "array_contains",
        "a, x",
        search,
        method(Lists::contains).lowersTo(Intrinsic.ARRAY_CONTAINS));
    Signature extreme = Returns.ELEMENT.from(ARRAY_OR_NULL).unified(Unify.ORDERED);
    table.add("array_min", "a", extreme, method(Lists::min).lowersTo(Intrinsic.ARRAY_MIN));
    table.add("array_max", "a", extreme, method(Lists::max).lowersTo(Intrinsic.ARRAY_MAX));
    Signature join = Returns.STRING.from(STRING_ARRAY, STRING, STRING).atLeast(2);
    table
        .add("array_join", "a, separator[, ifNull]", join, ArrayFunctions::join)
        .with(KEPT_BESIDE_NULL);
  }

  private static void building(FunctionTable table) {
    Signature any = Returns.ARRAY.from(ANY).atLeast(0).orMore().unified(Unify.WIDEST);
    table.add("array", "x, ...", any, method(Lists::of).nulls(ACCEPT).lowersTo(Intrinsic.ARRAY));
    table.add("array_append", "a, x", WITH_VALUE, inserting(-1));
    table.add("array_prepend", "a, x", WITH_VALUE, inserting(1));
    table.add(
        "array_insert",
        "a, position, x",
        Returns.OTHER.from(ARRAY, POSITION, ANY),
        ArrayFunctions::insertAt);
    table.add("array_remove", "a, x", WITH_VALUE, ArrayFunctions::remove);
    table.add("array_compact", "a", Returns.FIRST.from(ARRAY), ArrayFunctions::compact);
    table.add("array_repeat", "x, count", Returns.OTHER.from(ANY, INT), ArrayFunctions::repeat);
    Signature range = Returns.OTHER.from(ANY, ANY, ANY).atLeast(2);
    table.add("sequence", "start, stop[, step]", range, Sequences::build).with(KEPT_BESIDE_NULL);
    table
        .add("arrays_zip", "a, ...", OF_ARRAY.atLeast(0).orMore(), ArrayFunctions::zip)
        .with(KEPT_BESIDE_NULL);
    Signature parts = Returns.OTHER.from(ANY).atLeast(0).orMore();
    table.add("concat", "x, ...", parts, ArrayFunctions::concat).with(KEPT_BESIDE_NULL);
    table.add("flatten", "arrays", OF_ARRAY, ArrayFunctions::flatten);
    Signature slice = Returns.FIRST.from(ARRAY_OR_NULL, INT, INT);
    table.add("slice", "a, start, length", slice, method(Splices::slice).lowersTo(Intrinsic.SLICE));
    Signature reverse = Returns.FIRST.from(STRING_OR_BINARY);
    table.addWritten("reverse", "reverse(a) or reverse(string)", reverse, ArrayFunctions::reverse);
    Signature sort = Returns.OTHER.from(ARRAY, BOOLEAN.among("false")).atLeast(1);
    table.add("sort_array", "a[, ascending]", sort, ArrayFunctions::sort);
  }

  private static void sets(FunctionTable table) {
    table.add("array_distinct", "a", OF_ARRAY, ArrayFunctions::distinct);
    table.add("array_union", "a, b", OF_ARRAYS, ofSets(method(Sets::union), Intrinsic.UNION));
    table.add("array_except", "a, b", OF_ARRAYS, ofSets(method(Sets::except), Intrinsic.EXCEPT));
    table.add(
        "array_intersect", "a, b", OF_ARRAYS, ofSets(method(Sets::intersect), Intrinsic.INTERSECT));
    table.add(
        "arrays_overlap", "a, b", OF_ARRAYS, ofSets(method(Sets::overlap), Intrinsic.OVERLAP));
  }

  private static Expr size(CallBuilder call, List<Expr> arguments) {
    Expr value = arguments.getFirst();
    Expr array =
        value.type() instanceof MapOf map
            ? call.retype(value, Types.entries(map))
            : call.to(ARRAY_OR_NULL, 0, value);
    Expr size = call.call("array_size", array);
    return call.mode() == Mode.ANSI ? size : new Coalesce(List.of(size, CallRules.integer(-1)));
  }

  private static Expr elementAt(CallBuilder call, List<Expr> arguments) {
    Expr collection = arguments.getFirst();
    Expr index = arguments.getLast();
    return collection.type() instanceof MapOf
        ? MapFunctions.elementAt(call, collection, index)
        : call.call(
            Returns.ELEMENT.from(ARRAY, POSITION), CollectionSyntax.ELEMENT_AT, collection, index);
  }

  private static Expr compact(CallBuilder call, List<Expr> arguments) {
    Expr array = call.to(ARRAY_OR_NULL, 0, arguments.getFirst());
    return call.filter(array, x -> call.call("isnotnull", x));
  }

  private static Expr repeat(CallBuilder call, List<Expr> arguments) {
    Expr value = arguments.getFirst();
    Implementation repeat = method(Splices::repeat).nulls(ACCEPT).lowersTo(Intrinsic.GUARDED);
    return call.link(
        repeat, new Array(value.type()), value, call.exactly(INT, 1, arguments.getLast()));
  }

  private static Expr distinct(CallBuilder call, List<Expr> arguments) {
    Expr array = call.ordered(call.to(ARRAY_OR_NULL, 0, arguments.getFirst()));
    return call.link(method(Sets::distinct).lowersTo(Intrinsic.DISTINCT), array.type(), array);
  }

  private static Expr flatten(CallBuilder call, List<Expr> arguments) {
    if (!(arguments.getFirst().type() instanceof Array(Array inner))) {
      throw call.wrongInput(0, "an array of arrays", arguments.getFirst());
    }
    return call.link(method(Splices::flatten).lowersTo(Intrinsic.FLATTEN), inner, arguments);
  }

  private static Expr reverse(CallBuilder call, List<Expr> arguments) {
    Expr value = arguments.getFirst();
    return value.type() instanceof Array
        ? call.link(method(Splices::reverse).lowersTo(Intrinsic.REVERSE), value.type(), value)
        : call.call(Returns.FIRST.from(STRING_OR_BINARY), method(Strings::reverse), value);
  }

  private static CallRule inserting(int position) {
    return (call, arguments) ->
        insert(
            call,
            call.to(ARRAY, 0, arguments.get(0)),
            CallRules.integer(position),
            arguments.get(1));
  }

  private static Expr insertAt(CallBuilder call, List<Expr> arguments) {
    return insert(call, arguments.get(0), call.to(POSITION, 1, arguments.get(1)), arguments.get(2));
  }

  private static Expr position(CallBuilder call, List<Expr> arguments) {
    Expr array = arguments.getFirst();
    Expr value = arguments.getLast();
    if (array.type() == Simple.VOID) {
      throw call.error(
          "DATATYPE_MISMATCH.NULL_TYPE", "`array_position` takes no bare NULL for its array.");
    }
    DataType type = elementType(call, call.to(Takes.ARRAY, 0, array), value);
    Expr wanted = call.ordered(call.cast(value, type));
    return call.link(
        method(Lists::position).lowersTo(Intrinsic.ARRAY_POSITION),
        Simple.BIGINT,
        call.cast(array, new Array(type)),
        wanted);
  }

  private static Expr insert(CallBuilder call, Expr array, Expr position, Expr value) {
    DataType element = elementType(call, array, value);
    Expr target = call.cast(array, new Array(element));
    Implementation insert = method(Splices::insert).nulls(NullRule.ACCEPT);
    boolean isAtAnEnd =
        position instanceof Literal(Integer place, _) && Math.abs((long) place) == 1;
    Expr result =
        call.link(
            isAtAnEnd ? insert : insert.lowersTo(Intrinsic.GUARDED),
            target.type(),
            target,
            position,
            call.cast(value, element));
    // The method takes a null element, so the other nulls need a guard to skip what follows them.
    return isLeaf(position) && isLeaf(value) ? result : unlessNull(call, target, position, result);
  }

  private static Expr remove(CallBuilder call, List<Expr> arguments) {
    Expr array = arguments.getFirst();
    Expr value = arguments.getLast();
    DataType element = elementType(call, array, value);
    Expr source = call.cast(array, new Array(element));
    Expr unwanted = call.ordered(call.cast(value, element));
    Expr kept = call.filter(source, x -> call.call("not", call.call("<=>", x, unwanted)));
    return value instanceof Literal literal && literal.value() != null
        ? kept
        : unlessNull(call, source, unwanted, kept);
  }

  private static CallRule ofSets(Implementation method, Intrinsic lowering) {
    return (call, arguments) -> {
      Expr a = arguments.getFirst();
      Expr b = arguments.getLast();
      if (!(a.type() instanceof Array
          && b.type() instanceof Array
          && call.tightest(a.type(), b.type()) instanceof Array type)) {
        throw call.error(
            "DATATYPE_MISMATCH.BINARY_ARRAY_DIFF_TYPES",
            "`%s` takes two arrays of one type, not %s and %s."
                .formatted(call.name(), a.type().sql(), b.type().sql()));
      }
      DataType result = lowering == Intrinsic.OVERLAP ? Simple.BOOLEAN : type;
      return call.link(
          method.lowersTo(lowering), result, call.ordered(call.cast(a, type)), call.cast(b, type));
    };
  }

  private static Expr zip(CallBuilder call, List<Expr> arguments) {
    if (arguments.isEmpty()) {
      return new Literal(List.of(), new Array(new Struct(List.of())));
    }
    List<Expr> arrays = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      arrays.add(call.to(Takes.ARRAY_OR_NULL, i, arguments.get(i)));
      String name = Objects.requireNonNullElse(call.argumentName(i), Integer.toString(i));
      fields.add(new Field(name, ((Array) arrays.getLast().type()).element()));
    }
    return call.link(CollectionSyntax.ZIP, new Array(new Struct(fields)), arrays);
  }

  private static Expr concat(CallBuilder call, List<Expr> values) {
    if (values.isEmpty()) {
      return CallRules.string("");
    }
    if (values.stream().allMatch(value -> value.type() instanceof Array)) {
      List<Expr> arrays = call.widen(values);
      return call.link(method(Splices::concat), arrays.getFirst().type(), arrays);
    }
    boolean isBinary = values.stream().allMatch(value -> value.type() == Simple.BINARY);
    boolean hasArray = values.stream().anyMatch(value -> value.type() instanceof Array);
    List<Expr> texts = new ArrayList<>();
    for (Expr value : values) {
      if (!(value.type() instanceof Array)) {
        texts.add(call.to(isBinary ? Takes.BINARY : Takes.STRING, texts.size(), value));
      }
    }
    if (hasArray) {
      throw call.error(
          "DATATYPE_MISMATCH.DATA_DIFF_TYPES",
          "`concat` joins an array only to arrays. For one element, use array_append.");
    }
    return call.link(
        method(TextJoins::concat).lowersTo(Intrinsic.CONCAT), texts.getFirst().type(), texts);
  }

  private static Expr join(CallBuilder call, List<Expr> arguments) {
    Expr array = call.to(Takes.ARRAY_OR_NULL, 0, arguments.getFirst());
    if (Types.isNested(((Array) array.type()).element())) {
      throw call.wrongInput(0, "an array of strings", array);
    }
    List<Expr> values = new ArrayList<>(List.of(call.cast(array, new Array(Simple.STRING))));
    for (int i = 1; i < arguments.size(); i++) {
      values.add(call.exactly(Takes.STRING, i, arguments.get(i)));
    }
    Expr joined =
        call.link(
            method(TextJoins::join).or(method(TextJoins::joinReplacing)), Simple.STRING, values);
    // Spark evaluates what stands for a null first.
    return values.size() == 2
        ? joined
        : call.call("nvl2", values.getLast(), joined, new Literal(null, Simple.STRING));
  }

  private static Expr sort(CallBuilder call, List<Expr> arguments) {
    Expr array = call.ordered(call.to(ARRAY_OR_NULL, 0, arguments.getFirst()));
    Expr isAscending =
        arguments.size() == 1 ? new Literal(true, Simple.BOOLEAN) : arguments.getLast();
    Literal direction = call.constant(call.exactly(Takes.BOOLEAN, 1, isAscending));
    if (direction == null) {
      throw call.error(NON_FOLDABLE_INPUT, "The order of `sort_array` must be a constant.");
    }
    return call.link(
        method(Splices::sort).lowersTo(Intrinsic.SORT), array.type(), array, direction);
  }

  /// The type that an array's elements and a value are both brought to.
  private static DataType elementType(CallBuilder call, Expr array, Expr value) {
    DataType common =
        array.type() instanceof Array(DataType element)
            ? call.tightest(element, value.type())
            : null;
    if (common == null) {
      throw call.error(
          DIFFERENT_TYPES,
          "`%s` takes an array and a value of its elements' type, not %s and %s."
              .formatted(call.name(), array.type().sql(), value.type().sql()));
    }
    return common;
  }

  private static Expr unlessNull(CallBuilder call, Expr first, Expr second, Expr result) {
    Expr isNull = call.call("or", call.call("isnull", first), call.call("isnull", second));
    return new Case(List.of(new When(isNull, new Literal(null, result.type()))), result);
  }

  private static boolean isLeaf(Expr expr) {
    return expr instanceof Literal
        || expr instanceof Column
        || expr instanceof Variable
        || expr instanceof Parameter;
  }
}
