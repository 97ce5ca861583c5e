package dev.arrayfuse.internal.perf.jmh;

import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.perf.workload.Diamonds;
import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.perf.workload.Workload;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/// From text to a projector that is ready to run.
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class PlanningBenchmark extends Defaults {
  /// A headline workload, or a number of chained diamonds.
  @Param({"many_unary_transforms", "aggregate_heavy_mix", "50", "500"})
  public String projection;

  private List<String> select;

  @Setup
  public void write() {
    select =
        projection.matches("\\d+")
            ? Diamonds.select(Integer.parseInt(projection))
            : Workload.valueOf(projection.toUpperCase(Locale.ROOT)).select();
  }

  @Benchmark
  public void compile() {
    Projector.compile(Rows.SCHEMA, select, ONE_THREAD).close();
  }
}
