package dev.arrayfuse.internal.perf.goal;

import com.sun.management.ThreadMXBean;
import dev.arrayfuse.internal.perf.engine.OwnRun;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.engine.Runs;
import dev.arrayfuse.internal.perf.engine.Task;
import dev.arrayfuse.internal.perf.engine.Variant;
import dev.arrayfuse.internal.perf.report.Finding;
import dev.arrayfuse.internal.perf.report.Numbers;
import dev.arrayfuse.internal.perf.workload.Batch;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.InputTable;
import dev.arrayfuse.internal.perf.workload.Scale;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// What one call of `evaluate` costs, in time and in heap.
final class CallCosts {
  private static final int SMALL_ROWS = 16;
  private static final int CALLS_PER_RUN = 5000;

  private CallCosts() {}

  /// The 99th percentile of a small batch's time, in the best run.
  static List<Finding> latency(RaceSettings settings) throws IOException {
    List<Finding> findings = new ArrayList<>();
    for (Case workload : settings.headlineCases()) {
      try (InputTable input = load(settings, workload, SMALL_ROWS);
          OwnRun trial = trial(settings, workload, input)) {
        Batch batch = input.batches().getFirst();
        settings.rounds().warm(() -> percentiles(trial, batch));
        Percentiles best = percentiles(trial, batch);
        for (int run = 1; run < settings.runs(); run++) {
          Percentiles next = percentiles(trial, batch);
          best = next.p99() < best.p99() ? next : best;
        }
        findings.add(
            Finding.atMost(
                "A batch of " + SMALL_ROWS + " rows, p99",
                workload.label(),
                best.p99(),
                " µs",
                50,
                "median " + Numbers.of(best.median()) + " µs"));
      }
    }
    return findings;
  }

  /// In microseconds.
  private record Percentiles(double median, double p99) {}

  private static Percentiles percentiles(OwnRun trial, Batch batch) {
    long[] nanos = new long[CALLS_PER_RUN];
    for (int call = 0; call < nanos.length; call++) {
      long start = System.nanoTime();
      trial.evaluate(batch);
      nanos[call] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    return new Percentiles(nanos[nanos.length / 2] / 1e3, nanos[nanos.length * 99 / 100] / 1e3);
  }

  /// How the heap that a call allocates grows when its batch is made four times as large. An object
  /// has 16 bytes or more, so less than one a row is none.
  static List<Finding> allocation(RaceSettings settings) throws IOException {
    int rows = settings.scale().batchRows();
    List<Finding> findings = new ArrayList<>();
    for (Case workload : settings.cases()) {
      try (InputTable small = load(settings, workload, rows);
          InputTable large = load(settings, workload, 4 * rows);
          OwnRun trial = trial(settings, workload, small)) {
        Runs[] heap =
            settings
                .rounds()
                .alternate(() -> allocated(trial, small), () -> allocated(trial, large));
        // The long fold's rows grow longer, not more.
        long added = large.rows() > small.rows() ? large.rows() - small.rows() : 3L * rows;
        findings.add(
            Finding.atMost(
                "Heap allocated for each further row",
                workload.label(),
                Math.max(0, heap[1].best() - heap[0].best()) / added,
                " B",
                1,
                "%s and %s bytes a batch".formatted(Numbers.of(heap[0]), Numbers.of(heap[1]))));
      }
    }
    return findings;
  }

  private static double allocated(OwnRun trial, InputTable input) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    trial.evaluate(input.batches().getFirst());
    return (double) (threads.getCurrentThreadAllocatedBytes() - before);
  }

  /// As one batch.
  private static InputTable load(RaceSettings settings, Case workload, int rows) {
    Scale scale = new Scale(rows, settings.scale().length(), settings.scale().shape(), 1, rows);
    return workload.dataset(scale).load(scale, settings.allocator());
  }

  private static OwnRun trial(RaceSettings settings, Case workload, InputTable input) {
    return Variant.ARRAYFUSE.prepare(
        Task.of(workload, input, settings.options().withWorkers(1)), settings.allocator());
  }
}
