package dev.arrayfuse.internal.expr.function.collection;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.ANY;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.ARRAY;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.ARRAY_OR_NULL;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.MAP;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING;
import static dev.arrayfuse.internal.expr.function.table.Trait.BUILDS_MAP;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.cast.CastRules;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Trait;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The functions on maps that take no lambda, and how their calls are typed.
///
/// Those that only read a map work on the array of its entries, so that they fuse with their
/// neighbours.
public final class MapFunctions {
  private static final String KEY_TYPES = "DATATYPE_MISMATCH.MAP_FUNCTION_DIFF_TYPES";

  private MapFunctions() {}

  public static void addTo(FunctionTable table) {
    Signature pairs = Returns.OTHER.from(ANY, ANY).atLeast(0).orMore();
    table.add("map", "key, value, ...", pairs, MapFunctions::of).with(BUILDS_MAP);
    table
        .add(
            "map_from_arrays",
            "keys, values",
            Returns.OTHER.from(ARRAY, ARRAY),
            MapFunctions::fromArrays)
        .with(BUILDS_MAP);
    CallRule fromEntries = (call, arguments) -> fromEntries(call, arguments.getFirst());
    table
        .add("map_from_entries", "structs", Returns.OTHER.from(ARRAY), fromEntries)
        .with(BUILDS_MAP);
    Signature ofMap = Returns.OTHER.from(MAP);
    table
        .add("map_concat", "m, ...", ofMap.atLeast(0).orMore(), MapFunctions::concat)
        .with(BUILDS_MAP, Trait.KEPT_BESIDE_NULL);
    Signature text =
        Returns.STRING_MAP
            .from(STRING, STRING.among("','", "' '"), STRING.among("':'", "'a'"))
            .atLeast(1);
    table
        .add("str_to_map", "string[, betweenEntries[, afterKey]]", text, MapFunctions::fromString)
        .with(BUILDS_MAP, Trait.SPLITS_BY_REGEX);
    table.add("map_keys", "m", ofMap, (call, arguments) -> fields(call, arguments.getFirst(), 0));
    table.add("map_values", "m", ofMap, (call, arguments) -> fields(call, arguments.getFirst(), 1));
    table.add("map_entries", "m", ofMap, (call, arguments) -> entries(call, arguments.getFirst()));
    table.add(
        "map_contains_key", "m, key", Returns.OTHER.from(MAP, ANY), MapFunctions::containsKey);
  }

  private static Expr fromArrays(CallBuilder call, List<Expr> arguments) {
    Expr keys = call.to(ARRAY_OR_NULL, 0, arguments.getFirst());
    Expr values = call.to(ARRAY_OR_NULL, 1, arguments.getLast());
    MapOf type = mapOf(call, ((Array) keys.type()).element(), ((Array) values.type()).element());
    return call.link(method(Maps::fromArrays), type, keys, values);
  }

  private static Expr fromString(CallBuilder call, List<Expr> arguments) {
    List<Expr> texts = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      texts.add(
          i < arguments.size()
              ? call.exactly(STRING, i, arguments.get(i))
              : CallRules.string(i == 1 ? "," : ":"));
    }
    return call.link(method(Maps::fromString), new MapOf(Simple.STRING, Simple.STRING), texts);
  }

  /// The keys or the values.
  private static Expr fields(CallBuilder call, Expr map, int ordinal) {
    return call.transform(entries(call, map), entry -> call.field(entry, ordinal));
  }

  /// A map from an array of structs of two fields, whose keys are yet to be checked.
  public static Expr fromEntries(CallBuilder call, Expr entries) {
    if (!(entries.type() instanceof Array(Struct(List<Field> fields))) || fields.size() != 2) {
      throw call.wrongInput(0, "an array of structs of two fields", entries);
    }
    MapOf type = mapOf(call, fields.getFirst().type(), fields.getLast().type());
    return call.link(method(Maps::fromEntries), type, entries);
  }

  /// An array that has, for each key of either map, a struct of the key and its two values.
  public static Expr match(CallBuilder call, Expr left, Expr right) {
    MapOf a = (MapOf) left.type();
    MapOf b = (MapOf) right.type();
    DataType key = call.widest(List.of(new Literal(null, a.key()), new Literal(null, b.key())));
    if (key == null || CastRules.mayGiveNull(a.key(), key) || CastRules.mayGiveNull(b.key(), key)) {
      throw call.error(
          "DATATYPE_MISMATCH.MAP_ZIP_WITH_DIFF_TYPES",
          "The keys of the two maps have no common type: %s and %s."
              .formatted(a.key().sql(), b.key().sql()));
    }
    Struct match =
        new Struct(
            List.of(
                new Field("key", key),
                new Field("left", a.value()),
                new Field("right", b.value())));
    return call.link(
        method(Maps::match).lowersTo(Intrinsic.MATCH),
        new Array(match),
        call.cast(left, new MapOf(key, a.value())),
        call.cast(right, new MapOf(key, b.value())));
  }

  /// `map[key]`, where the key has the type of the map's.
  public static Expr get(CallBuilder call, Expr map, Expr key) {
    return call.link(
        method(Maps::get).lowersTo(Intrinsic.MAP_ITEM),
        ((MapOf) map.type()).value(),
        map,
        call.ordered(key));
  }

  static Expr elementAt(CallBuilder call, Expr map, Expr key) {
    MapOf type = (MapOf) map.type();
    DataType common = commonKey(call, type, key, call.tightest(type.key(), key.type()));
    return get(call, call.cast(map, new MapOf(common, type.value())), call.cast(key, common));
  }

  private static Expr containsKey(CallBuilder call, List<Expr> arguments) {
    Expr map = arguments.getFirst();
    Expr key = arguments.getLast();
    if (!(map.type() instanceof MapOf type)) {
      throw call.error(KEY_TYPES, "`map_contains_key` takes a map, not " + map.type().sql() + ".");
    }
    if (key.type() == Simple.VOID) {
      throw call.error("DATATYPE_MISMATCH.NULL_TYPE", "`map_contains_key` takes no bare NULL.");
    }
    DataType common = commonKey(call, type, key, call.wider(type.key(), key.type()));
    Expr wanted = call.cast(key, common);
    return common.equals(type.key())
        ? call.link(
            method(Maps::containsKey).lowersTo(Intrinsic.CONTAINS_KEY), Simple.BOOLEAN, map, wanted)
        : call.call("array_contains", fields(call, map, 0), wanted);
  }

  private static DataType commonKey(
      CallBuilder call, MapOf map, Expr key, @Nullable DataType common) {
    if (common == null) {
      throw call.error(
          KEY_TYPES, "A key of %s cannot be a %s.".formatted(map.sql(), key.type().sql()));
    }
    return common;
  }

  private static Expr entries(CallBuilder call, Expr map) {
    if (map.type() == Simple.VOID) {
      return call.cast(map, Types.entries(new MapOf(Simple.VOID, Simple.VOID)));
    }
    if (!(map.type() instanceof MapOf type)) {
      throw call.wrongInput(0, "a map", map);
    }
    return call.retype(map, Types.entries(type));
  }

  private static Expr of(CallBuilder call, List<Expr> arguments) {
    if (arguments.size() % 2 != 0) {
      throw call.error("WRONG_NUM_ARGS.WITHOUT_SUGGESTION", "`map` takes a value after each key.");
    }
    DataType key = widestOfEveryOther(call, arguments, 0);
    DataType value = widestOfEveryOther(call, arguments, 1);
    List<Expr> widened = new ArrayList<>();
    for (Expr argument : arguments) {
      widened.add(call.cast(argument, widened.size() % 2 == 0 ? key : value));
    }
    return call.link(method(Maps::of).nulls(NullRule.ACCEPT), mapOf(call, key, value), widened);
  }

  private static DataType widestOfEveryOther(CallBuilder call, List<Expr> arguments, int first) {
    List<Expr> values = new ArrayList<>();
    for (int i = first; i < arguments.size(); i += 2) {
      values.add(arguments.get(i));
    }
    DataType widest = call.widest(values);
    if (widest == null) {
      throw call.error(
          "DATATYPE_MISMATCH.CREATE_MAP_" + (first == 0 ? "KEY" : "VALUE") + "_DIFF_TYPES",
          "The " + (first == 0 ? "keys" : "values") + " of `map` have no common type.");
    }
    return widest;
  }

  private static Expr concat(CallBuilder call, List<Expr> arguments) {
    if (arguments.isEmpty()) {
      return new Literal(List.of(), new MapOf(Simple.STRING, Simple.STRING));
    }
    if (!arguments.stream().allMatch(argument -> argument.type() instanceof MapOf)) {
      throw call.error("DATATYPE_MISMATCH.MAP_CONCAT_DIFF_TYPES", "`map_concat` takes only maps.");
    }
    List<Expr> maps = call.widen(arguments);
    return call.link(method(Maps::concat), maps.getFirst().type(), maps);
  }

  private static MapOf mapOf(CallBuilder call, DataType key, DataType value) {
    if (!Types.isOrdered(key)) {
      throw call.error(
          "DATATYPE_MISMATCH.INVALID_MAP_KEY_TYPE",
          "The key of a map cannot be or hold a map, as " + key.sql() + " does.");
    }
    return new MapOf(key, value);
  }
}
