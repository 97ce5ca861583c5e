package dev.arrayfuse.internal.perf.goal;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.perf.engine.OwnRun;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.engine.Rounds;
import dev.arrayfuse.internal.perf.engine.Runs;
import dev.arrayfuse.internal.perf.engine.SparkProcess;
import dev.arrayfuse.internal.perf.engine.SparkProcess.Source;
import dev.arrayfuse.internal.perf.engine.Subprocesses;
import dev.arrayfuse.internal.perf.engine.Task;
import dev.arrayfuse.internal.perf.engine.TimedRun;
import dev.arrayfuse.internal.perf.engine.Variant;
import dev.arrayfuse.internal.perf.report.Finding;
import dev.arrayfuse.internal.perf.report.Verdict;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.Checksum;
import dev.arrayfuse.internal.perf.workload.InputTable;
import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.perf.workload.Scale;
import dev.arrayfuse.internal.perf.workload.TableSource;
import dev.arrayfuse.internal.runtime.bind.JvmFlags;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// Spark with its default settings, with the plugin on and off by turns in one process.
final class InSpark {
  private static final String JAR_PROPERTY = "arrayfuse.spark.jar";
  private static final String BUILT_JAR =
      "spark/target/arrayfuse-spark" + (JvmFlags.NEEDS_PREVIEW ? "-jdk21.jar" : ".jar");

  /// Where the plugin has least to gain.
  private record CheapLambda() implements Case {
    @Override
    public String label() {
      return "one cheap lambda over 3 elements";
    }

    @Override
    public List<String> select() {
      return List.of("transform(a, x -> x + 1)");
    }

    @Override
    public TableSource dataset(Scale scale) {
      return Rows.DENSE;
    }
  }

  private record Times(Runs on, Runs off) {}

  private final RaceSettings settings;
  private final SparkProcess spark;

  private InSpark(RaceSettings settings, SparkProcess spark) {
    this.settings = settings;
    this.spark = spark;
  }

  static List<Finding> measure(RaceSettings settings) throws IOException {
    List<String> flags =
        List.of(
            "-Dspark.sql.extensions=dev.arrayfuse.spark.ArrayFuseExtensions",
            "-Dspark.arrayfuse.backend=" + settings.options().backend());
    try (SparkProcess spark =
        new SparkProcess(
            settings.options().workers(), List.of(jar()), flags, settings.progress())) {
      InSpark goal = new InSpark(settings, spark);
      List<Finding> findings = goal.speedUps();
      findings.addAll(goal.overheads());
      findings.addAll(new WholeQueries(settings, spark).measure());
      return findings;
    }
  }

  /// The one that was named, or else the one in the checkout that this command was built in.
  private static Path jar() {
    String named = System.getProperty(JAR_PROPERTY);
    if (named != null && Files.exists(Path.of(named))) {
      return Path.of(named);
    }
    Path own =
        Path.of(
            URI.create(
                InSpark.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    for (Path folder = own; named == null && folder != null; folder = folder.getParent()) {
      if (Files.exists(folder.resolve(BUILT_JAR))) {
        return folder.resolve(BUILT_JAR);
      }
    }
    throw Subprocesses.failure(
        "There is no %s. Build it with `mvn -pl spark -am -DskipTests package`, or put -D%s=FILE in JAVA_OPTS."
            .formatted(named != null ? named : BUILT_JAR, JAR_PROPERTY),
        null);
  }

  private List<Finding> speedUps() throws IOException {
    List<Finding> findings = new ArrayList<>();
    try (InputTable input = settings.scale().shape().load(settings.scale(), settings.allocator())) {
      for (Source source : Source.values()) {
        spark.load(input, source);
        for (Case workload : settings.headlineCases()) {
          Times times = time(workload, input, source, 1);
          findings.add(
              Finding.speedUp(
                  "Spark's speed-up with the plugin, from " + source,
                  workload.label(),
                  times.on(),
                  times.off(),
                  source == Source.CACHED ? 5 : 3));
        }
      }
    }
    return findings;
  }

  private List<Finding> overheads() throws IOException {
    Scale usual = settings.scale();
    // More rows, so that the job is long beside the cost of starting it.
    int rows = Math.clamp(8L * usual.rows(), 1, Integer.MAX_VALUE);
    Scale scale = new Scale(rows, 3, Rows.DENSE, usual.partitions(), usual.batchRows());
    Case workload = new CheapLambda();
    List<Finding> findings = new ArrayList<>();
    try (InputTable input = workload.dataset(scale).load(scale, settings.allocator())) {
      for (Source source : Source.values()) {
        spark.load(input, source);
        // A difference of 5% shows only in the best of many runs.
        Times times = time(workload, input, source, 3);
        findings.add(
            Finding.timeRatio(
                "Spark's time with the plugin over that without, from " + source,
                workload.label(),
                times.on(),
                times.off(),
                "ms",
                1.05));
      }
    }
    return findings;
  }

  private Times time(Case workload, InputTable input, Source source, int repeats)
      throws IOException {
    settings.progress().accept("Spark: " + workload.label() + ", from " + source);
    Task task = Task.of(workload, input, settings.options());
    TimedRun trial = spark.trial(task, source);
    try (OwnRun own = Variant.ARRAYFUSE.prepare(task, settings.allocator())) {
      List<Checksum> expected = own.checksums().orElseThrow();
      for (boolean isOn : List.of(true, false)) {
        turn(isOn);
        String mismatch =
            Verdict.of(expected, trial.checksums().orElseThrow(), task.types()).mismatch();
        if (mismatch != null) {
          throw new ArrayFuseException(
              "CHECKSUM_MISMATCH",
              "%s in Spark with the plugin %s: %s"
                  .formatted(workload.label(), isOn ? "on" : "off", mismatch),
              null);
        }
      }
    }
    Runs[] runs =
        new Rounds(repeats * settings.runs(), settings.warmUp())
            .alternate(() -> run(trial, true), () -> run(trial, false));
    return new Times(runs[0], runs[1]);
  }

  private double run(TimedRun trial, boolean isOn) throws IOException {
    turn(isOn);
    return trial.run();
  }

  private void turn(boolean isOn) throws IOException {
    spark.set("spark.arrayfuse.enabled", isOn);
  }
}
