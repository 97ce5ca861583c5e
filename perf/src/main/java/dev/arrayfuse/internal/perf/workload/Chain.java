package dev.arrayfuse.internal.perf.workload;

import java.util.List;

/// Lambdas that feed each other, on the headline workloads' data.
final class Chain implements Case {
  @Override
  public String label() {
    return "chain";
  }

  @Override
  public List<String> select() {
    return List.of(
        "aggregate(filter(transform(a, x -> x * 3 + k), y -> y > 0), 0L, (s, y) -> s + y)",
        "transform(filter(transform(a, x -> x - k), y -> abs(y) > 900), y -> y * 0.01D)");
  }

  @Override
  public TableSource dataset(Scale scale) {
    return scale.shape();
  }
}
