package dev.arrayfuse.internal.perf;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.perf.engine.OwnTrial;
import dev.arrayfuse.internal.perf.engine.Task;
import dev.arrayfuse.internal.perf.engine.Variant;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.Cases;
import dev.arrayfuse.internal.perf.workload.Scale;
import dev.arrayfuse.internal.perf.workload.Table;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;

/// What every measurement of a run shares.
///
/// @param runs how many warm rounds are timed
/// @param warmUp the least time for which ArrayFuse runs a case before them
/// @param progress takes a line at each step
public record Settings(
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
  public OwnTrial trial(Case workload, Table input) {
    return Variant.ARRAYFUSE.prepare(Task.of(workload, input, options), allocator);
  }
}
