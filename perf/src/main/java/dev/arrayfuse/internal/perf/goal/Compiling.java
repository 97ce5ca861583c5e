package dev.arrayfuse.internal.perf.goal;

import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.engine.Runs;
import dev.arrayfuse.internal.perf.engine.TimedRun;
import dev.arrayfuse.internal.perf.report.Finding;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.Diamonds;
import dev.arrayfuse.internal.perf.workload.Rows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;

/// The time from a select list's text to its result for one row, so that what is compiled on first
/// use counts too.
final class Compiling {
  private static final int DIAMONDS = 500;

  private final RaceSettings settings;
  private final VectorSchemaRoot row;

  private Compiling(RaceSettings settings, VectorSchemaRoot row) {
    this.settings = settings;
    this.row = row;
  }

  static List<Finding> measure(RaceSettings settings) throws IOException {
    try (VectorSchemaRoot row = Rows.SHORT.batch(0, 1, settings.allocator())) {
      return new Compiling(settings, row).findings();
    }
  }

  private List<Finding> findings() throws IOException {
    List<Finding> findings = new ArrayList<>();
    for (Case workload : settings.headlineCases()) {
      Runs runs = settings.rounds().alternate(() -> millis(workload.select()))[0];
      findings.add(Finding.time("Compiling", workload.label(), runs, 20, "with a first row"));
    }
    List<String> many = Diamonds.select(DIAMONDS);
    List<String> few = Diamonds.select(DIAMONDS / 10);
    Runs[] runs = settings.rounds().alternate(() -> millis(many), () -> millis(few));
    findings.add(
        Finding.timeRatio(
            "Compiling ten times as much",
            DIAMONDS + " chained diamonds",
            runs[0],
            runs[1],
            "ms",
            15));
    return findings;
  }

  private double millis(List<String> select) {
    long start = System.nanoTime();
    try (Projector projector = Projector.compile(Rows.SCHEMA, select, settings.options())) {
      projector.evaluate(row, settings.allocator()).close();
    }
    return TimedRun.millisSince(start);
  }
}
