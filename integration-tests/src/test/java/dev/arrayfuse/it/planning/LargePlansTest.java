package dev.arrayfuse.it.planning;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Table;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Generated SQL, and data whose product is far larger than the memory allowed.
class LargePlansTest {
  private static final Table TABLE = Agreement.table(4);

  @Test
  void aSumOfThousandsOfTerms() {
    check(
        "transform(a, x -> " + repeat(5000, " + ", i -> "x * " + i) + ")",
        "aggregate(b, 0L, (s, x) -> s + " + repeat(500, " + ", i -> "x % " + i) + ")");
  }

  @Test
  void aCaseOfAThousandBranches() {
    check(
        "transform(a, x -> CASE "
            + repeat(1000, " ", i -> "WHEN x * k = " + i + " THEN x + " + i)
            + " END)");
  }

  /// Its step has no operation on the accumulator, and yet is too long for one JVM method.
  @ParameterizedTest
  @ValueSource(ints = {60, 600})
  void aFoldThatReplacesManyFields(int fields) {
    String fold =
        "aggregate(a, CAST(NULL AS STRUCT<%s>), (s, x) -> named_struct(%s))"
            .formatted(
                repeat(fields, ", ", i -> "f" + i + ": INT"),
                repeat(fields, ", ", i -> "'f" + i + "', x ^ " + i));
    check(fold);
  }

  @Test
  void aLongInList() {
    check("filter(a, x -> x IN (" + repeat(20_000, ", ", i -> String.valueOf(3 * i)) + "))");
  }

  @Test
  void twoThousandOutputs() {
    check(
        repeat(
            2000,
            ", ",
            i ->
                i % 2 == 0
                    ? "filter(a, x -> x * k > " + i % 97 + ") AS c" + i
                    : "aggregate(b, 0, (s, x) -> s + x * " + i + ")"));
  }

  @Test
  void fiveHundredChainedDiamonds() {
    check(
        "a AS t0",
        repeat(
            500,
            ", ",
            i ->
                "transform(t%d, (x, i) -> (x + nvl(get(filter(t%<d, y -> y > 0), i), 1)) %% 97) AS t%d"
                    .formatted(i - 1, i)));
  }

  @Test
  void aCapturedArrayNeedsNoMemoryForTheProduct() {
    List<Integer> a = IntStream.range(0, 20_000).boxed().toList();
    List<Integer> b = IntStream.range(0, 20_000).map(i -> 10_000 * i).boxed().toList();
    Table table = new Table(Ddl.schema("a ARRAY<INT>, b ARRAY<INT>"), List.of(List.of(a, b)));
    List<String> select =
        List.of(
            "filter(a, x -> array_contains(b, x))",
            "exists(a, x -> size(filter(b, y -> y > x)) = 0)");
    try (BufferAllocator allocator = new RootAllocator(2 << 20);
        VectorSchemaRoot batch = Batches.build(table, allocator);
        Projector projector =
            Projector.compile(
                batch.getSchema(),
                select,
                Options.defaults().withBackend(Backend.CPU).withFallback(false));
        VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      assertEquals(List.of(List.of(List.of(0, 10_000), false)), Batches.rows(result));
    }
  }

  private static void check(String... select) {
    Agreement.assertOn(TABLE, List.of(select), Options.defaults());
  }

  private static String repeat(int count, String separator, IntFunction<String> part) {
    return IntStream.rangeClosed(1, count).mapToObj(part).collect(joining(separator));
  }
}
