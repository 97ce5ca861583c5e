package dev.arrayfuse.internal.perf.workload;

import java.util.List;

/// Queries as Spark's users write them, with few lambdas and over all kinds of arrays.
public final class SparkQueries {
  /// One query over the view `%s`.
  ///
  /// @param isProjection whether it gives a row for each that it reads
  public record Query(String label, TableSource dataset, String sql, boolean isProjection) {}

  private SparkQueries() {}

  /// Those with equal datasets follow each other.
  public static List<Query> of(Scale scale) {
    TableSource orders = new PricedLines().dataset(scale);
    Case text = new Labels(true);
    Case clicks = new Clicks(true);
    return List.of(
        projection(
            "reduce",
            Rows.RAGGED,
            List.of(
                "aggregate(a, 0L, (s, x) -> s + x)",
                "array_max(a)",
                "size(filter(a, x -> x > 900))")),
        projection(
            "rewrite", Rows.RAGGED, List.of("transform(a, x -> x * 3)", "filter(a, x -> x > 0)")),
        projection(
            "embeddings",
            new Embeddings().dataset(scale),
            List.of("aggregate(v, 0D, (s, x) -> s + double(x) * x)")),
        projection("text", text.dataset(scale), text.select()),
        projection("clicks", clicks.dataset(scale), clicks.select()),
        projection(
            "orders",
            orders,
            List.of(
                "aggregate(items, 0D, (s, i) -> s + i.qty * i.price)",
                "transform(filter(items, i -> i.qty < 0), i -> i.sku)")),
        new Query(
            "grouped",
            orders,
            "SELECT i.sku, sum(i.qty * i.price) FROM %s LATERAL VIEW explode(filter(items, i -> i.qty > 5)) AS i GROUP BY i.sku",
            false));
  }

  private static Query projection(String label, TableSource dataset, List<String> select) {
    return new Query(label, dataset, "SELECT id, " + String.join(", ", select) + " FROM %s", true);
  }
}
