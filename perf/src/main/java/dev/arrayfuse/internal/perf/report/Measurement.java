package dev.arrayfuse.internal.perf.report;

import dev.arrayfuse.internal.perf.engine.Runs;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One engine on one case.
///
/// @param warmMs end to end, for each round
/// @param operatorMs the part of each that ArrayFuse spent in its loops. Empty if it is not known.
/// @param loops null for a peer
public record Measurement(
    String engine,
    @Nullable Double coldMs,
    List<Double> warmMs,
    List<Double> operatorMs,
    @Nullable Loops loops,
    Verdict checksums) {
  /// The loops over arrays that a batch ran.
  public record Loops(int onDevice, int all) {}

  public Runs warm() {
    return new Runs(warmMs);
  }

  public Runs operator() {
    return new Runs(operatorMs);
  }

  public double bestMs() {
    return warm().best();
  }

  double meanMs() {
    return warmMs.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
  }

  public Optional<Double> bestOperatorMs() {
    return operatorMs.stream().min(Double::compare);
  }
}
