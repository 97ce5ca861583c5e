package dev.arrayfuse.it.planning;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Searches, set functions and sorts, which the CPU runs through hash tables and orders.
class HashingTest {
  private static final Options CPU =
      Options.defaults().withBackend(Backend.CPU).withFallback(false);

  private static final List<String> SELECT =
      List.of(
          "array_distinct(a), array_union(a, b), array_intersect(a, b), array_except(a, b), arrays_overlap(a, b)",
          "sort_array(a), sort_array(a, false), array_sort(a), sort_array(array_distinct(filter(a, x -> x <> k)))",
          "transform(b, x -> array_contains(a, x)), transform(b, x -> array_position(filter(a, y -> y > k), x))",
          "transform(b, x -> x IN (ITEMS)), k IN (b[0], ITEMS, NULL), transform(b, x -> array_position(array(ITEMS), x))",
          "array_intersect(a, array(ITEMS)), array_except(array(ITEMS), b), array_union(b, array(FEW)), arrays_overlap(array(FEW, NULL), b), array_except(b, array(FEW))",
          "map_from_arrays(array_distinct(array_compact(a)), transform(array_distinct(array_compact(a)), (x, i) -> i)) AS m, transform(b, x -> m[x]), transform(b, x -> map_contains_key(m, x)), m[k]",
          "transform(b, (x, i) -> get(array_distinct(a), i)), zip_with(array_except(b, a), sort_array(b), (x, y) -> x < y)",
          "transform(b, x -> array_union(array(x, k), filter(b, y -> y > x))), transform(b, x -> array_intersect(array(x, k), a))",
          "aggregate(b, array(k), (s, x) -> sort_array(array_union(s, array(x)))), aggregate(array_distinct(b), 0, (n, x) -> n + size(filter(sort_array(b), y -> y > get(b, n))))",
          "transform(b, x -> array_contains(transform(a, y -> struct(y, k) ), struct(x AS y, k))), transform(b, x -> array_contains(a, coalesce(x, k)))",
          "flatten(transform(filter(b, x -> x > k), x -> filter(a, y -> y < x))), flatten(array(a, b)) AS f, size(f), get(f, 3), array_distinct(f), flatten(flatten(array(array(b, b), array(array(k)))))",
          "size(array_union(a, b)), size(array_union(filter(a, x -> x > k), array(FEW))), transform(b, x -> size(array_union(array(x), a)))",
          "array_union(a, b) AS u, array_union(u, u) AS v, array_except(array_union(v, v), sort_array(b, false)) AS w, array_intersect(array_union(w, w), array_distinct(array_sort(v)))");

  @ParameterizedTest
  @ValueSource(strings = {"INT", "BIGINT", "DOUBLE", "STRING"})
  void theCpuAgreesWithTheReference(String type) {
    Random random = new Random(1);
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < 300; row++) {
      int length = row == 7 ? 4500 : row % 20 == 0 ? 70 : random.nextInt(9);
      rows.add(
          Arrays.asList(
              value(type, random, 30),
              array(type, random, length),
              array(type, random, random.nextInt(1, 7))));
    }
    Table table = new Table(Ddl.schema("k T, a ARRAY<T>, b ARRAY<T>".replace("T", type)), rows);
    Function<Integer, String> items =
        count ->
            IntStream.range(0, count)
                .mapToObj(i -> "CAST(" + (i * 2 - 4) + " AS " + type + ")")
                .collect(Collectors.joining(", "));
    for (String text : SELECT) {
      String select = text.replace("ITEMS", items.apply(20)).replace("FEW", items.apply(3));
      Agreement.assertOn(table, List.of(select), Options.defaults());
    }
    Agreement.assertOn(
        table, SELECT.subList(0, 3), Options.defaults().withMinGroup(0).withFilter("k > b[0]"));
  }

  /// Comparing each pair would take many minutes.
  @Test
  void nothingIsQuadratic() {
    int count = 100_000;
    List<Integer> evens = IntStream.range(0, count).map(i -> 2 * i).boxed().toList();
    List<Integer> all = IntStream.range(0, count).boxed().toList();
    Table table = new Table(Ddl.schema("a ARRAY<INT>, b ARRAY<INT>"), List.of(List.of(all, evens)));
    String literals = evens.stream().map(String::valueOf).collect(Collectors.joining(","));
    List<String> select =
        Stream.of(
                "filter(a, x -> x IN (" + literals + "))",
                "filter(a, x -> array_contains(b, x))",
                "filter(a, x -> array_contains(:p, x))",
                "filter(a, x -> array_contains(:p, x + 0L))",
                "filter(a, x -> array_contains(:s, string(x)))",
                "filter(a, x -> array_contains(transform(b, y -> string(y)), string(x)))",
                "filter(a, x -> array_position(b, x) > 0)",
                "filter(a, x -> :m[x] = -x)",
                "filter(a, x -> map_contains_key(map_from_arrays(b, b), x))",
                "filter(a, x -> arrays_overlap(array(x), b))",
                "filter(a, x -> size(array_except(array(string(x)), :s)) = 0)",
                "array_intersect(a, b)")
            .map(text -> "size(" + text + ")")
            .toList();
    Options options =
        CPU.withParameter("p", "ARRAY<INT>")
            .withParameter("s", "ARRAY<STRING>")
            .withParameter("m", "MAP<INT, INT>");
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = Batches.build(table, allocator);
        Projector projector = Projector.compile(batch.getSchema(), select, options)) {
      Projector bound =
          projector.bind(
              Map.of(
                  "p", evens,
                  "s", evens.stream().map(String::valueOf).toList(),
                  "m", evens.stream().collect(Collectors.toMap(x -> x, x -> -x))));
      try (VectorSchemaRoot result = bound.evaluate(batch, allocator)) {
        assertEquals(List.of(select.stream().map(_ -> count / 2).toList()), Batches.rows(result));
      }
      try (VectorSchemaRoot result =
          bound.bind(Map.of("p", List.of(3))).evaluate(batch, allocator)) {
        assertEquals(
            List.of(count / 2, 1, 1, count / 2), Batches.rows(result).getFirst().subList(1, 5));
      }
    }
  }

  private static Object array(String type, Random random, int length) {
    int choices = Math.max(12, length);
    return length < 100 && random.nextInt(15) == 0
        ? null
        : Stream.generate(() -> value(type, random, choices)).limit(length).toList();
  }

  /// Some repeat, and some differ only in their last bits or bytes.
  private static Object value(String type, Random random, int choices) {
    int number = random.nextInt(choices) - 4;
    int kind = random.nextInt(12);
    if (kind == 0) {
      return null;
    }
    return switch (type) {
      case "INT" -> kind == 1 ? Integer.MIN_VALUE - number : number;
      case "BIGINT" -> kind == 1 ? Long.MIN_VALUE - number : (long) number;
      case "DOUBLE" ->
          kind == 1
              ? number / 0.0
              : kind == 2 ? number * -0.0 : kind == 3 ? 1 + number * 0x1p-52 : number;
      default ->
          Text.of(
              (kind < 5 ? "é\0long prefix".repeat(kind).substring(0, kind * 5) : "")
                  + (kind == 5 ? "\0".repeat(Math.floorMod(number, 10)) : number));
    };
  }
}
