package dev.arrayfuse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.runtime.Projectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectorTest extends Fixture {
  private static final List<List<Object>> ROWS =
      List.of(list(0, list(1, 2)), list(1, null), list(2, list(3, 0)), list(3, list(4, null)));

  static final List<String> MIXED =
      List.of(
          "id",
          "a",
          "transform(a, x -> x + id) AS dense",
          "transform(a, x -> x > 50) AS bits",
          "filter(a, x -> x % 3 = 0) AS some",
          "transform(filter(a, x -> x > 97), x -> array(x, id)) AS nested",
          "aggregate(a, 0L, (s, x) -> s + x) AS total",
          "exists(a, x -> x = 7) AS has");

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "CPU", "REFERENCE"})
  void evaluatesAndNamesOutputs(Backend backend) {
    List<String> select = List.of("id", "transform(a, x -> x + id) AS b", "size(a)");
    try (Projector projector =
        Projector.compile(SCHEMA, select, Options.defaults().withBackend(backend))) {
      assertEquals(
          List.of("id", "b", "size(a)"),
          projector.outputSchema().getFields().stream().map(Field::getName).toList());
      assertEquals(
          List.of(
              list(0, list(1, 2), 2),
              list(1, null, null),
              list(2, list(5, 2), 2),
              list(3, list(7, null), 2)),
          evaluate(projector, ROWS));
      assertEquals(List.of(), evaluate(projector, List.of()));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU", "REFERENCE"})
  void anErrorNamesTheFirstRowAndItsFirstOutput(Backend backend) {
    List<String> select =
        List.of(
            "6 DIV (id - 3) AS late",
            "transform(a, x -> 6 DIV x) AS b",
            "a[2 * id - 2 * (id % 2) * id] AS c");
    ArrayFuseException error =
        assertFails("DIVIDE_BY_ZERO", () -> evaluate(select, CPU.withBackend(backend), ROWS));
    assertEquals(OptionalLong.of(2), error.row());
    assertEquals(Optional.of("b"), error.output());
    assertTrue(error.getMessage().startsWith("[DIVIDE_BY_ZERO] "), error.getMessage());
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU", "REFERENCE"})
  void outputsCannotFailForRowsThatTheFilterDrops(Backend backend) {
    Options options = CPU.withBackend(backend).withFilter("forall(a, x -> x IS NULL OR x > 0)");
    assertEquals(
        List.of(list(0, list(6L, 3L)), list(3, list(1L, null))),
        evaluate(List.of("id", "transform(a, x -> 6 DIV x)"), options, ROWS));
    assertEquals(List.of(list(0), list(3)), evaluate(List.of("id"), options, ROWS));
    assertEquals(List.of(), evaluate(MIXED, options.withFilter("id < 0"), ROWS));
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU", "REFERENCE"})
  void rejectsTakeTheFailedRowsWithTheirErrors(Backend backend) {
    Options options = CPU.withBackend(backend).withFilter("6 DIV id > 0");
    List<List<Object>> rejected = new ArrayList<>();
    try (Projector projector =
        Projector.compile(SCHEMA, List.of("id", "transform(a, x -> 6 DIV x) AS b"), options)) {
      Projector lenient =
          projector.withRejects(
              batch -> {
                assertEquals(projector.rejectSchema(), batch.getSchema());
                rows(batch).forEach(row -> rejected.add(row.subList(0, 5)));
              });
      assertEquals(List.of(list(1, null), list(3, list(1L, null))), evaluate(lenient, ROWS));
      assertEquals(
          Optional.empty(),
          assertFails("DIVIDE_BY_ZERO", () -> evaluate(projector, ROWS)).output());
    }
    assertEquals(
        List.of(
            list(0, list(1, 2), 0L, null, "DIVIDE_BY_ZERO"),
            list(2, list(3, 0), 2L, "b", "DIVIDE_BY_ZERO")),
        rejected);
  }

  @Test
  void onlyAnOutputWithNoFusedFormFallsBackToTheReference() {
    Options options = CPU.withFilter("id != 1");
    Projection typed =
        Projectors.resolve(
            SCHEMA, null, List.of("transform(a, x -> 6 DIV x) AS fused", "6 DIV id > 1"), options);
    // The kernel IR has no form for a TIME.
    Expr time = new Expr.Literal(null, new DataType.Time(6));
    Expr yes = new Expr.Literal(Text.of("yes"), Simple.STRING);
    Expr no = new Expr.Literal(Text.of("no"), Simple.STRING);
    Expr word =
        new Expr.Case(
            List.of(
                new Expr.When(new Expr.In(time, List.of(time)), no),
                new Expr.When(typed.outputs().getLast().expr(), yes)),
            no);
    Projection projection =
        new Projection(
            typed.columns(),
            List.of(),
            List.of(typed.outputs().getFirst(), new Projection.Output("word", word)),
            typed.filter());
    assertFails(
        "UNSUPPORTED_ON_BACKEND",
        () -> Projectors.compile(SCHEMA, null, projection, options, null));
    try (Projector projector =
        Projectors.compile(SCHEMA, null, projection, options.withFallback(true), null)) {
      List<Object> failed = new ArrayList<>();
      Projector lenient =
          projector.withRejects(batch -> rows(batch).forEach(row -> failed.add(row.get(3))));
      assertEquals(List.of(list(list(1L, null), "yes")), evaluate(lenient, ROWS));
      assertEquals(List.of("word", "fused"), failed);
      String reason = List.copyOf(projector.counters().fallbacks().keySet()).getFirst();
      assertTrue(reason.startsWith("`word` cannot run in fused code: "), reason);
      assertTrue(projector.explain().contains(reason));
      assertEquals(
          Map.of(Backend.CPU, 1L, Backend.GPU, 0L, Backend.REFERENCE, 1L),
          projector.counters().batches());
    }
  }

  @Test
  void rejectColumnsAvoidTheInputsNames() {
    try (Projector projector = Projector.compile(schema("_error_row INT"), List.of("*"), CPU)) {
      assertEquals("__error_row", projector.rejectSchema().getFields().get(1).getName());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU", "REFERENCE"})
  void parametersAreBoundPerCall(Backend backend) {
    Options options =
        CPU.withBackend(backend).withParameter("t", "INT").withParameter("q", "ARRAY<FLOAT>");
    List<String> select = List.of("filter(a, x -> x > :t)", "transform(:q, y -> y * id)");
    List<List<Object>> rows = List.of(list(1, list(1, 5)), list(2, list(9)));
    try (Projector projector = Projector.compile(SCHEMA, select, options)) {
      Projector query = projector.bind(Map.of("q", new float[] {0.5f, 2}));
      assertEquals(
          List.of(list(list(5), list(0.5, 2.0)), list(list(9), list(1.0, 4.0))),
          evaluate(query.bind(Map.of("t", 1L)), rows));
      query.close();
      assertEquals(
          List.of(list(list(), null), list(list(9), null)),
          evaluate(query.bind(Map.of("t", 5)).bind(Collections.singletonMap("q", null)), rows));
      assertFails("UNBOUND_SQL_PARAMETER", () -> evaluate(query, rows));
      assertFails("UNKNOWN_PARAMETER", () -> projector.bind(Map.of("u", 1)));
      for (Object bad : List.of(1.5, 1L << 40, "1", List.of(1), Double.NaN)) {
        assertFails("INVALID_PARAMETER_VALUE", () -> projector.bind(Map.of("t", bad)));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "id % 3 > 0", "id > 5000"})
  void workersShareALargeBatch(String filter) {
    List<List<Object>> rows = generate(6_000, row -> row == 77 ? 50_000 : row % 97 - 1);
    Options options = filter.equals("true") ? CPU : CPU.withFilter(filter);
    List<List<Object>> expected = evaluate(MIXED, options.withBackend(Backend.REFERENCE), rows);
    for (int workers : new int[] {1, 2, 7}) {
      assertEquals(expected, evaluate(MIXED, options.withWorkers(workers), rows));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU", "REFERENCE"})
  void workersReportTheFirstFailedRow(Backend backend) {
    List<String> select = List.of("transform(a, x -> x DIV (id % 1000 - 900))");
    Options options = CPU.withBackend(backend).withWorkers(4);
    assertEquals(
        OptionalLong.of(900),
        assertFails("DIVIDE_BY_ZERO", () -> evaluate(select, options, generate(4_000, _ -> 90)))
            .row());
  }

  @Test
  void resultsShareOffsetsAndNothingElse() {
    List<String> select = List.of("transform(a, x -> x + 1) AS b", "transform(a, y -> y + 1) AS c");
    try (Projector projector = Projector.compile(SCHEMA, select, CPU);
        VectorSchemaRoot batch = batch(SCHEMA, ROWS);
        VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      ListVector b = (ListVector) result.getVector("b");
      ListVector c = (ListVector) result.getVector("c");
      assertEquals(b.getOffsetBufferAddress(), c.getOffsetBufferAddress());
      assertNotEquals(b.getValidityBufferAddress(), c.getValidityBufferAddress());
      assertEquals(0, b.getDataVector().getDataBufferAddress() % 64);
      ((IntVector) b.getDataVector()).set(0, 99);
      b.getDataVector().setNull(1);
      assertEquals(list(2, 3), c.getObject(0));
    }
  }

  @Test
  void resultsAreChargedToTheCallerAndOutliveBatchAndProjector() {
    try (BufferAllocator own = allocator.newChildAllocator("results", 0, Long.MAX_VALUE)) {
      VectorSchemaRoot result;
      List<List<Object>> rows = generate(1_000, _ -> 100);
      try (Projector projector =
              Projector.compile(SCHEMA, List.of("id", "transform(a, x -> x)"), CPU);
          VectorSchemaRoot batch = batch(SCHEMA, rows)) {
        result = projector.evaluate(batch, own);
      }
      try (result) {
        assertTrue(own.getAllocatedMemory() >= 400_000);
        assertEquals(rows, rows(result));
      }
      assertEquals(0, own.getAllocatedMemory());
    }
  }

  @Test
  void aFilterThatKeepsLittleHoldsLittle() {
    try (BufferAllocator own = allocator.newChildAllocator("results", 0, Long.MAX_VALUE);
        Projector projector =
            Projector.compile(SCHEMA, List.of("filter(a, x -> x > 99)"), CPU.withWorkers(1));
        VectorSchemaRoot batch = batch(SCHEMA, generate(1_000, _ -> 1_000));
        VectorSchemaRoot result = projector.evaluate(batch, own)) {
      assertEquals(1_000, result.getRowCount());
      assertTrue(own.getAllocatedMemory() < 400_000, own.toString());
    }
  }

  @Test
  void aColumnPassesToAnotherRootWithoutACopy() {
    try (BufferAllocator other = new RootAllocator();
        Projector projector = Projector.compile(SCHEMA, List.of("id AS n", "a"), CPU)) {
      VectorSchemaRoot result;
      try (VectorSchemaRoot batch = batch(SCHEMA, ROWS)) {
        result = projector.evaluate(batch, other);
        assertEquals(
            batch.getVector(0).getDataBufferAddress(), result.getVector(0).getDataBufferAddress());
      }
      try (result) {
        assertEquals(ROWS, rows(result));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void everyLimitOnMemoryGivesTheAnswerOrOneClearError(int workers) {
    List<List<Object>> rows = generate(3_000, row -> row % 90);
    int refused = 0;
    try (Projector projector =
            Projector.compile(SCHEMA, MIXED, CPU.withWorkers(workers).withFilter("id != 5"));
        VectorSchemaRoot batch = batch(SCHEMA, rows)) {
      for (long limit = 0; ; limit += 20_000) {
        try (BufferAllocator small = allocator.newChildAllocator("small", 0, limit);
            VectorSchemaRoot result = projector.evaluate(batch, small)) {
          assertEquals(rows.size() - 1, result.getRowCount());
          break;
        } catch (ArrayFuseException e) {
          assertEquals("OUT_OF_MEMORY", e.condition());
          assertEquals(0, e.getSuppressed().length, "the allocator reported a leak");
          refused++;
        }
      }
    }
    assertTrue(refused > 20);
  }

  @Test
  void manyThreadsShareAProjectorAndABatch() throws Exception {
    List<List<Object>> rows = generate(3_000, row -> row % 120);
    try (Projector projector = Projector.compile(SCHEMA, MIXED, CPU.withWorkers(3));
        VectorSchemaRoot batch = batch(SCHEMA, rows);
        ExecutorService threads = Executors.newFixedThreadPool(6)) {
      List<List<Object>> expected = evaluate(projector, rows);
      Callable<Boolean> call =
          () -> {
            try (VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
              return expected.equals(rows(result));
            }
          };
      for (Future<Boolean> same : threads.invokeAll(Collections.nCopies(24, call))) {
        assertTrue(same.get());
      }
      assertEquals(25, projector.counters().batches().get(Backend.CPU));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id INT",
        "id INT, b ARRAY<INT>",
        "id BIGINT, a ARRAY<INT>",
        "id INT, a INT",
        "id INT, a ARRAY<FLOAT>",
        "id INT, a ARRAY<INT>, c INT"
      })
  void aBatchOfAnotherSchemaIsRefused(String ddl) {
    try (Projector projector = Projector.compile(SCHEMA, MIXED, CPU);
        VectorSchemaRoot batch = batch(schema(ddl), List.of(list(null, null, null)))) {
      assertFails("SCHEMA_MISMATCH", () -> projector.evaluate(batch, allocator));
    }
  }

  @Test
  void namesTheColumnsThatItUses() {
    try (Projector projector =
        Projector.compile(
            schema("s STRING, unused INT, a ARRAY<INT>, k INT"),
            List.of("size(a)", "s"),
            CPU.withFilter("k > 0"))) {
      assertEquals(List.of("s", "a", "k"), projector.inputColumns());
    }
  }

  @Test
  void explainsLoopsAndTheirLambdas() {
    List<String> select =
        List.of("id", "transform(a, x -> x + 1) AS b", "exists(a, x -> x > 2) AS c");
    try (Projector projector = Projector.compile(SCHEMA, select, CPU.withWorkers(1))) {
      String text = projector.explain();
      assertTrue(text.startsWith("Back end: CPU, 1 worker\nPassed through: id\n"), text);
      assertTrue(text.contains(": b, c\n  Loop 1 over the elements of a, 2 lambdas\n"), text);
      assertTrue(text.contains("\n    exists(a, x -> x > 2)\n"), text);
    }
  }

  @Test
  void explainsALoopOverALongLiteral() {
    String literal = "array(" + "1, ".repeat(2_000) + "2)";
    try (Projector projector =
        Projector.compile(SCHEMA, List.of("exists(" + literal + ", x -> x = id) AS e"), CPU)) {
      assertTrue(projector.explain().contains("Loop 1 over the elements of an array"));
    }
  }

  @Test
  void refusesBadExpressionsAMissingDeviceAndUseAfterClose() {
    assertFails(
        "UNRESOLVED_COLUMN.WITH_SUGGESTION", () -> Projector.compile(SCHEMA, List.of("b"), CPU));
    assertTrue(
        assertFails(
                "NO_DEVICE", () -> Projector.compile(SCHEMA, MIXED, CPU.withBackend(Backend.GPU)))
            .getMessage()
            .contains("arrayfuse-gpu-kernels"));
    Projector projector = Projector.compile(SCHEMA, MIXED, CPU);
    projector.close();
    assertThrows(IllegalStateException.class, () -> evaluate(projector, ROWS));
  }
}
