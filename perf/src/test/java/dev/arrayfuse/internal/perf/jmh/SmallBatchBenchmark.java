package dev.arrayfuse.internal.perf.jmh;

import dev.arrayfuse.internal.perf.engine.OwnRun;
import dev.arrayfuse.internal.perf.engine.Task;
import dev.arrayfuse.internal.perf.engine.Variant;
import dev.arrayfuse.internal.perf.workload.Batch;
import dev.arrayfuse.internal.perf.workload.Scale;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/// The distribution of the time of one call.
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class SmallBatchBenchmark extends Defaults {
  @Param({"many_unary_transforms", "aggregate_heavy_mix"})
  public String workload;

  @Param({"1", "16", "256"})
  public int rows;

  private OwnRun trial;
  private Batch batch;

  @Setup
  public void load() {
    Task task = task(workload, Scale.of(rows), ONE_THREAD);
    trial = Variant.ARRAYFUSE.prepare(task, allocator);
    batch = task.input().batches().getFirst();
  }

  @Benchmark
  public void evaluate() {
    trial.evaluate(batch);
  }
}
