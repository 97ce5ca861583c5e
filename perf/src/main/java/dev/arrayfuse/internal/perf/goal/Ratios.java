package dev.arrayfuse.internal.perf.goal;

import dev.arrayfuse.internal.perf.engine.Runs;
import dev.arrayfuse.internal.perf.engine.Variant;
import dev.arrayfuse.internal.perf.engine.Yardstick;
import dev.arrayfuse.internal.perf.report.CaseResult;
import dev.arrayfuse.internal.perf.report.Finding;
import dev.arrayfuse.internal.perf.report.FusionGain;
import dev.arrayfuse.internal.perf.report.Measurement;
import dev.arrayfuse.internal.perf.workload.Cases;
import dev.arrayfuse.internal.perf.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// The targets that are ratios of the times in a report.
final class Ratios {
  /// What spark-rapids pull request 15061 gained on its two mixed workloads, in percent.
  private static final Map<String, Double> MIXED_GAINS =
      Map.of(
          Workload.HETEROGENEOUS_ELEMENTWISE.label(), 16.0,
          Workload.AGGREGATE_HEAVY_MIX.label(), 23.0);

  private static final Map<String, Double> OVER_DUCKDB =
      Map.of("text", 4.0, "clicks", 4.0, "priced_lines", 3.0);

  private Ratios() {}

  static List<Finding> of(List<CaseResult> results) {
    List<Finding> findings = new ArrayList<>();
    List<CaseResult> headline = results.stream().filter(Ratios::isHeadline).toList();
    headline.forEach(result -> againstYardstick(result).ifPresent(findings::add));
    headline.forEach(result -> streamAgainstYardstick(result).ifPresent(findings::add));
    for (CaseResult result : results) {
      against(
              result,
              "duckdb",
              isHeadline(result) ? 3 : OVER_DUCKDB.getOrDefault(result.name(), 2.0))
          .ifPresent(findings::add);
    }
    List<Double> speedUps =
        headline.stream()
            .flatMap(result -> result.speedUp(Variant.ARRAYFUSE.label(), "duckdb").stream())
            .toList();
    if (speedUps.size() == Cases.HEADLINE.size()) {
      double mean = Math.exp(speedUps.stream().mapToDouble(Math::log).average().orElseThrow());
      findings.add(
          Finding.atLeast("Speed-up over duckdb", "headline", mean, "×", 5, "geometric mean"));
    }
    headline.forEach(result -> against(result, "spark", 30).ifPresent(findings::add));
    results.forEach(result -> fusion(result).ifPresent(findings::add));
    return findings;
  }

  private static boolean isHeadline(CaseResult result) {
    return Cases.HEADLINE.stream().anyMatch(each -> each.label().equals(result.name()));
  }

  private static Runs ours(CaseResult result, Variant variant) {
    return result.on(variant.label()).orElseThrow().warm();
  }

  private static Optional<Finding> againstYardstick(CaseResult result) {
    return result
        .on(Yardstick.NAME)
        .map(
            yardstick ->
                Finding.timeRatio(
                    "Time over the yardstick's",
                    result.name(),
                    ours(result, Variant.ARRAYFUSE),
                    yardstick.warm(),
                    "ms",
                    MIXED_GAINS.containsKey(result.name()) ? 1.5 : 1));
  }

  private static Optional<Finding> streamAgainstYardstick(CaseResult result) {
    return result.measurements().stream()
        .filter(each -> each.engine().startsWith(Yardstick.NAME))
        .map(Measurement::warm)
        .min(Comparator.comparingDouble(Runs::best))
        .map(
            best ->
                Finding.timeRatio(
                    "A stream's time over the best yardstick's",
                    result.name(),
                    ours(result, Variant.STREAM),
                    best,
                    "ms",
                    1.5));
  }

  private static Optional<Finding> against(CaseResult result, String peer, double least) {

    return result
        .on(peer)
        .map(
            other ->
                Finding.speedUp(
                    "Speed-up over " + peer,
                    result.name(),
                    ours(result, Variant.ARRAYFUSE),
                    other.warm(),
                    least));
  }

  private static Optional<Finding> fusion(CaseResult result) {
    return FusionGain.of(result)
        .map(
            fusion ->
                Finding.gain(
                    "Gain from fusion",
                    result.name(),
                    fusion.fused().operator(),
                    fusion.unfused().operator(),
                    MIXED_GAINS.getOrDefault(result.name(), 0.0)));
  }
}
