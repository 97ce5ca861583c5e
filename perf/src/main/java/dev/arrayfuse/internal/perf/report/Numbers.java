package dev.arrayfuse.internal.perf.report;

import dev.arrayfuse.internal.perf.engine.Runs;
import java.util.Locale;

/// Figures as the report shows them.
public final class Numbers {
  /// In the place of a figure that does not apply.
  static final String NONE = "-";

  private Numbers() {}

  /// About three significant digits: `1,234`, `12.3`, `0.12`.
  public static String of(double value) {
    double size = Math.abs(value);
    return String.format(Locale.ROOT, size >= 100 ? "%,.0f" : size >= 10 ? "%.1f" : "%.2f", value);
  }

  /// The best, with its spread.
  public static String of(Runs runs) {
    return of(runs.best())
        + (runs.figures().size() > 1 ? " (" + signedPercent(runs.spread()) + ")" : "");
  }

  /// Marks a difference between runs that overlap.
  static String marked(String difference, boolean isWithinSpread) {
    return (isWithinSpread ? "≈ " : "") + difference;
  }

  public static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  static String times(double ratio) {
    return of(ratio) + "×";
  }

  static String signedPercent(double percent) {
    return String.format(Locale.ROOT, "%+d%%", Math.round(percent));
  }
}
