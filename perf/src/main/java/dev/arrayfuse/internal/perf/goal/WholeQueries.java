package dev.arrayfuse.internal.perf.goal;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.engine.Rounds;
import dev.arrayfuse.internal.perf.engine.Runs;
import dev.arrayfuse.internal.perf.engine.SparkProcess;
import dev.arrayfuse.internal.perf.engine.SparkProcess.Source;
import dev.arrayfuse.internal.perf.engine.TimedRun;
import dev.arrayfuse.internal.perf.report.Finding;
import dev.arrayfuse.internal.perf.workload.Checksum;
import dev.arrayfuse.internal.perf.workload.InputTable;
import dev.arrayfuse.internal.perf.workload.SparkQueries;
import dev.arrayfuse.internal.perf.workload.SparkQueries.Query;
import dev.arrayfuse.internal.perf.workload.TableSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/// What the plugin gains on [SparkQueries] over Parquet, and how far they are from a bare scan.
record WholeQueries(RaceSettings settings, SparkProcess spark) {
  List<Finding> measure() throws IOException {
    List<Query> queries = SparkQueries.of(settings.scale());
    List<Finding> findings = new ArrayList<>();
    TableSource loaded = null;
    double logarithms = 0;
    for (Query query : queries) {
      settings.progress().accept("Spark: " + query.label());
      if (!query.dataset().equals(loaded)) {
        loaded = query.dataset();
        try (InputTable input = loaded.load(settings.scale(), settings.allocator())) {
          spark.load(input, Source.PARQUET);
        }
      }
      TimedRun trial = spark.trial(query.sql(), Source.PARQUET, settings.options());
      TimedRun scan = spark.trial("SELECT * FROM %s", Source.PARQUET, settings.options());
      check(query, trial);
      Runs[] runs =
          new Rounds(settings.runs(), settings.warmUp())
              .alternate(() -> run(trial, true), () -> run(trial, false), () -> run(scan, false));
      Finding gain =
          Finding.speedUp(
              "Spark's speed-up on a whole query", query.label(), runs[0], runs[1], 0.95);
      logarithms += Math.log(gain.value());
      findings.add(gain);
      if (query.isProjection()) {
        findings.add(
            Finding.timeRatio(
                "Spark's time with the plugin over a bare scan's",
                query.label(),
                runs[0],
                runs[2],
                "ms",
                1.2));
      }
    }
    findings.add(
        Finding.atLeast(
            "Spark's speed-up on a whole query",
            "geometric mean",
            Math.exp(logarithms / queries.size()),
            "×",
            1.8,
            "of " + queries.size() + " queries"));
    return findings;
  }

  /// Both add the same values in the same order, so even their floats are equal.
  private void check(Query query, TimedRun trial) throws IOException {
    spark.set("spark.arrayfuse.enabled", true);
    List<Checksum> ours = trial.checksums().orElseThrow();
    spark.set("spark.arrayfuse.enabled", false);
    if (!ours.equals(trial.checksums().orElseThrow())) {
      throw new ArrayFuseException(
          "CHECKSUM_MISMATCH",
          query.label() + " in Spark differs with the plugin on and off.",
          null);
    }
  }

  private double run(TimedRun trial, boolean isOn) throws IOException {
    spark.set("spark.arrayfuse.enabled", isOn);
    return trial.run();
  }
}
