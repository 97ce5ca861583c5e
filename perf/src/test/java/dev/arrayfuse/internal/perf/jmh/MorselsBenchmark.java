package dev.arrayfuse.internal.perf.jmh;

import dev.arrayfuse.internal.perf.engine.Task;
import dev.arrayfuse.internal.perf.engine.TimedRun;
import dev.arrayfuse.internal.perf.engine.Variant;
import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.perf.workload.Scale;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/// The same 200,000 rows with morsels on, as `stream` cuts them, and off, as whole batches through
/// `evaluate`.
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class MorselsBenchmark extends Defaults {
  @Param({"many_unary_transforms"})
  public String workload;

  @Param({"DENSE", "SKEWED"})
  public Rows shape;

  @Param({"1", "2"})
  public int workers;

  @Param({"true", "false"})
  public boolean morsels;

  private TimedRun trial;

  @Setup
  public void load() {
    Scale scale = new Scale(200_000, Rows.LENGTH, shape, 1, Rows.BATCH_ROWS);
    Task task = task(workload, scale, ONE_THREAD.withWorkers(workers));
    trial = (morsels ? Variant.STREAM : Variant.ARRAYFUSE).prepare(task, allocator);
  }

  @Benchmark
  public double run() throws IOException {
    return trial.run();
  }
}
