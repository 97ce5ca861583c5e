package dev.arrayfuse.internal.perf.goal;

import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.report.CaseResult;
import dev.arrayfuse.internal.perf.report.Finding;
import java.io.IOException;
import java.util.List;

/// The groups of targets that `--targets` takes.
public enum Goal {
  /// Ratios of the report's own times: to the yardstick, the peers and the unfused plan.
  SPEED,
  /// Ragged and short rows against dense ones.
  SHAPES,
  LATENCY,
  COMPILE,
  STARTUP,
  /// A JVM that has run many other projections against a fresh one.
  CROWDED,
  ALLOCATION,
  /// Queries for the nearest rows of a resident table.
  RESIDENT,
  /// The command against DuckDB, from file to file.
  FILES,
  /// Spark with the plugin against Spark without. It needs the plugin's jar, and takes long.
  SPARK;

  /// Measures the group. Only [#SPEED] reads the results of the race.
  public List<Finding> measure(RaceSettings settings, List<CaseResult> results) throws IOException {
    return switch (this) {
      case SPEED -> Ratios.of(results);
      case SHAPES -> Shapes.measure(settings);
      case LATENCY -> CallCosts.latency(settings);
      case COMPILE -> Compiling.measure(settings);
      case STARTUP -> Startup.measure(settings);
      case RESIDENT -> Neighbours.measure(settings);
      case FILES -> FileJobs.measure(settings);
      case SPARK -> InSpark.measure(settings);
      case CROWDED -> Crowding.measure(settings);
      case ALLOCATION -> CallCosts.allocation(settings);
    };
  }
}
