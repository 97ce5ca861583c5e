package dev.arrayfuse.internal.perf.engine;

import dev.arrayfuse.internal.perf.engine.SparkProcess.Source;
import dev.arrayfuse.internal.perf.workload.InputTable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Spark without the plugin, from its cache to the `noop` sink.
final class PlainSpark implements Contender {
  /// With these Spark ran the headline cases sooner than with its defaults.
  private static final List<String> TUNING =
      List.of("-XX:+UseParallelGC", "-Dspark.sql.codegen.wholeStage=false");

  private final SparkProcess spark;
  private @Nullable InputTable loaded;

  PlainSpark(int threads, Consumer<String> progress) throws IOException {
    spark = new SparkProcess(threads, List.of(), TUNING, progress);
  }

  @Override
  public String name() {
    return "spark";
  }

  @Override
  public String description() {
    return "Spark " + SparkProcess.VERSION + ", from a cached table to the noop sink";
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Tasks share the very table.
  public Optional<TimedRun> prepare(Task task) throws IOException {
    // Spark has no `lookup`.
    if (!task.workload().lookups().isEmpty()) {
      return Optional.empty();
    }
    if (loaded != task.input()) {
      spark.load(task.input(), Source.CACHED);
      loaded = task.input();
    }
    return Optional.of(spark.trial(task, Source.CACHED));
  }

  @Override
  public void close() {
    spark.close();
  }
}
