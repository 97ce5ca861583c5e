package dev.arrayfuse.it.resident;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.ResidentTable;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.gpu.Wrapped;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import dev.arrayfuse.internal.runtime.Projectors;
import dev.arrayfuse.it.EagerLoops;
import dev.arrayfuse.it.conformance.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResidentTableTest {
  private static final String BUDGET = "arrayfuse.gpu.residentBytes";

  private static final Table TABLE = Corpus.embeddings(3000);
  private static final long VECTOR_BYTES = 2900L * Corpus.DIMENSIONS * Float.BYTES;

  private final BufferAllocator allocator = new RootAllocator();
  private volatile boolean isLost;
  private final Wrapped device =
      new Wrapped() {
        @Override
        protected void before(Call call) {
          if (isLost) {
            throw new DeviceException("lost");
          }
        }
      };

  @AfterEach
  void nothingLeaks() {
    System.clearProperty(BUDGET);
    System.clearProperty(EagerLoops.PROPERTY);
    allocator.close();
    assertEquals(0, device.openResources());
  }

  private Projector onDevice(ResidentTable table, List<String> select, Options options) {
    return Projectors.compile(
        table.schema(),
        null,
        Projectors.resolve(table.schema(), null, select, options),
        options.withBackend(Backend.GPU),
        device.device());
  }

  private void assertAnswers(Projector projector, ResidentTable table, int seed) {
    assertEquals(
        Corpus.expected(TABLE, Corpus.NEAREST, Corpus.BEST_TEN, Corpus.query(seed)),
        Corpus.rows(projector.bind(Corpus.query(seed)).evaluate(table, allocator)));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void theCpuFoldsItsBlocks(int workers) throws IOException {
    System.setProperty(EagerLoops.PROPERTY, "always");
    try (ResidentTable table = Corpus.load(TABLE, allocator);
        Projector projector =
            Projector.compile(
                table.schema(),
                Corpus.NEAREST,
                Corpus.BEST_TEN.withBackend(Backend.CPU).withWorkers(workers))) {
      long loaded = allocator.getAllocatedMemory();
      assertAnswers(projector, table, 1);
      assertTrue(allocator.getAllocatedMemory() > loaded + VECTOR_BYTES, "no blocks were made");
      assertEquals(
          Corpus.expected(TABLE, Corpus.NEAREST, Corpus.BEST_TEN, Corpus.query(2)),
          Corpus.rows(projector.bind(Corpus.query(2)).stream(table, allocator)));
    }
  }

  @Test
  void itGoesUpOnceForAllProjectorsAndOnlyTheBestRowsComeBack() throws IOException {
    try (ResidentTable table = Corpus.load(TABLE, allocator);
        Projector first = onDevice(table, Corpus.NEAREST, Corpus.BEST_TEN);
        Projector second = onDevice(table, Corpus.NEAREST, Corpus.BEST_TEN)) {
      assertAnswers(first, table, 1);
      assertAnswers(second, table, 2);
      assertTrue(first.counters().bytesUp() > VECTOR_BYTES);
      assertTrue(
          second.counters().bytesUp() < 2048 && second.counters().bytesDown() < 2048,
          second.counters()::toString);
    }
  }

  @Test
  void aFilterBringsBackOnlyWhatItKeeps() throws IOException {
    List<String> select = List.of("id * 2L", "array_max(v)", "filter(v, x -> x > 0.4)");
    Options options = Options.defaults().withFilter("id % 500 = 7");
    try (ResidentTable table = Corpus.load(TABLE, allocator);
        Projector projector = onDevice(table, select, options)) {
      assertEquals(
          Corpus.expected(TABLE, select, options, Map.of()),
          Corpus.rows(projector.evaluate(table, allocator)));
      assertTrue(projector.counters().bytesDown() < 3000, projector.counters()::toString);
    }
  }

  @Test
  void whatDoesNotFitStreams() throws IOException {
    System.setProperty(BUDGET, "1000");
    try (ResidentTable table = Corpus.load(TABLE, allocator);
        Projector projector = onDevice(table, Corpus.NEAREST, Corpus.BEST_TEN)) {
      assertAnswers(projector, table, 1);
      assertAnswers(projector, table, 2);
      assertTrue(projector.counters().bytesUp() > 2 * VECTOR_BYTES);
      assertTrue(
          projector.explain().contains("does not fit the device's budget"), projector.explain());
    }
  }

  @Test
  void afterALostDeviceItGoesOnFromTheHostsCopy() throws IOException {
    try (ResidentTable table = Corpus.load(TABLE, allocator);
        Projector projector = onDevice(table, Corpus.NEAREST, Corpus.BEST_TEN)) {
      assertAnswers(projector, table, 1);
      isLost = true;
      assertEquals(
          "DEVICE_FAILED",
          assertThrows(ArrayFuseException.class, () -> assertAnswers(projector, table, 2))
              .condition());
      assertEquals(0, device.buffers());
      isLost = false;
      assertAnswers(projector, table, 3);
    }
  }

  @Test
  void oneThatIsTooLargeIsRefused() throws IOException {
    try (BufferAllocator small = allocator.newChildAllocator("small", 0, VECTOR_BYTES / 2);
        ArrowReader reader = Corpus.reader(TABLE, 100, allocator)) {
      ArrayFuseException refusal =
          assertThrows(ArrayFuseException.class, () -> ResidentTable.load(reader, small));
      assertTrue(
          refusal.getMessage().startsWith("[OUT_OF_MEMORY] The resident table does not fit"),
          refusal.getMessage());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"REFERENCE", "CPU", "GPU"})
  void anEmptyOneHasNoRows(Backend backend) throws IOException {
    try (ResidentTable table = Corpus.load(Corpus.embeddings(0), allocator);
        Projector projector =
            Projector.compile(
                table.schema(), Corpus.NEAREST, Corpus.on(backend, Corpus.BEST_TEN))) {
      assertEquals(
          List.of(), Corpus.rows(projector.bind(Corpus.query(1)).evaluate(table, allocator)));
      assertEquals(
          List.of(), Corpus.rows(projector.bind(Corpus.query(1)).stream(table, allocator)));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU", "GPU"})
  void itMayBeClosedUnderRunningQueries(Backend backend) throws Exception {
    List<List<Object>> expected =
        Corpus.expected(TABLE, Corpus.NEAREST, Corpus.BEST_TEN, Corpus.query(1));
    CountDownLatch answered = new CountDownLatch(8);
    ResidentTable table = Corpus.load(TABLE, allocator);
    try (Projector projector =
            backend == Backend.GPU
                ? onDevice(table, Corpus.NEAREST, Corpus.BEST_TEN)
                : Projector.compile(
                    table.schema(), Corpus.NEAREST, Corpus.BEST_TEN.withBackend(backend));
        ExecutorService threads = Executors.newFixedThreadPool(4)) {
      Callable<RuntimeException> asker =
          () ->
              assertThrows(
                  IllegalStateException.class,
                  () -> {
                    while (true) {
                      assertEquals(
                          expected,
                          Corpus.rows(projector.bind(Corpus.query(1)).evaluate(table, allocator)));
                      answered.countDown();
                    }
                  });
      List<Future<RuntimeException>> askers =
          Stream.generate(() -> threads.submit(asker)).limit(4).toList();
      boolean wasAsked = answered.await(2, TimeUnit.MINUTES);
      table.close();
      for (Future<RuntimeException> each : askers) {
        assertTrue(each.get().getMessage().contains("The resident table"), each.get()::getMessage);
      }
      assertTrue(wasAsked);
    }
  }
}
