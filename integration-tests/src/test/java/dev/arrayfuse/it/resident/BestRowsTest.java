package dev.arrayfuse.it.resident;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.ResidentTable;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Table;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BestRowsTest {
  private static final Table ODD =
      new Table(
          Ddl.schema("id INT, x DOUBLE, s STRING, a ARRAY<INT>"),
          List.of(
              Arrays.asList(0, 0.0, "b", List.of(2, 1)),
              Arrays.asList(1, Double.NaN, "a\u00e9", List.of()),
              Arrays.asList(2, null, "abcdefghZ", List.of(2)),
              Arrays.asList(3, -0.0, null, null),
              Arrays.asList(4, Double.POSITIVE_INFINITY, "abcdefghA", Arrays.asList(2, null)),
              Arrays.asList(5, -1.5, "b", List.of(9, 3))));

  private final BufferAllocator allocator = new RootAllocator();

  @AfterEach
  void nothingLeaks() {
    allocator.close();
  }

  /// The first column, which a batch, a stream of small batches and a resident table must all give.
  private List<Object> ids(Backend backend, Table table, List<String> select, Options options)
      throws IOException {
    try (VectorSchemaRoot batch = Batches.build(table, allocator);
        ResidentTable resident = Corpus.load(table, allocator);
        Projector projector =
            Projector.compile(batch.getSchema(), select, Corpus.on(backend, options))) {
      List<List<Object>> rows = Corpus.rows(projector.evaluate(batch, allocator));
      assertEquals(
          rows,
          Corpus.rows(
              projector.stream(
                  Corpus.reader(table, table.rows().size() / 3 + 1, allocator), allocator)));
      assertEquals(rows, Corpus.rows(projector.evaluate(resident, allocator)));
      assertEquals(rows, Corpus.rows(projector.stream(resident, allocator)));
      return rows.stream().map(List::getFirst).toList();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    x                         | 9 | 2 5 0 3 4 1
    x DESC                    | 5 | 1 4 0 3 5
    x NULLS LAST              | 3 | 5 0 3
    float(x) DESC NULLS FIRST | 2 | 2 1
    x > 0, -id                | 4 | 2 5 3 0
    s DESC, 1 DESC            | 5 | 5 0 1 2 4
    a                         | 5 | 3 1 2 4 0
    id * 1.5BD % 3 DESC       | 2 | 1 3
    x                         | 0 | ''
    """)
  void theOrderIsSparks(String keys, int limit, String ids) throws IOException {
    for (Backend backend : List.of(Backend.REFERENCE, Backend.CPU, Backend.GPU)) {
      assertEquals(
          ids,
          ids(backend, ODD, List.of("id"), Options.defaults().withTop(limit, keys)).stream()
              .map(Object::toString)
              .collect(Collectors.joining(" ")),
          backend::name);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU", "GPU"})
  void manyRowsThatTieKeepTheirOrder(Backend backend) throws IOException {
    List<List<Object>> rows =
        IntStream.range(0, 20_000).mapToObj(id -> List.<Object>of(id, id * 7919 % 251)).toList();
    for (int limit : new int[] {1, 100, 5000}) {
      List<Object> expected =
          rows.stream()
              .filter(row -> (int) row.get(0) % 5 != 0)
              .sorted(Comparator.comparingInt(row -> -(int) row.get(1)))
              .limit(limit)
              .map(List::getFirst)
              .toList();
      assertEquals(
          expected,
          ids(
              backend,
              new Table(Ddl.schema("id INT, k INT"), rows),
              List.of("id", "k + 1 AS next"),
              Options.defaults().withFilter("id % 5 != 0").withTop(limit, "next DESC")));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"REFERENCE", "CPU", "GPU"})
  void generatedRowsAreRanked(Backend backend) throws IOException {
    assertEquals(
        List.of(5, 5, 0),
        ids(
            backend,
            ODD,
            List.of("id", "explode(a) AS e"),
            Options.defaults().withTop(3, "e DESC")));
  }

  @ParameterizedTest
  @EnumSource(names = {"REFERENCE", "CPU", "GPU"})
  void aRowThatLosesStillFails(Backend backend) {
    ArrayFuseException failure =
        assertThrows(
            ArrayFuseException.class,
            () ->
                ids(
                    backend,
                    ODD,
                    List.of("id", "10 DIV (id - 4) AS q"),
                    Options.defaults().withTop(1, "id")));
    assertEquals(
        List.of("DIVIDE_BY_ZERO", 4L), List.of(failure.condition(), failure.row().orElseThrow()));
  }

  @Test
  void anOutputThatCannotFailWaitsForTheBestRows() {
    try (Projector projector =
        Projector.compile(
            Batches.schema(Corpus.embeddings(1)),
            Corpus.NEAREST,
            Corpus.BEST_TEN.withBackend(Backend.CPU))) {
      assertTrue(
          projector.explain().contains("Computed only for those rows: tag"), projector.explain());
    }
  }

  @Test
  void aStreamHoldsLittleMoreThanTheBestRows() throws IOException {
    List<List<Object>> rising =
        IntStream.range(0, 60_000).mapToObj(id -> List.<Object>of(id, "x".repeat(500))).toList();
    Table table = new Table(Ddl.schema("id INT, s STRING"), rising);
    try (BufferAllocator small = allocator.newChildAllocator("small", 0, 8 << 20);
        Projector projector =
            Projector.compile(
                Batches.schema(table),
                List.of("*"),
                Options.defaults().withBackend(Backend.CPU).withWorkers(1).withTop(2, "id DESC"))) {
      assertEquals(
          List.of(59_999, 59_998),
          Corpus.rows(projector.stream(Corpus.reader(table, 500, allocator), small)).stream()
              .map(List::getFirst)
              .toList());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'map(id, id)', DATATYPE_MISMATCH.INVALID_ORDERING_TYPE",
    "3, ORDER_BY_POS_OUT_OF_RANGE",
    "id UP, PARSE_SYNTAX_ERROR"
  })
  void aBadKeyIsNamed(String keys, String condition) {
    assertEquals(
        condition,
        assertThrows(
                ArrayFuseException.class,
                () ->
                    Projector.compile(
                        Batches.schema(ODD), List.of("id"), Options.defaults().withTop(1, keys)))
            .condition());
  }
}
