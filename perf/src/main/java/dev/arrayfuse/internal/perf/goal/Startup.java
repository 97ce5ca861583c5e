package dev.arrayfuse.internal.perf.goal;

import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.engine.Runs;
import dev.arrayfuse.internal.perf.engine.TemporaryFolder;
import dev.arrayfuse.internal.perf.report.Finding;
import dev.arrayfuse.internal.perf.workload.InputTable;
import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.perf.workload.Scale;
import dev.arrayfuse.io.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// The whole process of `bin/arrayfuse run` on a small file of each format.
final class Startup {
  private static final int ROWS = 100;

  private static final String SELECT =
      """
      id, transform(a, x -> x + k) AS b, filter(a, x -> x > 0) AS c, \
      aggregate(a, 0L, (s, x) -> s + x) AS d""";

  private Startup() {}

  static List<Finding> measure(RaceSettings settings) throws IOException {
    Launcher launcher = Launcher.find(settings).orElse(null);
    if (launcher == null) {
      return List.of();
    }
    List<Finding> findings = new ArrayList<>();
    try (TemporaryFolder folder = new TemporaryFolder();
        InputTable table = Rows.DENSE.load(Scale.of(ROWS), settings.allocator())) {
      for (String format : List.of("arrow", "parquet", "jsonl")) {
        Path input = folder.path().resolve("in." + format);
        try (Output file = Output.to(input).open(table.schema(), null)) {
          file.write(table.batches().getFirst().root(), null);
          file.commit();
        }
        Path output = folder.path().resolve("out." + format);
        Runs runs = settings.rounds().alternate(() -> launcher.run(input, SELECT, output))[0];
        findings.add(
            Finding.time(
                "The whole process of `run`",
                format,
                runs,
                1000,
                "three lambdas on " + ROWS + " rows"));
      }
    }
    return findings;
  }
}
