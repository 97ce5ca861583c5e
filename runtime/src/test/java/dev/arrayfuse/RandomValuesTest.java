package dev.arrayfuse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RandomValuesTest extends Fixture {
  private static final Options REFERENCE = CPU.withBackend(Backend.REFERENCE);

  private static Stream<Object> leaves(Object value) {
    return value instanceof List<?> list
        ? list.stream().flatMap(RandomValuesTest::leaves)
        : Stream.ofNullable(value);
  }

  @Test
  void backEndsWorkersAndBatchesAgree() throws IOException {
    List<String> select =
        List.of(
            "rand(1), randn(1), uniform(3, 9, 1), shuffle(a, 1)",
            "transform(filter(a, x -> rand(2) < 0.5), x -> random(2)) AS b, size(b), get(b, 1)",
            "transform(a, x -> transform(slice(a, 1, 2), (y, i) -> rand(3) + i))",
            "exists(filter(a, x -> x > 50), x -> rand(4) < 0.1), forall(a, x -> rand(4) < 0.9)",
            "aggregate(a, 0D, (s, x) -> s + rand(5), s -> s * rand(5))",
            "aggregate(a, 0L, (s, x) -> s + uniform(0L, 100L, 6))",
            "array_sort(a, (x, y) -> IF(rand(7) < 0.5, -1, 1))",
            "zip_with(a, b, (x, y) -> rand(8)), map_values(transform_values(map(1, 1, 2, 2), (k, v) -> rand(9)))");
    List<List<Object>> rows = generate(1500, row -> row % 9 - 1);
    String filter = "rand(0) < 0.9";
    List<List<Object>> expected =
        evaluate(select, REFERENCE.withFilter(filter).withWorkers(1), rows);
    assertEquals(expected, evaluate(select, CPU.withFilter(filter).withWorkers(3), rows));
    assertEquals(expected, evaluate(select, CPU.withFilter(filter).withMinGroup(0), rows));
    List<List<Object>> streamed = new ArrayList<>();
    try (Projector projector =
            Projector.compile(SCHEMA, select, CPU.withFilter(filter).withWorkers(2));
        ArrowReader results = projector.stream(new ListReader(this, rows, 177), allocator)) {
      while (results.loadNextBatch()) {
        streamed.addAll(rows(results.getVectorSchemaRoot()));
      }
    }
    assertEquals(expected, streamed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      array(rand(), rand(), rand(1), rand(1))                 | 4
      transform(a, x -> rand(1))                              | 3
      transform(array(1, 1), x -> rand(1))                    | 2
      transform(a, x -> transform(a, y -> rand(1)))           | 9
      zip_with(a, a, (x, y) -> rand(1))                       | 3
      rand(1) AS r, transform(a, x -> r)                      | 1
      """)
  void noCallIsMergedOrHoisted(String select, int perRow) {
    assertEquals(
        200L * perRow,
        leaves(evaluate(List.of(select), CPU, generate(200, _ -> 3))).distinct().count());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      rand(1)                                 | 0.5   | 0  | 1
      rand(1) * rand(1)                       | 0.25  | 0  | 1
      randn(1)                                | 0     | -6 | 6
      pow(randn(1), 2)                        | 1     | 0  | 36
      uniform(2, 5, 1)                        | 3     | 2  | 4
      uniform(-1D, 1, 1)                      | 0     | -1 | 1
      shuffle(array(0, 1, 2), 1)[0]           | 1     | 0  | 2
      int(shuffle(array(0, 1, 2), 1) = array(0, 1, 2)) | 0.167 | 0 | 1
      """)
  void hasItsDistribution(String value, double mean, double least, double greatest) {
    DoubleSummaryStatistics sample =
        leaves(evaluate(List.of("transform(a, x -> " + value + ")"), CPU, generate(200, _ -> 100)))
            .mapToDouble(each -> ((Number) each).doubleValue())
            .summaryStatistics();
    assertEquals(mean, sample.getAverage(), 0.03);
    assertTrue(sample.getMin() >= least && sample.getMax() <= greatest, sample.toString());
  }

  @Test
  void replayFindsTheSameValue() {
    List<List<Object>> rows = generate(3000, _ -> 4);
    List<List<Object>> hits = evaluate(List.of("exists(a, x -> rand(1) < 0.001)"), CPU, rows);
    List<String> select = List.of("transform(a, x -> x DIV int(rand(1) >= 0.001))");
    assertEquals(
        OptionalLong.of(hits.indexOf(list(true))),
        assertFails("DIVIDE_BY_ZERO", () -> evaluate(select, CPU, rows)).row());
  }

  @Test
  void seedsAreConstants() {
    List<List<Object>> rows = generate(2, _ -> 40);
    assertNotEquals(evaluate(List.of("rand()"), CPU, rows), evaluate(List.of("rand()"), CPU, rows));
    assertEquals(
        evaluate(List.of("rand(0)"), CPU, rows), evaluate(List.of("rand(NULL)"), CPU, rows));
    assertEquals(
        new HashSet<>(List.of(list(true, false))),
        new HashSet<>(
            evaluate(
                List.of("sort_array(shuffle(a)) = sort_array(a), shuffle(a) = a"), CPU, rows)));
    assertFails("SEED_EXPRESSION_IS_UNFOLDABLE", () -> evaluate(List.of("rand(id)"), CPU, rows));
    assertFails(
        "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE", () -> evaluate(List.of("rand('a')"), CPU, rows));
    assertFails(
        "DATATYPE_MISMATCH.NON_FOLDABLE_INPUT",
        () -> evaluate(List.of("uniform(0, id)"), CPU, rows));
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU", "REFERENCE"})
  void rowsAreNumberedOnFromCallToCall(Backend backend) throws IOException {
    List<String> select = List.of("rand(1), transform(a, x -> rand(2))");
    List<List<Object>> rows = generate(30, _ -> 2);
    List<List<Object>> drawn = new ArrayList<>();
    try (Projector projector = Projector.compile(SCHEMA, select, CPU.withBackend(backend))) {
      drawn.addAll(evaluate(projector, rows.subList(0, 10)));
      try (ArrowReader results =
          projector.stream(new ListReader(this, rows.subList(10, 20), 3), allocator)) {
        while (results.loadNextBatch()) {
          drawn.addAll(rows(results.getVectorSchemaRoot()));
        }
      }
      drawn.addAll(evaluate(projector.bind(Map.of()), rows.subList(20, 30)));
    }
    assertEquals(evaluate(select, CPU, rows), drawn);
  }

  @Test
  void anErrorStillCountsRowsFromItsCall() {
    try (Projector projector = Projector.compile(SCHEMA, List.of("rand() + 1 DIV (id - 5)"), CPU)) {
      evaluate(projector, generate(4, _ -> 1));
      assertEquals(
          OptionalLong.of(5),
          assertFails("DIVIDE_BY_ZERO", () -> evaluate(projector, generate(9, _ -> 1))).row());
    }
  }
}
