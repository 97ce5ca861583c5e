package dev.arrayfuse.it.safety;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.UserFunction;
import dev.arrayfuse.it.conformance.Batches;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntUnaryOperator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Faults on the host, at every point in turn.
class FaultsTest extends FaultFixture {
  private static final String BACK_ENDS =
      """
      CPU, 1
      CPU, 3
      REFERENCE, 2
      """;

  private static Options on(Backend backend, int workers) {
    return Options.defaults().withBackend(backend).withWorkers(workers);
  }

  @ParameterizedTest
  @CsvSource(textBlock = BACK_ENDS)
  void everyAllocationMayBeRefused(Backend backend, int workers) {
    if (backend == Backend.CPU) {
      enlarge();
    }
    try (Projector projector = compile(on(backend, workers))) {
      for (Use use : Use.values()) {
        injectAtEachAllocation(
            "refused allocation",
            use,
            projector,
            "OUT_OF_MEMORY",
            () -> {
              throw new OutOfMemoryException("injected");
            });
      }
    }
  }

  /// A worker allocates, so these arise on its thread too.
  @Test
  void whateverAWorkerThrowsReachesTheCaller() {
    enlarge();
    try (Projector projector = compile(on(Backend.CPU, 3))) {
      for (Use use : Use.values()) {
        injectAtEachAllocation(
            "full heap",
            use,
            projector,
            "OUT_OF_MEMORY",
            () -> {
              throw new OutOfMemoryError("injected");
            });
        injectAtEachAllocation(
            "error in a worker",
            use,
            projector,
            "java.lang.LinkageError: injected",
            () -> {
              throw new LinkageError("injected");
            });
      }
    }
  }

  @Test
  void theCallerMayBeInterruptedAtAnyPoint() {
    enlarge();
    try (Projector projector = compile(on(Backend.CPU, 3))) {
      for (Use use : Use.values()) {
        injectAtEachAllocation(
            "interrupt", use, projector, "INTERRUPTED", Thread.currentThread()::interrupt);
      }
    }
  }

  @Test
  void aStreamMayBeClosedAtAnyPoint() {
    enlarge();
    try (Projector projector = compile(on(Backend.CPU, 3))) {
      Object expected = Use.STREAM.run(projector, this, allocator);
      inTurn(
          "stream closed",
          trigger -> {
            AtomicReference<CompletableFuture<Void>> closing = new AtomicReference<>();
            AtomicReference<ArrowReader> stream = new AtomicReference<>();
            Object outcome =
                withAllocator(
                    () -> {
                      if (stream.get() != null && trigger.fires()) {
                        closing.set(closeSoon(stream.get()));
                      }
                    },
                    own -> {
                      stream.set(view(projector).stream(reader(), own));
                      try {
                        return countLoads(stream.get());
                      } finally {
                        if (closing.get() != null) {
                          closing.get().join();
                        }
                      }
                    });
            assertTrue(
                outcome.equals("CANCELLED") || outcome instanceof Integer, outcome::toString);
          });
      assertEquals(expected, Use.STREAM.run(projector, this, allocator));
    }
  }

  /// The vectors of a stream that another thread closes cannot be read, so this only loads.
  private static int countLoads(ArrowReader results) {
    int loads = 0;
    try (results) {
      while (results.loadNextBatch()) {
        loads++;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return loads;
  }

  /// Returns when the closing thread has done all that it can without waiting for the load.
  private static CompletableFuture<Void> closeSoon(ArrowReader stream) {
    AtomicReference<Thread> closer = new AtomicReference<>();
    CompletableFuture<Void> closing =
        CompletableFuture.runAsync(
            () -> {
              try {
                stream.close();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            task -> closer.set(Thread.ofPlatform().daemon().start(task)));
    while (closer.get().getState() == Thread.State.RUNNABLE) {
      LockSupport.parkNanos(100_000);
    }
    return closing;
  }

  @Test
  void aProjectorMayBeClosedAtAnyPoint() {
    Options options = on(Backend.CPU, 3);
    for (Use use : Use.values()) {
      Object expected;
      try (Projector projector = compile(options)) {
        expected = use.run(projector, this, allocator);
      }
      inTurn(
          "projector closed",
          trigger -> {
            try (Projector projector = compile(options)) {
              assertEquals(
                  expected,
                  withAllocator(
                      trigger.then(projector::close), own -> use.run(projector, this, own)));
            }
          });
    }
  }

  @Test
  void aBatchMayBeClosedWhileItIsEvaluated() {
    try (Projector projector = compile(on(Backend.CPU, 1))) {
      Object expected = Use.EVALUATE.run(projector, this, allocator);
      inTurn(
          "batch closed",
          trigger -> {
            VectorSchemaRoot doomed = batches.get(1);
            long alive = allocator.getAllocatedMemory();
            Runnable close =
                () -> {
                  doomed.close();
                  assertTrue(allocator.getAllocatedMemory() >= alive, "its memory was freed");
                };
            assertEquals(
                expected,
                withAllocator(trigger.then(close), own -> Use.EVALUATE.run(projector, this, own)));
            batches.set(1, batch(200, 5)).close();
          });
    }
  }

  @ParameterizedTest
  @CsvSource(textBlock = BACK_ENDS)
  void everyCallOfAFunctionMayThrow(Backend backend, int workers) {
    AtomicReference<Runnable> hook = new AtomicReference<>(() -> {});
    IntUnaryOperator watched =
        x -> {
          hook.get().run();
          return x;
        };
    UserFunction function =
        UserFunction.of("watched", List.of("INT"), "INT", IntUnaryOperator.class, watched)
            .withDeterministic(false);
    Map<String, Runnable> faults =
        Map.of(
            "FAILED_EXECUTE_UDF",
                () -> {
                  throw new StackOverflowError("injected");
                },
            "OUT_OF_MEMORY",
                () -> {
                  throw new OutOfMemoryError("injected");
                },
            "INTERRUPTED",
                () -> {
                  throw new IllegalStateException(new InterruptedException("injected"));
                });
    try (Projector projector =
        Projector.compile(
            schema(),
            List.of("transform(a, x -> watched(x))"),
            on(backend, workers).withFunction(function))) {
      faults.forEach(
          (condition, fault) ->
              inTurn(
                  "user's function",
                  trigger -> {
                    hook.set(trigger.then(fault));
                    Object outcome =
                        withAllocator(
                            () -> {},
                            own -> {
                              try (VectorSchemaRoot result =
                                  projector.evaluate(batches.getFirst(), own)) {
                                return Batches.rows(result).getLast();
                              }
                            });
                    var _ = Thread.interrupted();
                    assertEquals(trigger.hasFired() ? condition : List.of(List.of(2, 3)), outcome);
                  }));
    }
  }

  @ParameterizedTest
  @CsvSource({"1", "3"})
  void theRowsBeforeAReaderFailsAreDeliveredAndItsFailureIsKept(int workers) throws IOException {
    List<Throwable> failures =
        List.of(
            new IOException("injected"),
            new IllegalStateException("injected"),
            new LinkageError("injected"));
    try (Projector projector =
        Projector.compile(
            schema(), List.of("k", "filter(a, x -> x > 1)"), on(Backend.CPU, workers))) {
      for (Throwable failure : failures) {
        for (int sound = 0; sound <= batches.size(); sound++) {
          BatchesReader input = failingReader(sound, failure);
          int[] rows = {0};
          try (ArrowReader results = projector.stream(input, allocator)) {
            assertSame(
                failure,
                assertThrows(
                    Throwable.class,
                    () -> {
                      while (results.loadNextBatch()) {
                        rows[0] += results.getVectorSchemaRoot().getRowCount();
                      }
                    }));
            assertSame(failure, assertThrows(Throwable.class, results::loadNextBatch));
          }
          assertEquals(
              batches.stream().limit(sound).mapToInt(batch -> batch.getRowCount()).sum(), rows[0]);
          assertTrue(input.closed);
          count("reader");
        }
      }
    }
  }

  @Test
  void aConsumerOfRejectsMayThrow() {
    try (Projector projector = compile(on(Backend.CPU, 3))) {
      for (Use use : Use.values()) {
        inTurn(
            "consumer of rejects",
            trigger -> {
              onRejects =
                  trigger.then(
                      () -> {
                        throw new ArrayFuseException("INJECTED", "by the consumer", null);
                      });
              Object outcome = withAllocator(() -> {}, own -> use.run(projector, this, own));
              assertEquals(trigger.hasFired(), outcome.equals("INJECTED"));
            });
      }
    }
  }
}
