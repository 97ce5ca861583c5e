package dev.arrayfuse.internal.perf.workload;

import java.util.List;
import java.util.Locale;

/// The headline cases: select lists over `id BIGINT, k INT, a ARRAY<INT>`.
public enum Workload implements Case {
  MANY_UNARY_TRANSFORMS(
      """
      transform(a, x -> x + 1)
      transform(a, x -> x - 7)
      transform(a, x -> x * 3)
      transform(a, x -> x * x)
      transform(a, x -> -x)
      transform(a, x -> abs(x))
      transform(a, x -> x % 10)
      transform(a, x -> x + k)
      transform(a, x -> x * k - 5)
      transform(a, x -> IF(x > 0, x, 0))
      transform(a, x -> greatest(least(x, 500), -500))
      transform(a, x -> CAST(x AS BIGINT) * 1000000 + id)
      """),
  HETEROGENEOUS_ELEMENTWISE(
      """
      transform(a, x -> x + k)
      transform(a, x -> x * 0.5D + 1D)
      filter(a, x -> x > k)
      filter(a, x -> x % 2 = 0)
      exists(a, x -> x > 990)
      exists(a, x -> x = k)
      transform(a, x -> x IS NULL OR x < 0)
      forall(a, x -> x > -995)
      """),
  AGGREGATE_HEAVY_MIX(
      """
      aggregate(a, 0L, (s, x) -> s + x)
      aggregate(a, 0L, (s, x) -> s + x * x)
      aggregate(a, 0, (n, x) -> n + IF(x > 0, 1, 0))
      aggregate(a, 0, (n, x) -> n + CASE WHEN x % 3 = 0 THEN 1 ELSE 0 END)
      aggregate(a, -1000000, (m, x) -> greatest(m, x))
      aggregate(a, 1000000, (m, x) -> least(m, x))
      aggregate(a, id, (s, x) -> s + abs(x - k))
      aggregate(a, 0D, (s, x) -> s + x * 0.1D, s -> s / size(a))
      transform(a, x -> x + 1)
      filter(a, x -> x > 0)
      exists(a, x -> x < -990)
      """),
  INDEXED_TRANSFORMS(
      """
      transform(a, (x, i) -> x + i)
      transform(a, (x, i) -> x - i)
      transform(a, (x, i) -> x * i)
      transform(a, (x, i) -> i * k + x)
      transform(a, (x, i) -> IF(i % 2 = 0, x, -x))
      transform(a, (x, i) -> IF(i < 48, x, 0))
      transform(a, (x, i) -> (x + i) % 16)
      transform(a, (x, i) -> greatest(x, i))
      transform(a, (x, i) -> CAST(x AS BIGINT) * i + id)
      transform(a, (x, i) -> x * (i + 1) - k)
      """);

  private final String lines;

  Workload(String lines) {
    this.lines = lines;
  }

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public TableSource dataset(Scale scale) {
    return scale.shape();
  }

  @Override
  public List<String> select() {
    return lines.lines().toList();
  }

  @Override
  public String toString() {
    return label();
  }
}
