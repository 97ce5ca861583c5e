package dev.arrayfuse.internal.perf.goal;

import dev.arrayfuse.internal.perf.engine.OwnRun;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.engine.Runs;
import dev.arrayfuse.internal.perf.report.Finding;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.InputTable;
import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.perf.workload.TableSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.complex.ListVector;

/// The time for each element in ragged rows and in short ones, over that in dense rows.
final class Shapes {
  private Shapes() {}

  static List<Finding> measure(RaceSettings settings) throws IOException {
    List<Finding> findings = new ArrayList<>();
    try (InputTable dense = Rows.DENSE.load(settings.scale(), settings.allocator())) {
      findings.addAll(compare(settings, dense, Rows.RAGGED, "Ragged rows, 5% of them null", 1.5));
      findings.addAll(
          compare(
              withoutAnsi(settings),
              dense,
              Rows::withNullElements,
              "Ragged and empty rows, 5% of the elements null, ANSI off",
              1.5));
      findings.addAll(compare(settings, dense, Rows.SHORT, "Rows of 4 elements", 2.5));
    }
    return findings;
  }

  /// One workload divides by its rows' length.
  private static RaceSettings withoutAnsi(RaceSettings settings) {
    return new RaceSettings(
        settings.cases(),
        settings.scale(),
        settings.options().withAnsi(false),
        settings.runs(),
        settings.warmUp(),
        settings.allocator(),
        settings.progress());
  }

  private static List<Finding> compare(
      RaceSettings settings, InputTable dense, TableSource shape, String what, double most)
      throws IOException {
    List<Finding> findings = new ArrayList<>();
    try (InputTable other = shape.load(settings.scale(), settings.allocator())) {
      for (Case workload : settings.headlineCases()) {
        try (OwnRun first = settings.trial(workload, other);
            OwnRun second = settings.trial(workload, dense)) {
          Runs[] runs = settings.rounds().alternate(first::run, second::run);
          findings.add(
              Finding.timeRatio(
                  what + ", over dense rows",
                  workload.label(),
                  runs[0].times(1e6 / elements(other)),
                  runs[1].times(1e6 / elements(dense)),
                  "ns an element",
                  most));
        }
      }
    }
    return findings;
  }

  /// At least one.
  private static long elements(InputTable input) {
    return Math.max(
        1,
        input.batches().stream()
            .mapToLong(batch -> ((ListVector) batch.root().getVector("a")).getInnerValueCount())
            .sum());
  }
}
