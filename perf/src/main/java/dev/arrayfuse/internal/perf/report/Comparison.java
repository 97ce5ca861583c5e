package dev.arrayfuse.internal.perf.report;

import static dev.arrayfuse.internal.perf.report.Numbers.NONE;

import dev.arrayfuse.internal.perf.engine.Runs;
import java.util.ArrayList;
import java.util.List;

/// A report beside an earlier one.
public final class Comparison {
  /// Two runs on a quiet machine differ by less.
  private static final int NOISE_PERCENT = 10;

  private Comparison() {}

  public static Section of(Report old, Report report) {
    List<List<String>> rows = new ArrayList<>();
    for (CaseResult result : report.cases()) {
      CaseResult before =
          old.cases().stream()
              .filter(each -> each.name().equals(result.name()))
              .findFirst()
              .orElse(null);
      for (Measurement now : result.measurements()) {
        List<String> row = new ArrayList<>(List.of(result.name(), now.engine()));
        Measurement then = before == null ? null : before.on(now.engine()).orElse(null);
        if (before == null || then == null) {
          row.addAll(List.of(NONE, Numbers.of(now.bestMs()), NONE, "new"));
        } else if (!before.select().equals(result.select())) {
          row.addAll(List.of(NONE, Numbers.of(now.bestMs()), NONE, "other expressions"));
        } else {
          row.addAll(change(then.warm().times(growth(before, result)), now.warm()));
        }
        rows.add(row);
      }
    }
    String note =
        "Best milliseconds, the old ones scaled to this run's bytes. A regression is over %s%% slower."
                .formatted(NOISE_PERCENT)
            + (old.machine().equals(report.machine()) ? "" : " The machines or JDKs differ.")
            + (old.setup().equals(report.setup()) ? "" : " The runs' settings differ.");
    return new Section(
        "Against the earlier report",
        note,
        2,
        List.of("Case", "Engine", "Then", "Now", "Change", "Verdict"),
        rows);
  }

  /// Not by rows, since some cases grow by the length of theirs.
  private static double growth(CaseResult before, CaseResult after) {
    return before.bytes() == 0 || after.bytes() == 0 ? 1 : (double) after.bytes() / before.bytes();
  }

  private static List<String> change(Runs then, Runs now) {
    double percent = 100 * (now.best() / then.best() - 1);
    return List.of(
        Numbers.of(then),
        Numbers.of(now),
        Numbers.marked(Numbers.signedPercent(percent), now.overlaps(then)),
        percent > NOISE_PERCENT ? "REGRESSION" : percent < -NOISE_PERCENT ? "faster" : "same");
  }
}
