package dev.arrayfuse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratorsTest extends Fixture {
  private static final List<List<Object>> ROWS =
      List.of(list(1, list(10, null, 30)), list(2, list()), list(0, null), list(4, list(5)));

  /// The answers are Spark's.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      id, explode(a)                                   |                  | id col     | [[1, 10], [1, null], [1, 30], [4, 5]]
      posexplode_outer(a) AS (p, x), id                |                  | p x id     | [[0, 10, 1], [1, null, 1], [2, 30, 1], [null, null, 2], [null, null, 0], [0, 5, 4]]
      explode(map(id, size(a)))                        | id < 2           | key value  | [[1, 3], [0, null]]
      inline(transform(a, x -> IF(x > 9, (x, id), NULL))) |               | x id       | [[10, 1], [null, null], [30, 1], [null, null]]
      explode(array(1, 2)) AS n, explode(a) AS x       | id = 1           | n x        | [[1, 10], [1, null], [1, 30], [2, 10], [2, null], [2, 30]]
      stack(2, id, 'a', id + 1)                        | id = 4           | col0 col1  | [[4, a], [5, null]]
      json_tuple('{"k": [1, 2.0]}', 'k', 'z'), id      | id = 4           | c0 c1 id   | [[[1,2.0], null, 4]]
      8 DIV id AS q, explode(a) AS x                   |                  | q x        | [[8, 10], [8, null], [8, 30], [2, 5]]
      posexplode(a) AS (p, x)                          | x > 9 AND id > 0 | p x        | [[0, 10], [2, 30]]
      id, explode_outer(a) AS x                        | x IS NULL        | id x       | [[1, null], [2, null], [0, null]]
      explode(a) AS x, 60 DIV (x - 5) AS y             | x <> 5           | x y        | [[10, 12], [30, 2]]
      explode(a) AS x, explode(a) AS y                 | x < y            | x y        | [[10, 30]]
      explode(array(a, a)) AS b, explode(b) AS x       | id = 4           | b x        | [[[5], 5], [[5], 5]]
      id * 2 AS twice                                  | twice > 3        | twice      | [[4], [8]]
      -id AS id                                        | id > 3           | id         | [[-4]]
      """)
  void givesSparksRows(String select, String filter, String names, String rows) throws IOException {
    for (Backend backend : List.of(Backend.CPU, Backend.REFERENCE)) {
      Options options = (filter == null ? CPU : CPU.withFilter(filter)).withBackend(backend);
      try (Projector projector = Projector.compile(SCHEMA, List.of(select), options)) {
        assertEquals(
            List.of(names.split(" ")),
            projector.outputSchema().getFields().stream().map(Field::getName).toList());
        assertEquals(rows, evaluate(projector, ROWS).toString());
        assertEquals(rows, stream(projector, ROWS).toString());
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      explode(a) + 1          | UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS
      explode(explode(a))     | UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS
      posexplode(a) AS x      | UDTF_ALIAS_NUMBER_MISMATCH
      id AS (x, y)            | MULTI_ALIAS_WITHOUT_GENERATOR
      explode(id)             | DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE
      inline(a)               | DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE
      stack(id, 1)            | DATATYPE_MISMATCH.NON_FOLDABLE_INPUT
      stack(0, 1)             | DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE
      stack(2, 1, 1.5)        | DATATYPE_MISMATCH.STACK_COLUMN_DIFF_TYPES
      json_tuple(id, string(id)) | DATATYPE_MISMATCH.NON_STRING_TYPE
      """)
  void refusesWhatSparkDoes(String select, String condition) {
    assertFails(condition, () -> Projector.compile(SCHEMA, List.of(select), CPU));
  }

  @Test
  void aFailedRowIsNamedByItsInputAndGivesNoRows() throws IOException {
    List<String> select = List.of("explode(transform(a, x -> 30 DIV (x - 5))) AS q");
    List<List<Object>> rows = List.of(list(0, list(6, 7)), list(1, list(8, 5)), list(2, list(35)));
    try (Projector projector = Projector.compile(SCHEMA, select, CPU)) {
      ArrayFuseException error = assertFails("DIVIDE_BY_ZERO", () -> evaluate(projector, rows));
      assertEquals(1, error.row().orElseThrow());
      assertEquals("q", error.output().orElseThrow());
      List<Object> rejected = new ArrayList<>();
      Projector lenient =
          projector.withRejects(batch -> rejected.add(batch.getVector("_error_row").getObject(0)));
      assertEquals("[[30], [15], [1]]", stream(lenient, rows).toString());
      assertEquals(list(1L), rejected);
    }
  }

  @Test
  void aPlainColumnSharesItsBuffers() {
    try (Projector projector = Projector.compile(SCHEMA, List.of("explode(a)"), CPU);
        VectorSchemaRoot batch = batch(SCHEMA, ROWS);
        VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      assertEquals(
          ((ListVector) batch.getVector("a")).getDataVector().getDataBufferAddress(),
          result.getVector(0).getDataBufferAddress());
    }
  }

  @Test
  void aGeneratorSharesTheLoopOfItsArray() {
    List<String> select =
        List.of(
            "aggregate(a, 0, (s, x) -> s + x)",
            "inline(transform(filter(a, x -> x > 0), x -> (x, x + id)))");
    try (Projector projector = Projector.compile(SCHEMA, select, CPU)) {
      String plan = projector.explain();
      assertTrue(
          plan.contains("Rows from: inline(")
              && plan.contains("Loop 1 over the elements of a, 3 lambdas")
              && !plan.contains("Loop 2"),
          plan);
    }
  }

  @Test
  void aProductIsStreamedInLittleMemoryAndRefusedByEvaluate() throws IOException {
    List<List<Object>> row = generate(1, _ -> 3_000);
    List<String> select = List.of("posexplode(a) AS (i, x)", "posexplode(a) AS (j, y)");
    try (Projector projector = Projector.compile(SCHEMA, select, CPU);
        BufferAllocator small = allocator.newChildAllocator("small", 0, 24 << 20);
        ArrowReader results = projector.stream(new ListReader(this, row, 1), small)) {
      long count = 0;
      while (results.loadNextBatch()) {
        VectorSchemaRoot batch = results.getVectorSchemaRoot();
        assertEquals(
            list((int) (count / 3_000), (int) (count % 3_000)),
            list(batch.getVector("i").getObject(0), batch.getVector("j").getObject(0)));
        count += batch.getRowCount();
      }
      assertEquals(9_000_000, count);
      assertFails("BATCH_TOO_LARGE", () -> evaluate(projector, generate(1, _ -> 50_000)));
    }
  }

  @Test
  void aLongValueIsRepeatedInLittleMemory() throws IOException {
    try (Projector projector = Projector.compile(SCHEMA, List.of("a", "explode(a)"), CPU);
        BufferAllocator small = allocator.newChildAllocator("small", 0, 24 << 20);
        ArrowReader results =
            projector.stream(new ListReader(this, generate(1, _ -> 5_000), 1), small)) {
      long count = 0;
      while (results.loadNextBatch()) {
        count += results.getVectorSchemaRoot().getRowCount();
      }
      assertEquals(5_000, count);
    }
  }

  private List<List<Object>> stream(Projector projector, List<List<Object>> rows)
      throws IOException {
    List<List<Object>> all = new ArrayList<>();
    try (ArrowReader results = projector.stream(new ListReader(this, rows, 3), allocator)) {
      while (results.loadNextBatch()) {
        all.addAll(rows(results.getVectorSchemaRoot()));
      }
    }
    return all;
  }
}
