package dev.arrayfuse.internal.expr.function.collection;

import static dev.arrayfuse.internal.expr.NullRule.ACCEPT;
import static dev.arrayfuse.internal.expr.function.table.Conditions.NON_FOLDABLE_INPUT;
import static dev.arrayfuse.internal.expr.function.table.FunctionTable.method;
import static dev.arrayfuse.internal.expr.function.table.FunctionTable.scalar;
import static dev.arrayfuse.internal.expr.function.table.Signature.UNBOUNDED;
import static dev.arrayfuse.internal.expr.function.table.Signature.variadic;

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
import dev.arrayfuse.internal.expr.function.table.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Signature.Unify;
import dev.arrayfuse.internal.expr.function.text.TextJoins;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/// The functions on arrays that take no lambda, and how their calls are typed.
///
/// Those that are a `filter` or a `ZIP` are written as one, so that they fuse with their
/// neighbours.
public enum ArrayFunctions implements CallRule {
  SIZE,
  ELEMENT_AT,
  TRY_ELEMENT_AT,
  POSITION,
  APPEND,
  PREPEND,
  INSERT,
  REMOVE,
  COMPACT,
  REPEAT,
  SEQUENCE,
  DISTINCT,
  UNION,
  INTERSECT,
  EXCEPT,
  OVERLAP,
  ZIP,
  CONCAT,
  FLATTEN,
  JOIN,
  SLICE,
  REVERSE,
  SORT;

  private static final String DIFFERENT_TYPES = "DATATYPE_MISMATCH.ARRAY_FUNCTION_DIFF_TYPES";

  public static void addTo(FunctionTable table) {
    withSignatures(table);
    table.add("size cardinality", "size(a)", 1, 1, SIZE);
    table.add("element_at", "element_at(a, i) or element_at(m, key)", 2, 2, ELEMENT_AT);
    table.add(
        "try_element_at", "try_element_at(a, i) or try_element_at(m, key)", 2, 2, TRY_ELEMENT_AT);
    table.add("array_position", "array_position(a, x)", 2, 2, POSITION);
    table.add("array_append", "array_append(a, x)", 2, 2, APPEND);
    table.add("array_prepend", "array_prepend(a, x)", 2, 2, PREPEND);
    table.add("array_insert", "array_insert(a, position, x)", 3, 3, INSERT);
    table.add("array_remove", "array_remove(a, x)", 2, 2, REMOVE);
    table.add("array_compact", "array_compact(a)", 1, 1, COMPACT);
    table.add("array_repeat", "array_repeat(x, count)", 2, 2, REPEAT);
    table.add("sequence", "sequence(start, stop[, step])", 2, 3, SEQUENCE);
    table.add("array_distinct", "array_distinct(a)", 1, 1, DISTINCT);
    table.add("array_union", "array_union(a, b)", 2, 2, UNION);
    table.add("array_intersect", "array_intersect(a, b)", 2, 2, INTERSECT);
    table.add("array_except", "array_except(a, b)", 2, 2, EXCEPT);
    table.add("arrays_overlap", "arrays_overlap(a, b)", 2, 2, OVERLAP);
    table.add("arrays_zip", "arrays_zip(a, ...)", 0, UNBOUNDED, ZIP);
    table.add("concat", "concat(x, ...)", 0, UNBOUNDED, CONCAT);
    table.add("flatten", "flatten(arrays)", 1, 1, FLATTEN);
    table.add("array_join", "array_join(a, separator[, ifNull])", 2, 3, JOIN);
    table.add("slice", "slice(a, start, length)", 3, 3, SLICE);
    table.add("reverse", "reverse(a) or reverse(string)", 1, 1, REVERSE);
    table.add("sort_array", "sort_array(a[, ascending])", 1, 2, SORT);
  }

  private static void withSignatures(FunctionTable table) {
    Signature build = variadic(0, Unify.WIDEST, Returns.ARRAY);
    Signature size = Signature.of(Returns.INT, Takes.ARRAY_OR_NULL);
    Signature search = Signature.of(Returns.BOOLEAN, Takes.ARRAY, Takes.ANY).unified(Unify.ELEMENT);
    Signature extreme = Signature.of(Returns.ELEMENT, Takes.ARRAY_OR_NULL).unified(Unify.ORDERED);
    Class<?> owner = Lists.class;

    table.add(
        "array",
        scalar("array(x, ...)", build, owner, "of").nulls(ACCEPT).lowersTo(Intrinsic.ARRAY));
    table.add("array_size", scalar("array_size(a)", size, owner, "size").lowersTo(Intrinsic.SIZE));
    table.add("get", CollectionSyntax.SUBSCRIPT.writtenAs("get(a, i)").always(Mode.LEGACY));
    table.add(
        "array_contains",
        scalar("array_contains(a, x)", search, owner, "contains")
            .lowersTo(Intrinsic.ARRAY_CONTAINS));
    table.add(
        "array_min", scalar("array_min(a)", extreme, owner, "min").lowersTo(Intrinsic.ARRAY_MIN));
    table.add(
        "array_max", scalar("array_max(a)", extreme, owner, "max").lowersTo(Intrinsic.ARRAY_MAX));
  }

  @Override
  public Expr build(CallBuilder call, List<Expr> arguments) {
    if (arguments.isEmpty()) {
      return this == ZIP
          ? new Literal(List.of(), new Array(new Struct(List.of())))
          : CallRules.string("");
    }
    Expr first = arguments.getFirst();
    Expr last = arguments.getLast();
    return switch (this) {
      case SIZE -> size(call, first);
      case ELEMENT_AT, TRY_ELEMENT_AT -> elementAt(call, first, last);
      case POSITION -> position(call, first, last);
      case APPEND, PREPEND ->
          insert(
              call,
              call.to(Takes.ARRAY, 0, first),
              new Literal(this == APPEND ? -1 : 1, Simple.INT),
              last);
      case INSERT -> insert(call, first, call.to(Takes.POSITION, 1, arguments.get(1)), last);
      case REMOVE -> remove(call, first, last);
      case COMPACT ->
          call.filter(call.to(Takes.ARRAY_OR_NULL, 0, first), x -> call.call("isnotnull", x));
      case REPEAT -> {
        Scalar repeat =
            method(Splices.class, "repeat", 2).nulls(NullRule.ACCEPT).lowersTo(Intrinsic.GUARDED);
        yield call.link(repeat, new Array(first.type()), first, call.exactly(Takes.INT, 1, last));
      }
      case SEQUENCE -> Sequences.build(call, arguments);
      case DISTINCT -> {
        Expr array = call.ordered(call.to(Takes.ARRAY_OR_NULL, 0, first));
        yield call.link(
            method(Sets.class, "distinct", 1).lowersTo(Intrinsic.DISTINCT), array.type(), array);
      }
      case UNION, INTERSECT, EXCEPT, OVERLAP -> ofTwoSets(call, first, last);
      case ZIP -> zip(call, arguments);
      case CONCAT -> concat(call, arguments);
      case FLATTEN -> {
        if (!(first.type() instanceof Array(Array inner))) {
          throw call.wrongInput(0, "an array of arrays", first);
        }
        yield call.link(
            method(Splices.class, "flatten", 1).lowersTo(Intrinsic.FLATTEN), inner, first);
      }
      case JOIN -> join(call, arguments);
      case SLICE -> {
        Signature slice = Signature.of(Returns.FIRST, Takes.ARRAY_OR_NULL, Takes.INT, Takes.INT);
        yield call.call(
            scalar(call.name(), slice, Splices.class, "slice"), first, arguments.get(1), last);
      }
      case REVERSE -> {
        boolean isArray = first.type() instanceof Array;
        Expr value = isArray ? first : call.to(Takes.STRING_OR_BINARY, 0, first);
        yield call.link(
            method(isArray ? Splices.class : TextJoins.class, "reverse", 1), value.type(), value);
      }
      case SORT ->
          sort(call, first, arguments.size() == 1 ? new Literal(true, Simple.BOOLEAN) : last);
    };
  }

  private static Expr size(CallBuilder call, Expr value) {
    Expr array =
        value.type() instanceof MapOf map
            ? call.retype(value, Types.entries(map))
            : call.to(Takes.ARRAY_OR_NULL, 0, value);
    Expr size = call.call("array_size", array);
    return call.mode() == Mode.ANSI
        ? size
        : new Coalesce(List.of(size, new Literal(-1, Simple.INT)));
  }

  private Expr elementAt(CallBuilder call, Expr collection, Expr index) {
    if (collection.type() instanceof MapOf) {
      return MapFunctions.elementAt(call, collection, index);
    }
    return call.call(
        this == ELEMENT_AT
            ? CollectionSyntax.ELEMENT_AT
            : CollectionSyntax.ELEMENT_AT.always(Mode.LEGACY),
        collection,
        index);
  }

  private static Expr position(CallBuilder call, Expr array, Expr value) {
    if (array.type() == Simple.VOID) {
      throw call.error(
          "DATATYPE_MISMATCH.NULL_TYPE", "`array_position` takes no bare NULL for its array.");
    }
    DataType type = elementType(call, call.to(Takes.ARRAY, 0, array), value);
    Expr wanted = call.ordered(call.cast(value, type));
    return call.link(
        method(Lists.class, "position", 2).lowersTo(Intrinsic.ARRAY_POSITION),
        Simple.BIGINT,
        call.cast(array, new Array(type)),
        wanted);
  }

  private static Expr insert(CallBuilder call, Expr array, Expr position, Expr value) {
    DataType element = elementType(call, array, value);
    Expr target = call.cast(array, new Array(element));
    Scalar insert = method(Splices.class, "insert", 3).nulls(NullRule.ACCEPT);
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

  private static Expr remove(CallBuilder call, Expr array, Expr value) {
    DataType element = elementType(call, array, value);
    Expr source = call.cast(array, new Array(element));
    Expr unwanted = call.ordered(call.cast(value, element));
    Expr kept = call.filter(source, x -> call.call("not", call.call("<=>", x, unwanted)));
    return value instanceof Literal literal && literal.value() != null
        ? kept
        : unlessNull(call, source, unwanted, kept);
  }

  private Expr ofTwoSets(CallBuilder call, Expr a, Expr b) {
    if (!(a.type() instanceof Array
        && b.type() instanceof Array
        && call.tightest(a.type(), b.type()) instanceof Array type)) {
      throw call.error(
          "DATATYPE_MISMATCH.BINARY_ARRAY_DIFF_TYPES",
          "`%s` takes two arrays of one type, not %s and %s."
              .formatted(call.name(), a.type().sql(), b.type().sql()));
    }
    Scalar function =
        method(Sets.class, name().toLowerCase(Locale.ROOT), 2).lowersTo(Intrinsic.valueOf(name()));
    return call.link(
        function,
        this == OVERLAP ? Simple.BOOLEAN : type,
        call.ordered(call.cast(a, type)),
        call.cast(b, type));
  }

  private static Expr zip(CallBuilder call, List<Expr> arguments) {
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
    if (values.stream().allMatch(value -> value.type() instanceof Array)) {
      List<Expr> arrays = call.widen(values);
      return call.link(
          method(Splices.class, "concat", UNBOUNDED), arrays.getFirst().type(), arrays);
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
    return call.link(method(TextJoins.class, "concat", UNBOUNDED), texts.getFirst().type(), texts);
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
    Expr joined = call.link(method(TextJoins.class, "join", 3), Simple.STRING, values);
    // Spark evaluates what stands for a null first.
    return values.size() == 2
        ? joined
        : call.call("nvl2", values.getLast(), joined, new Literal(null, Simple.STRING));
  }

  private static Expr sort(CallBuilder call, Expr value, Expr isAscending) {
    Expr array = call.ordered(call.to(Takes.ARRAY_OR_NULL, 0, value));
    Literal direction = call.constant(call.exactly(Takes.BOOLEAN, 1, isAscending));
    if (direction == null) {
      throw call.error(NON_FOLDABLE_INPUT, "The order of `sort_array` must be a constant.");
    }
    return call.link(
        method(Splices.class, "sort", 2).lowersTo(Intrinsic.SORT), array.type(), array, direction);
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
