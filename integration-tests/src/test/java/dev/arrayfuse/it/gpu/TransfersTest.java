package dev.arrayfuse.it.gpu;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.columnar.memory.PooledAllocator;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.gpu.Wrapped;
import dev.arrayfuse.internal.gpu.launch.Traits;
import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.runtime.Projectors;
import dev.arrayfuse.it.safety.BatchesReader;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// How batches cross the bus of a device that poses as a GPU with memory of its own.
class TransfersTest {
  private static final List<String> SELECT = List.of("transform(a, x -> x + k)");
  private static final int LENGTH = 64;
  private static final Options TWO_WORKERS =
      Options.defaults().withBackend(Backend.GPU).withWorkers(2);

  private static class Discrete extends Wrapped {
    @Override
    public Traits traits() {
      Traits own = super.traits();
      return new Traits(
          own.name(),
          own.launcher(),
          true,
          own.doubles(),
          own.exactDivision(),
          own.denormals(),
          own.largestGroup(),
          own.memoryBytes(),
          own.largestBuffer(),
          false);
    }
  }

  private final BufferAllocator allocator = new RootAllocator();

  @AfterEach
  void nothingLeaks() {
    allocator.close();
  }

  private static Projector compile(Wrapped device, List<String> select, Options options) {
    return Projectors.compile(
        Rows.SCHEMA,
        null,
        Projectors.resolve(Rows.SCHEMA, null, select, options),
        options,
        device.device());
  }

  private void assertRight(VectorSchemaRoot batch, VectorSchemaRoot result) {
    try (result;
        Projector cpu =
            Projector.compile(Rows.SCHEMA, SELECT, Options.defaults().withBackend(Backend.CPU));
        VectorSchemaRoot expected = cpu.evaluate(batch, allocator)) {
      assertTrue(expected.equals(result));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theHostCopiesOnlyInputsThatAreNotPinned(boolean isPinned) {
    Wrapped device = new Discrete();
    int rows = 100_000;
    long elementBytes = 4L * LENGTH * rows;
    try (BufferAllocator own =
            isPinned
                ? new PooledAllocator(Long.MAX_VALUE, device.device()::resultPool)
                : new RootAllocator();
        VectorSchemaRoot batch = Samples.batch(rows, _ -> LENGTH, own);
        Projector projector = compile(device, SELECT, TWO_WORKERS)) {
      assertRight(batch, projector.evaluate(batch, own));
      // Bitmaps and lengths are copied too, but they are a small share.
      assertEquals(
          isPinned ? 0 : 1,
          Projectors.profile(projector).tally().bytesCopied().sum() / (double) elementBytes,
          0.1);
    }
  }

  @Test
  void smallBuffersGoUpInOneTransfer() {
    AtomicInteger uploads = new AtomicInteger();
    Wrapped device =
        new Discrete() {
          @Override
          protected void before(Call call) {
            uploads.addAndGet(call == Call.UPLOAD ? 1 : 0);
          }
        };
    try (VectorSchemaRoot batch = Samples.ragged(200, allocator);
        Projector projector = compile(device, SELECT, TWO_WORKERS)) {
      assertRight(batch, projector.evaluate(batch, allocator));
      assertEquals(1, uploads.get());
    }
  }

  @Test
  void aParameterGoesUpOnlyWhenItChanges() {
    int size = 50_000;
    try (VectorSchemaRoot batch = Samples.batch(10, _ -> 3, allocator);
        Projector projector =
            compile(
                new Discrete(),
                List.of("get(:p, k + 100) + 0"),
                TWO_WORKERS.withParameter("p", "ARRAY<INT>"))) {
      for (int value = 1; value <= 2; value++) {
        Projector bound = projector.bind(Map.of("p", Collections.nCopies(size, value)));
        for (int call = 0; call < 3; call++) {
          try (VectorSchemaRoot result = bound.evaluate(batch, allocator)) {
            assertEquals(value, result.getVector(0).getObject(9));
          }
        }
        assertEquals(value, projector.counters().bytesUp() / (4.0 * size), 0.1);
      }
    }
  }

  /// A link so slow that an upload, a launch and a download each last until all three are under
  /// way, if they ever are.
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theThreeStepsOverlap(boolean isStream) throws IOException {

    List<Wrapped.Call> steps =
        List.of(Wrapped.Call.DOWNLOAD, Wrapped.Call.LAUNCH, Wrapped.Call.UPLOAD);
    Queue<Wrapped.Call> unclaimed = new ConcurrentLinkedQueue<>(steps);
    Map<Thread, Wrapped.Call> slowSteps = new ConcurrentHashMap<>();
    AtomicBoolean isSlow = new AtomicBoolean();
    CountDownLatch underWay = new CountDownLatch(steps.size());
    AtomicInteger overlapped = new AtomicInteger();
    Wrapped device =
        new Discrete() {
          @Override
          protected void before(Call call) {
            if (isSlow.get() && call == Call.UPLOAD) {
              slowSteps.computeIfAbsent(Thread.currentThread(), _ -> unclaimed.poll());
            }
            if (slowSteps.remove(Thread.currentThread(), call)) {
              underWay.countDown();
              overlapped.addAndGet(
                  assertDoesNotThrow(() -> underWay.await(30, TimeUnit.SECONDS)) ? 1 : 0);
            }
          }
        };
    try (VectorSchemaRoot batch = Samples.batch(200_000, _ -> LENGTH, allocator);
        Projector projector = compile(device, SELECT, TWO_WORKERS.withWorkers(4))) {
      device.device().speeds();
      isSlow.set(true);
      if (isStream) {
        try (ArrowReader results =
            projector.stream(
                new BatchesReader(Collections.nCopies(4, batch), allocator), allocator)) {
          long rows = 0;
          while (results.loadNextBatch()) {
            rows += results.getVectorSchemaRoot().getRowCount();
          }
          assertEquals(4L * batch.getRowCount(), rows);
        }
      } else {
        assertRight(batch, projector.evaluate(batch, allocator));
      }
    }
    assertEquals(steps.size(), overlapped.get());
  }

  @Test
  void aKernelGetsWorkGroupsThatItAllows() {
    Wrapped device =
        new Wrapped() {
          @Override
          protected long largestGroup(long own) {
            return 100;
          }
        };
    try (VectorSchemaRoot batch = Samples.ragged(200, allocator);
        Projector projector = compile(device, SELECT, TWO_WORKERS)) {
      assertRight(batch, projector.evaluate(batch, allocator));
    }
  }
}
