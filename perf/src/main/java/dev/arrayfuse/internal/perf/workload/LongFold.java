package dev.arrayfuse.internal.perf.workload;

import java.util.List;
import org.apache.arrow.vector.Float8Vector;

/// Folds that must keep their order, over six sensors' series: a sum of doubles, a moving average,
/// and the backlog of a queue. Each series has an element for every four of the scale's rows.
final class LongFold implements Case {
  private static final int SERIES = 6;

  @Override
  public String label() {
    return "long_fold";
  }

  @Override
  public List<String> select() {
    return List.of(
        "aggregate(series, 0D, (s, x) -> s + x)",
        "aggregate(series, 0D, (s, x) -> s * 0.9D + x * 0.1D)",
        "aggregate(series, 0D, (s, x) -> greatest(s + x - 50D, 0D))");
  }

  @Override
  public TableSource dataset(Scale scale) {
    return new Generated(
        "series ARRAY<DOUBLE>",
        SERIES,
        (batch, row, random) -> {
          Float8Vector values = (Float8Vector) Generated.elements(batch, "series");
          Generated.list(
              batch,
              "series",
              row,
              scale.rowsOver(4),
              at -> values.setSafe(at, random.nextDouble(100)));
        });
  }
}
