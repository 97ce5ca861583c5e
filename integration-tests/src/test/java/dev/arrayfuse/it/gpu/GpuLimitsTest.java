package dev.arrayfuse.it.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Counters;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.perf.workload.Rows;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.compare.VectorEqualsVisitor;
import org.apache.arrow.vector.complex.ListVector;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GpuLimitsTest {
  private static final List<String> SELECT =
      List.of(
          "transform(a, (x, i) -> x + i)",
          "filter(a, x -> x > k)",
          "exists(a, x -> x > 999)",
          "aggregate(a, 0L, (s, x) -> s + x)",
          "aggregate(a, 0, (s, x) -> s + x)",
          "aggregate(a, 0D, (s, x) -> s + x * 0.1D)");

  private final BufferAllocator allocator = new RootAllocator();

  @BeforeEach
  void needADevice() {
    Gpu.device();
  }

  @AfterEach
  void leaveNothingBehind() {
    System.clearProperty(Gpu.MEMORY);
    allocator.close();
  }

  @Test
  void aRowOfTenMillionElementsAmongEmptyOnes() {
    try (VectorSchemaRoot batch =
            Samples.batch(1000, row -> row == 400 ? 10_000_000 : row % 2, allocator);
        Projector gpu = Projector.compile(Rows.SCHEMA, SELECT, Gpu.ONLY);
        Projector cpu = Projector.compile(Rows.SCHEMA, SELECT, Gpu.ONLY.withBackend(Backend.CPU));
        VectorSchemaRoot actual = gpu.evaluate(batch, allocator);
        VectorSchemaRoot expected = cpu.evaluate(batch, allocator)) {
      for (FieldVector vector : expected.getFieldVectors()) {
        assertTrue(
            VectorEqualsVisitor.vectorEquals(vector, actual.getVector(vector.getName())),
            vector.getName());
      }
      assertEquals(1, gpu.counters().explodes());
    }
  }

  @Test
  void resultsOutliveTheirProjectorInMemoryThatTheDeviceThenUsesAgain() {
    BlockPool pool = Gpu.device().resultPool();
    List<String> select = List.of("transform(a, x -> -x)");
    try (VectorSchemaRoot batch = Samples.batch(1000, _ -> 100, allocator)) {
      VectorSchemaRoot result;
      try (Projector gpu = Projector.compile(Rows.SCHEMA, select, Gpu.ONLY)) {
        result = gpu.evaluate(batch, allocator);
      }
      try (result) {
        pool.trim(0);
        assertEquals(-lastElement(batch.getVector("a")), lastElement(result.getVector(0)));
      }
      assertTrue(pool.idleBytes() >= 400_000, pool.idleBytes() + " bytes");
    }
  }

  private static int lastElement(FieldVector lists) {
    IntVector elements = (IntVector) ((ListVector) lists).getDataVector();
    return elements.get(elements.getValueCount() - 1);
  }

  @Test
  void rowsThatAreAllEmpty() {
    try (VectorSchemaRoot batch = Samples.batch(300, _ -> 0, allocator)) {
      assertEquals(0, Gpu.assertAgreesWithReference(batch, SELECT, Gpu.ONLY, allocator).explodes());
    }
  }

  @Test
  void aBatchTooLargeForTheDeviceIsSplit() {
    System.setProperty(Gpu.MEMORY, "100000");
    try (VectorSchemaRoot batch = Samples.ragged(2000, allocator)) {
      Counters counters = Gpu.assertAgreesWithReference(batch, SELECT, Gpu.ONLY, allocator);
      assertTrue(counters.uploads() > 3, counters.toString());
    }
  }

  @Test
  void randomValuesDoNotDependOnTheSplit() {
    System.setProperty(Gpu.MEMORY, "200000");
    try (VectorSchemaRoot batch = Samples.batch(2000, _ -> 20, allocator)) {
      Counters counters =
          Gpu.assertAgreesWithReference(
              batch,
              List.of("transform(filter(a, x -> rand(1) < 0.5), x -> rand(2))"),
              Gpu.ONLY,
              allocator);
      assertTrue(counters.explodes() > 1, counters.toString());
    }
  }

  @Test
  void aResultThatOutgrowsTheDeviceIsSplit() {
    System.setProperty(Gpu.MEMORY, "1000000");
    try (VectorSchemaRoot batch = Samples.batch(60, _ -> 100, allocator)) {
      List<String> squares = List.of("transform(a, x -> transform(a, y -> x - y))");
      Counters counters = Gpu.assertAgreesWithReference(batch, squares, Gpu.ONLY, allocator);
      assertTrue(counters.uploads() > 2, counters.toString());
    }
  }

  @Test
  void hundredsOfOutputsShareOneExplode() {
    List<String> select =
        IntStream.range(0, 50)
            .boxed()
            .flatMap(
                n ->
                    List.of(
                        "transform(a, x -> x < %s)".formatted(n * 9),
                        "filter(a, x -> x > %s)".formatted(n * 11),
                        "exists(a, x -> x = %s)".formatted(n),
                        "aggregate(a, 0, (m, x) -> greatest(m, x ^ %s))".formatted(n))
                        .stream())
            .toList();
    try (VectorSchemaRoot batch = Samples.ragged(100, allocator)) {
      assertEquals(1, Gpu.assertAgreesWithReference(batch, select, Gpu.ONLY, allocator).explodes());
    }
  }

  @Test
  void withoutGroupingEachLambdaHasItsOwnExplode() {
    try (VectorSchemaRoot batch = Samples.ragged(100, allocator)) {
      Counters counters =
          Gpu.assertAgreesWithReference(batch, SELECT, Gpu.ONLY.withMinGroup(0), allocator);
      assertTrue(counters.explodes() >= 5, counters.toString());
      assertEquals(1, counters.uploads());
    }
  }
}
