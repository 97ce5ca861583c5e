package dev.arrayfuse.internal.perf.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// All that one run measured. Its JSON has the names of these records' components.
///
/// @param engines the description of each, by its name
/// @param version null in a report that was read and lacks it, as are the next two
/// @param baseline the engine that speed-ups are relative to
public record Report(
    Host machine,
    Setup setup,
    Map<String, String> engines,
    String baseline,
    List<CaseResult> cases,
    List<Finding> targets,
    @Nullable String version,
    @Nullable String date,
    @Nullable List<DeviceLimits> limits) {
  /// How the engines were run.
  ///
  /// @param data null for the user's own input
  public record Setup(
      String backend,
      int workers,
      boolean ansi,
      int minGroup,
      int partitions,
      int runs,
      @Nullable Data data) {}

  /// How the built-in cases' input was generated.
  public record Data(int length, String shape, int batchRows) {}

  /// A sentence for each engine and case whose checksums differ.
  public List<String> mismatches() {
    List<String> all = new ArrayList<>();
    for (CaseResult result : cases) {
      Map<String, Verdict> verdicts = new LinkedHashMap<>();
      result.measurements().forEach(each -> verdicts.put(each.engine(), each.checksums()));
      result.splits().forEach(split -> verdicts.put(split.launcher(), split.checksums()));
      verdicts.forEach(
          (engine, verdict) -> {
            if (verdict.mismatch() != null) {
              all.add("%s on %s: %s".formatted(result.name(), engine, verdict.mismatch()));
            }
          });
    }
    return all;
  }
}
