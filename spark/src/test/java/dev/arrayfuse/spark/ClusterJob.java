package dev.arrayfuse.spark;

import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/// A user's job, which knows nothing of ArrayFuse. It fails unless the plugin runs each query, with
/// plain Spark's answer.
public final class ClusterJob {
  private static final String PROJECTION =
      """
      SELECT id, transform(a, x -> x + k), filter(a, x -> x > k), aggregate(a, 0L, (s, x) -> s + x * x),
        exists(a, x -> x = k), transform(a, (x, i) -> x * i)
      FROM t""";

  private ClusterJob() {}

  /// Takes a folder, then the back ends to try.
  public static void main(String[] args) throws IOException {
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      spark.conf().set("spark.arrayfuse.enabled", false);
      spark
          .range(0, 2000, 1, 4)
          .selectExpr(
              "id", "CAST(id % 50 AS INT) AS k", "sequence(1, CAST(id % 96 AS INT) + 1) AS a")
          .write()
          .parquet(args[0]);
      spark.read().parquet(args[0]).createOrReplaceTempView("t");
      for (String backend : List.of(args).subList(1, args.length)) {
        spark.conf().set("spark.arrayfuse.backend", backend);
        compare(spark, PROJECTION);
      }
      spark.conf().unset("spark.arrayfuse.backend");
      spark.conf().set("spark.arrayfuse.force", true);
      // One row fails, in a function that Spark then never evaluates.
      compare(
          spark,
          "SELECT k, sum(size(transform(a, x -> x DIV id))) FILTER (WHERE id > 0) FROM t GROUP BY k");
    }
  }

  private static void compare(SparkSession spark, String sql) {
    spark.conf().set("spark.arrayfuse.enabled", false);
    List<String> expected = rows(spark.sql(sql));
    spark.conf().set("spark.arrayfuse.enabled", true);
    Dataset<Row> query = spark.sql(sql);
    List<String> actual = rows(query);
    String plan = query.queryExecution().executedPlan().toString();
    if (!plan.contains("ArrayFuseProject") || expected.isEmpty() || !actual.equals(expected)) {
      throw new AssertionError("Not taken, or the answers differ:\n" + plan);
    }
  }

  private static List<String> rows(Dataset<Row> query) {
    return query.collectAsList().stream().map(Row::toString).sorted().toList();
  }
}
