package dev.arrayfuse.internal.perf.engine;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.Cases;
import dev.arrayfuse.internal.perf.workload.InputTable;
import dev.arrayfuse.internal.perf.workload.Scale;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;

/// What every measurement of a run shares.
///
/// @param runs how many warm rounds are timed
/// @param warmUp the least time for which ArrayFuse runs a case before them
/// @param progress takes a line at each step
public record RaceSettings(
    List<Case> cases,
    Scale scale,
    Options options,
    int runs,
    Duration warmUp,
    BufferAllocator allocator,
    Consumer<String> progress) {
  public List<Case> headlineCases() {
    return cases.stream().filter(Cases.HEADLINE::contains).toList();
  }

  public Rounds rounds() {
    return new Rounds(runs, warmUp);
  }

  /// ArrayFuse's `evaluate`, with the run's options.
  public OwnRun trial(Case workload, InputTable input) {
    return Variant.ARRAYFUSE.prepare(Task.of(workload, input, options), allocator);
  }
}
