package dev.arrayfuse.it.safety;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/// Runs a projection again and again, with a fault one step later each time.
/// `-Darrayfuse.countFaults=true` prints how many were injected.
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class FaultFixture {
  /// Every kind of output, with rows that are filtered and rows that are rejected.
  private static final List<String> SELECT =
      List.of(
          "k",
          "s",
          "transform(a, x -> x + :offset) AS shifted",
          "filter(shifted, x -> x % 3 = 0)",
          "aggregate(a, 0D, (total, x) -> total / 2 + x)",
          "named_struct('name', upper(s), 'share', 1000 DIV (k % 700))");

  private static final Map<String, Integer> INJECTED = new TreeMap<>();

  /// A way to use a projector. Its answer is the number of rows and a few of them.
  enum Use {
    EVALUATE,
    STREAM;

    Object run(Projector compiled, FaultFixture fixture, BufferAllocator allocator) {
      Projector projector = fixture.view(compiled);
      if (this == EVALUATE) {
        try (VectorSchemaRoot result = projector.evaluate(fixture.batches.get(1), allocator)) {
          return List.of(result.getRowCount(), lastRow(result));
        }
      }
      try (ArrowReader results = projector.stream(fixture.reader(), allocator)) {
        int rows = 0;
        String last = "";
        while (results.loadNextBatch()) {
          rows += results.getVectorSchemaRoot().getRowCount();
          last = lastRow(results.getVectorSchemaRoot());
        }
        return List.of(rows, last);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private static String lastRow(VectorSchemaRoot batch) {
      return batch.getFieldVectors().stream()
          .map(vector -> String.valueOf(vector.getObject(batch.getRowCount() - 1)))
          .toList()
          .toString();
    }
  }

  /// Fires once, at one step.
  static final class Trigger {
    private final AtomicInteger steps;

    private Trigger(int step) {
      steps = new AtomicInteger(step);
    }

    boolean fires() {
      return steps.getAndDecrement() == 0;
    }

    boolean hasFired() {
      return steps.get() < 0;
    }

    Runnable then(Runnable fault) {
      return () -> {
        if (fires()) {
          fault.run();
        }
      };
    }
  }

  final BufferAllocator allocator = new RootAllocator();

  final List<VectorSchemaRoot> batches =
      new ArrayList<>(List.of(batch(3, 2), batch(200, 5), batch(20, 5)));

  volatile Runnable onRejects = () -> {};

  @AfterEach
  void nothingLeaksOrRuns() {
    batches.forEach(VectorSchemaRoot::close);
    allocator.close();
    Running.assertNothingRuns();
  }

  @AfterAll
  static void report() {
    if (Boolean.getBoolean("arrayfuse.countFaults")) {
      System.out.println("Faults injected so far: " + INJECTED);
    }
  }

  static synchronized void count(String kind) {
    INJECTED.merge(kind, 1, Integer::sum);
  }

  VectorSchemaRoot batch(int rows, int length) {
    List<List<Object>> values = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      List<Integer> elements = IntStream.range(row, row + length).boxed().toList();
      values.add(Arrays.asList(row, row % 11 == 5 ? null : elements, Text.of("row " + row)));
    }
    return Batches.build(new Table(Ddl.schema("k INT, a ARRAY<INT>, s STRING"), values), allocator);
  }

  Projector view(Projector compiled) {
    return compiled.bind(Map.of("offset", 7)).withRejects(_ -> onRejects.run());
  }

  /// Makes the second batch large enough for several workers, and each of its buffers an
  /// allocation.
  void enlarge() {
    batches.set(1, batch(1000, 100)).close();
  }

  Schema schema() {
    return batches.getFirst().getSchema();
  }

  BatchesReader reader() {
    return new BatchesReader(batches, allocator);
  }

  /// Serves that many batches, and then throws.
  BatchesReader failingReader(int sound, Throwable failure) {
    return new BatchesReader(batches, allocator) {
      @Override
      public boolean loadNextBatch() throws IOException {
        if (served < sound) {
          return super.loadNextBatch();
        }
        switch (failure) {
          case IOException e -> throw e;
          case Error e -> throw e;
          default -> throw (RuntimeException) failure;
        }
      }
    };
  }

  static Options complete(Options options) {
    return options.withParameter("offset", "INT").withFilter("k % 10 <> 3");
  }

  Projector compile(Options options) {
    return Projector.compile(schema(), SELECT, complete(options));
  }

  /// Makes attempts until one ends before its step.
  static void inTurn(String kind, Consumer<Trigger> attempt) {
    for (int step = 0; ; step++) {
      Trigger trigger = new Trigger(step);
      attempt.accept(trigger);
      if (!trigger.hasFired()) {
        assertTrue(step > 0, "no fault was injected");
        return;
      }
      count(kind);
    }
  }

  /// Only an interrupt may come too late to matter.
  void injectAtEachAllocation(
      String kind, Use use, Projector projector, String failure, Runnable fault) {
    Object expected = use.run(projector, this, allocator);
    inTurn(
        kind,
        trigger -> {
          Object outcome = withAllocator(trigger.then(fault), own -> use.run(projector, this, own));
          boolean wasInterrupted = Thread.interrupted();
          assertEquals(trigger.hasFired() && failure.equals("INTERRUPTED"), wasInterrupted);
          if (!wasInterrupted || !outcome.equals(expected)) {
            assertEquals(trigger.hasFired() ? failure : expected, outcome);
          }
        });
  }

  /// The work's answer, or what it threw. Its allocator must be empty afterwards.
  Object withAllocator(Runnable beforeEachAllocation, Function<BufferAllocator, Object> work) {
    AllocationListener listener =
        new AllocationListener() {
          @Override
          public void onPreAllocation(long size) {
            beforeEachAllocation.run();
          }
        };
    try (BufferAllocator own = allocator.newChildAllocator("faulty", listener, 0, Long.MAX_VALUE)) {
      try {
        return work.apply(own);
      } catch (ArrayFuseException | LinkageError e) {
        assertEquals(List.of(), List.of(e.getSuppressed()));
        return e instanceof ArrayFuseException clear ? clear.condition() : e.toString();
      }
    }
  }
}
