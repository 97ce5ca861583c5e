package dev.arrayfuse.internal.perf.engine;

import dev.arrayfuse.internal.perf.workload.Checksum;
import dev.arrayfuse.internal.perf.workload.Workload;
import java.util.List;
import java.util.Optional;

/// The baseline of [HandLoops], for the headline workloads.
public final class HandFused implements Contender {
  public static final String NAME = "by-hand";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String description() {
    return "Plain Java, fused by hand, on one thread, with no check of nulls or overflow";
  }

  @Override
  public Optional<TimedRun> prepare(Task task) {
    if (!(task.workload() instanceof Workload workload)
        || task.input().batches().stream()
            .anyMatch(batch -> batch.root().getVector("a").getNullCount() > 0)) {
      return Optional.empty();
    }
    HandLoops loops = new HandLoops(workload, task.input().batches());
    return Optional.of(
        new TimedRun() {
          @Override
          public double run() {
            long start = System.nanoTime();
            loops.run();
            return TimedRun.millisSince(start);
          }

          @Override
          public Optional<List<Checksum>> checksums() {
            return Optional.of(loops.checksums());
          }
        });
  }
}
