package dev.arrayfuse.internal.perf.report;

import java.util.List;
import java.util.Optional;

/// One case on all the engines that have a form of it.
///
/// @param bytes of the input columns that it uses, and of its outputs
public record CaseResult(
    String name,
    List<String> select,
    int outputs,
    long rows,
    long bytes,
    List<Measurement> measurements,
    List<Split> splits) {
  public Optional<Measurement> on(String engine) {
    return measurements.stream().filter(each -> each.engine().equals(engine)).findFirst();
  }

  /// How many times as fast as the baseline, by their best times. Empty if either did not run.
  public Optional<Double> speedUp(String engine, String baseline) {
    return on(engine).flatMap(own -> on(baseline).map(other -> other.bestMs() / own.bestMs()));
  }

  String describeSpeedUp(String engine, String baseline) {
    return speedUp(engine, baseline)
        .map(
            ratio ->
                Numbers.marked(
                    Numbers.times(ratio),
                    !engine.equals(baseline)
                        && on(engine)
                            .orElseThrow()
                            .warm()
                            .overlaps(on(baseline).orElseThrow().warm())))
        .orElse(Numbers.NONE);
  }
}
