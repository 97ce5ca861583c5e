package dev.arrayfuse.it.safety;

import static java.lang.invoke.MethodType.methodType;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.UserFunction;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Table;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/// Each piece of work here would take hours. The timeout only ends a test that cannot stop it.
@Timeout(value = 60, threadMode = ThreadMode.SEPARATE_THREAD)
class InterruptTest {
  private static final String CUBIC =
      "exists(a, x -> exists(a, y -> exists(a, z -> (x ^ y) + (y ^ z) < 0)))";

  private final BufferAllocator allocator = new RootAllocator();
  private final VectorSchemaRoot large = batch(4, 100_000);
  private final VectorSchemaRoot small = batch(1, 2);

  @AfterEach
  void nothingLeaks() {
    large.close();
    small.close();
    allocator.close();
  }

  private VectorSchemaRoot batch(int rows, int length) {
    List<Object> row =
        List.of(
            IntStream.range(0, length).boxed().toList(),
            Text.of("a".repeat(Math.min(length, 100))));
    return Batches.build(
        new Table(Ddl.schema("a ARRAY<INT>, s STRING"), Collections.nCopies(rows, row)), allocator);
  }

  private Projector compile(String select, Backend backend, int workers) {
    return Projector.compile(
        large.getSchema(),
        List.of(select),
        Options.defaults().withBackend(backend).withWorkers(workers));
  }

  private void assertStillWorks(Projector projector) {
    try (VectorSchemaRoot result = projector.evaluate(small, allocator)) {
      assertEquals(List.of(List.of(false)), Batches.rows(result));
    }
  }

  private static String loopsOf(Backend backend) {
    return backend == Backend.CPU ? "arrayfuse.internal.cpu" : "expr.eval";
  }

  @ParameterizedTest
  @CsvSource({"CPU, 1", "CPU, 2", "REFERENCE, 1", "REFERENCE, 2"})
  void anInterruptStopsEveryWorker(Backend backend, int workers) throws Exception {
    try (Projector projector = compile(CUBIC, backend, workers)) {
      new Running(() -> projector.evaluate(large, allocator))
          .reach(loopsOf(backend), workers)
          .assertStopsOnInterrupt();
      try (ArrowReader results = projector.stream(reader(), allocator)) {
        new Running(results::loadNextBatch).reach(loopsOf(backend), 1).assertStopsOnInterrupt();
      }
      assertStillWorks(projector);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          s RLIKE '(.*a){20}b'                                                   | java.util.regex
          regexp_count(s, '(.*a){20}b') > 0                                      | java.util.regex
          regexp_extract(s, '(.*a){20}b') = 'b'                                  | java.util.regex
          regexp_replace(s, '(.*a){20}b', '') = ''                               | java.util.regex
          size(split(s, '(.*a){20}b')) = 0                                       | java.util.regex
          size(str_to_map(s, '(.*a){20}b')) = 0                                  | java.util.regex
          repeat(s, 100000) LIKE concat('%', repeat(s, 10000), '_b')             | Likes
          instr(repeat(s, 200000), concat(repeat(s, 100000), 'b')) > 0           | Substrings
          hash(transform(a, x -> sequence(x, x + size(a) * 100))) = 0            | HashFunctions
          """)
  void anInterruptStopsOneSlowCall(String select, String place) throws Exception {
    for (Backend backend : List.of(Backend.CPU, Backend.REFERENCE)) {
      try (Projector projector = compile(select, backend, 1)) {
        new Running(() -> projector.withRejects(_ -> {}).evaluate(large, allocator))
            .reach(place, 1)
            .assertStopsOnInterrupt();
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU", "REFERENCE"})
  void anInterruptWakesAFunctionThatWaitsAndRejectsNoRow(Backend backend) throws Throwable {
    MethodHandle await =
        MethodHandles.lookup()
            .findVirtual(CountDownLatch.class, "await", methodType(void.class))
            .bindTo(new CountDownLatch(1));
    MethodHandle waiting = MethodHandles.foldArguments(MethodHandles.identity(int.class), await);
    Options options =
        Options.defaults()
            .withBackend(backend)
            .withWorkers(2)
            .withFunction(UserFunction.of("waiting", List.of("INT"), "INT", waiting));
    try (Projector projector =
        Projector.compile(large.getSchema(), List.of("transform(a, x -> waiting(x))"), options)) {
      new Running(() -> projector.withRejects(_ -> fail()).evaluate(large, allocator))
          .reach("CountDownLatch", 1)
          .assertStopsOnInterrupt();
    }
  }

  @Test
  void anInterruptStopsCompiling() throws InterruptedException {
    new Running(() -> compile("repeat('a', 100) RLIKE '(.*a){20}b'", Backend.CPU, 1))
        .reach("java.util.regex", 1)
        .assertStopsOnInterrupt();
  }

  @ParameterizedTest
  @CsvSource({"CPU, 1, true", "CPU, 2, false", "REFERENCE, 1, false", "REFERENCE, 2, true"})
  void closingAStreamStopsItsLoad(Backend backend, int workers, boolean closesInput)
      throws Exception {
    try (Projector projector = compile(CUBIC, backend, workers);
        BatchesReader input = reader()) {
      ArrowReader results = projector.stream(input, allocator);
      Running load = new Running(results::loadNextBatch).reach(loopsOf(backend), 1);
      results.close(closesInput);
      load.assertEndsWith("CANCELLED");
      assertEquals(closesInput, input.closed);
      assertStillWorks(projector);
    }
  }

  @Test
  void aReaderThatWaitsIsWokenByAnInterruptOrByClosing() throws Exception {
    try (Projector projector = compile(CUBIC, Backend.CPU, 2)) {
      try (ArrowReader results = projector.stream(silentReader(), allocator)) {
        new Running(results::loadNextBatch).reach("CountDownLatch", 1).assertStopsOnInterrupt();
      }
      ArrowReader results = projector.stream(silentReader(), allocator);
      Running load = new Running(results::loadNextBatch).reach("CountDownLatch", 1);
      results.close();
      load.assertEndsWith("CANCELLED");
      assertStillWorks(projector);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU", "REFERENCE"})
  void closingAProjectorWaitsForNoCallAndRefusesNewOnes(Backend backend) throws Exception {
    Projector projector = compile(CUBIC, backend, 2);
    Running call =
        new Running(() -> projector.evaluate(large, allocator)).reach(loopsOf(backend), 2);
    projector.close();
    assertThrows(IllegalStateException.class, () -> projector.evaluate(small, allocator));
    call.assertStopsOnInterrupt();
  }

  @Test
  void aThreadThatIsAlreadyInterruptedStartsNothing() {
    try (Projector projector = compile(CUBIC, Backend.CPU, 2)) {
      Thread.currentThread().interrupt();
      Refusals.assertRefused("INTERRUPTED", () -> projector.evaluate(small, allocator));
      Refusals.assertRefused("INTERRUPTED", () -> compile("a", Backend.CPU, 1));
      assertTrue(Thread.interrupted());
      assertStillWorks(projector);
      assertFalse(Thread.interrupted());
    }
  }

  private BatchesReader reader() {
    return new BatchesReader(List.of(large, large), allocator);
  }

  private BatchesReader silentReader() {
    return new BatchesReader(List.of(small), allocator) {
      @Override
      public boolean loadNextBatch() throws IOException {
        try {
          new CountDownLatch(1).await();
          return false;
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw (IOException) new InterruptedIOException().initCause(e);
        }
      }
    };
  }
}
