package dev.arrayfuse.internal.perf.goal;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.perf.engine.DuckDb;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.engine.Rounds;
import dev.arrayfuse.internal.perf.engine.Runs;
import dev.arrayfuse.internal.perf.engine.Task;
import dev.arrayfuse.internal.perf.engine.TemporaryFolder;
import dev.arrayfuse.internal.perf.engine.TimedRun;
import dev.arrayfuse.internal.perf.report.Finding;
import dev.arrayfuse.internal.perf.report.Verdict;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.InputTable;
import dev.arrayfuse.io.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/// The command against DuckDB, from one Parquet file to another. Our time is a whole process, and
/// DuckDB's leaves out its start.
final class FileJobs {
  private FileJobs() {}

  static List<Finding> measure(RaceSettings settings) throws IOException {
    Launcher launcher = Launcher.find(settings).orElse(null);
    if (launcher == null) {
      return List.of();
    }
    List<Finding> findings = new ArrayList<>();
    try (DuckDb duckDb = DuckDb.open(settings.progress())) {
      for (Case workload : settings.cases()) {
        Options options = workload.configure(settings.options());
        if (workload.arguments().isEmpty()
            && workload.lookups().isEmpty()
            && options.timeZone().equals(settings.options().timeZone())) {
          settings.progress().accept("Files: " + workload.label());
          findings.addAll(race(workload, launcher, duckDb, settings));
        }
      }
    }
    return findings;
  }

  private static List<Finding> race(
      Case workload, Launcher launcher, DuckDb duckDb, RaceSettings settings) throws IOException {
    try (TemporaryFolder folder = new TemporaryFolder()) {
      Path input = folder.path().resolve("in.parquet");
      Path ours = folder.path().resolve("arrayfuse.parquet");
      Path theirs = folder.path().resolve("duckdb.parquet");
      Task task = writeInput(workload, input, settings);
      String select = String.join(", ", workload.select());
      Runs[] runs =
          new Rounds(settings.runs(), Duration.ZERO)
              .alternate(
                  () -> launcher.run(input, select, ours, "--workers=" + task.options().workers()),
                  () -> {
                    long start = System.nanoTime();
                    duckDb.copy(task, input, theirs);
                    return TimedRun.millisSince(start);
                  });
      String mismatch =
          Verdict.of(
                  duckDb.checksums(ours, task.types()),
                  duckDb.checksums(theirs, task.types()),
                  task.types())
              .mismatch();
      if (mismatch != null) {
        throw new ArrayFuseException(
            "CHECKSUM_MISMATCH", workload.label() + " from file to file: " + mismatch, null);
      }
      long ourBytes = Files.size(ours);
      long theirBytes = Files.size(theirs);
      return List.of(
          Finding.timeRatio(
              "Time from file to file, over DuckDB's", workload.label(), runs[0], runs[1], "ms", 1),
          Finding.atMost(
              "Size of the output, over DuckDB's",
              workload.label(),
              (double) ourBytes / theirBytes,
              "",
              1.1,
              ourBytes + " against " + theirBytes + " bytes"));
    }
  }

  /// The task's rows are freed, so that the jobs have the memory.
  private static Task writeInput(Case workload, Path file, RaceSettings settings) {
    try (InputTable table =
            workload.dataset(settings.scale()).load(settings.scale(), settings.allocator());
        Output output = Output.to(file).open(table.schema(), table.dictionaries())) {
      table.batches().forEach(batch -> output.write(batch.root(), batch.dictionaries()));
      output.commit();
      return Task.of(workload, table, settings.options());
    }
  }
}
