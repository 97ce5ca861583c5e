package dev.arrayfuse.internal.perf.report;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.perf.workload.Checksum;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Whether an engine's checksums are right.
///
/// @param mismatch the first output that differs, in words
public record Verdict(boolean checked, @Nullable String mismatch) {
  public static final Verdict UNCHECKED = new Verdict(false, null);

  public static Verdict of(List<Checksum> expected, List<Checksum> actual, List<DataType> types) {
    for (int i = 0; i < types.size(); i++) {
      if (!expected.get(i).matches(actual.get(i), types.get(i))) {
        return new Verdict(
            true, "output %s has %s, not %s".formatted(i + 1, actual.get(i), expected.get(i)));
      }
    }
    return new Verdict(true, null);
  }

  String word() {
    return !checked ? "not checked" : mismatch == null ? "match" : "DIFFER";
  }
}
