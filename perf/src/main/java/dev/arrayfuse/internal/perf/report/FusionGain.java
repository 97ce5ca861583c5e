package dev.arrayfuse.internal.perf.report;

import dev.arrayfuse.internal.perf.engine.Variant;
import java.util.Objects;
import java.util.Optional;

/// A case with and without fusion. A gain is the percentage of the unfused time that is saved.
public record FusionGain(Measurement fused, Measurement unfused) {
  /// Empty if the case computes nothing.
  public static Optional<FusionGain> of(CaseResult result) {
    return result
        .on(Variant.ARRAYFUSE.label())
        .flatMap(
            fused -> result.on(Variant.UNFUSED.label()).map(other -> new FusionGain(fused, other)))
        .filter(fusion -> fusion.unfused().bestOperatorMs().orElse(0.0) > 0);
  }

  public double operatorGain() {
    return gain(fused.bestOperatorMs().orElseThrow(), unfused.bestOperatorMs().orElseThrow());
  }

  double endToEndGain() {
    return gain(fused.bestMs(), unfused.bestMs());
  }

  /// How many there are, before and after.
  String loops() {
    return Objects.requireNonNull(unfused.loops()).all()
        + " to "
        + Objects.requireNonNull(fused.loops()).all();
  }

  private static double gain(double after, double before) {
    return 100 * (1 - after / before);
  }
}
