package dev.arrayfuse.internal.spark;

import org.apache.spark.sql.classic.SparkSession;

/// The view `t`: a Parquet file, since Spark folds a projection of local data while it plans.
final class Tables {
  static final int ROWS = 300;

  private static final String PATH = write();

  private Tables() {}

  static void register(SparkSession session) {
    session.read().parquet(PATH).createOrReplaceTempView("t");
  }

  /// `100 DIV (id - 200)` fails in one row. Some arrays are null, empty or hold nulls.
  private static String write() {
    String path = LocalSpark.folder().resolve("t").toString();
    LocalSpark.plain()
        .range(0, ROWS, 1, 1)
        .selectExpr(
            "id",
            "CAST(nullif(id % 7, 6) AS INT) AS k",
            "concat('row ', id) AS s",
            """
            IF(id % 11 = 10, NULL, transform(array_repeat(0, CAST(id % 9 AS INT)),
              (x, i) -> CAST(nullif((id + i) % 13, 12) AS INT))) AS a""")
        .write()
        .parquet(path);
    return path;
  }
}
