package dev.arrayfuse.internal.perf.report;

import dev.arrayfuse.internal.perf.engine.Runs;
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

  /// How many there are, before and after.
  String loops() {
    return Objects.requireNonNull(unfused.loops()).all()
        + " to "
        + Objects.requireNonNull(fused.loops()).all();
  }

  static double gain(Runs after, Runs before) {
    return 100 * (1 - after.best() / before.best());
  }
}
