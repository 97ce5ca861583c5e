package dev.arrayfuse.internal.parity.random;

import static dev.arrayfuse.internal.expr.DataType.Simple.BIGINT;
import static dev.arrayfuse.internal.expr.DataType.Simple.BOOLEAN;
import static dev.arrayfuse.internal.expr.DataType.Simple.INT;
import static dev.arrayfuse.internal.parity.random.Rule.call;
import static dev.arrayfuse.internal.parity.random.Rule.cast;
import static dev.arrayfuse.internal.parity.random.Template.rules;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.Types;
import java.util.List;
import java.util.stream.Stream;

/// Structs, maps, and the functions on arrays beyond those of [ArrayRules].
final class CollectionRules {
  private static final String ANY =
      """
      3 {try_element_at;element_at}({MAP<MK, T>}, {MK})
      2 ({MAP<MK, T>})[{MK}]
      3 ({STRUCT<f0: X, f1: T>}).f1
      1 IF({BOOLEAN}, {T}, raise_error({STRING}))
      1 IF(assert_true({BOOLEAN}{;, {STRING}}) IS NULL, {T}, NULL)
      """;

  private static final String ARRAYS =
      """
      16 zip_with({ARRAY<X>}, {ARRAY<Y>}, {\\X Y -> {E}})
      3 array_sort({T}, {\\E E -> {coalesce({INT}, 0);{INT}}})
      3 array_sort({T}, {\\E E -> IF({BOOLEAN}, -1, 1)})
      3 transform(map_entries({MAP<MK, MV>}), {\\STRUCT<key:MK,value:MV> -> {E}})
      2 transform(CAST(arrays_zip({ARRAY<X>}, {ARRAY<Y>}) AS {:ARRAY<STRUCT<f0: X, f1: Y>>}), {\\STRUCT<f0:X,f1:Y> -> {E}})
      3 transform(sequence({small}, {small}), {\\INT -> {E}})
      3 {array_append;array_prepend}({T}, {E})
      1 array_insert({T}, {small}, {E})
      2 array_repeat({E}, {small})
      3 concat({T}, {T})
      2 flatten({ARRAY<T>})
      2 reverse({T})
      3 slice({T}, {1;2;(-2);{small}}, {1;3;{small}})
      3 map_values({MAP<MK, E>})
      2 ({ARRAY<STRUCT<f0: E, f1: INT>>}).f0
      """;

  private static final String ORDERED_ARRAYS =
      """
      4 array_sort({T}, (lhs, rhs) -> CASE WHEN lhs {<;>} rhs THEN -1 WHEN lhs <=> rhs THEN 0 ELSE 1 END)
      2 {array_sort({T});sort_array({T}{;, false})}
      2 array_distinct({T})
      3 {array_union;array_intersect;array_except}({T}, {T})
      2 array_remove({T}, {E})
      2 map_keys({MAP<E, MV>})
      """;

  private static final String MAPS =
      """
      12 map_filter({T}, {\\K V -> {BOOLEAN}})
      14 transform_values({MAP<K, MV>}, {\\K MV -> {V}})
      6 transform_keys({MAP<MK, V>}, {\\MK V -> {K}})
      8 map_zip_with({MAP<K, MV>}, {T}, {\\K MV V -> {V}})
      3 map({K}, {V}{;, {K}, {V}})
      2 map_concat({T}, {T})
      1 map_from_arrays({ARRAY<K>}, {ARRAY<V>})
      2 map_from_entries({map_entries({T});{ARRAY<STRUCT<f0: K, f1: V>>}})
      """;

  private static final String TESTS =
      """
      5 map_contains_key({MAP<MK, MV>}, {MK})
      3 arrays_overlap({ARRAY<O>}, {ARRAY<O>})
      2 equal_null({O}, {O})
      3 ({{X};{MAP<MK, MV>}} IS {;NOT }NULL)
      """;

  static final List<Rule> ALL =
      Stream.of(
              rules(_ -> true, ANY),
              rules(RandomTypes::isArray, ARRAYS),
              rules(type -> RandomTypes.isArray(type) && Types.isOrdered(type), ORDERED_ARRAYS),
              rules(Types::isOrdered, "2  {array_max;array_min}({ARRAY<T>})"),
              rules(MapOf.class::isInstance, MAPS),
              rules(BOOLEAN::equals, TESTS),
              rules(INT::equals, "5 size({MAP<MK, MV>})"),
              rules(BIGINT::equals, "5 array_position({ARRAY<O>}, {O})"),
              List.of(
                  Rule.of(30, Struct.class::isInstance, CollectionRules::struct),
                  Rule.of(6, RandomTypes.arrayOf(INT), CollectionRules::guardedSequence),
                  Rule.of(4, type -> !RandomTypes.isPlain(type), CollectionRules::conversion)))
          .flatMap(List::stream)
          .toList();

  private CollectionRules() {}

  private static String struct(Scope scope, DataType type) {
    List<Field> fields = ((Struct) type).fields();
    return scope.dice().percent(20)
        ? cast(
            call(
                "struct",
                fields.stream().map(field -> scope.any(field.type())).toArray(String[]::new)),
            type)
        : Literals.struct(fields, field -> scope.any(field.type()));
  }

  /// A back end that ignored the guard would build billions of elements.
  private static String guardedSequence(Scope scope, DataType type) {
    String stop = scope.leaf(INT);
    return Template.write(
            "{IF(# >= -3 AND # < 9, sequence(0, #), {T});CASE WHEN # > 0 AND # < 20 THEN sequence(1, #, 3) END}",
            scope,
            type)
        .replace("#", stop);
  }

  private static String conversion(Scope scope, DataType type) {
    DataType source = Conversions.source(scope, type);
    return (scope.dice().percent(40) && Conversions.canTry(source, type) ? "try_cast(" : "CAST(")
        + scope.any(source)
        + " AS "
        + type.sql()
        + ")";
  }
}
