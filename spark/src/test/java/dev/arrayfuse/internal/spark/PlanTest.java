package dev.arrayfuse.internal.spark;

import static dev.arrayfuse.internal.spark.Twins.metric;
import static dev.arrayfuse.internal.spark.Twins.nodes;
import static dev.arrayfuse.internal.spark.Twins.only;
import static dev.arrayfuse.internal.spark.Twins.ours;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.transform;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.spark.exec.ArrayFuseExec;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.ExplainMode;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Where our nodes go in a plan, with Spark's answers each time.
class PlanTest {
  private static final Twins TWINS =
      Twins.forced()
          .both(
              session ->
                  session
                      .udf()
                      .register("twice", (UDF1<Long, Long>) x -> 2 * x, DataTypes.LongType));

  /// Each of our nodes is listed with what it delivers and with its child.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT id, s, 7, a, transform(a, x -> x + k), k + 1 FROM t                       | Project ROWS Scan
          SELECT id FROM t WHERE exists(a, x -> x > 9)                                     | Filter ROWS Scan
          SELECT upper(s), a FROM t WHERE k > 2 AND exists(a, x -> x > k)                  | Filter ROWS WholeStageCodegen
          SELECT filter(a, x -> x > 3) FROM t WHERE forall(a, x -> x < 9)                  | Project ROWS ArrayFuseFilter, Filter ROWS Scan
          SELECT id FROM t WHERE exists(a, x -> x > 9) OR twice(id) = 4                    | Project ROWS_OR_INPUTS Scan
          SELECT rand(1), monotonically_increasing_id(), transform(a, x -> -x) FROM t      | Project ROWS_OR_INPUTS Scan
          SELECT twice(nvl(aggregate(a, 0L, (n, x) -> n + x), 0)) FROM t                   | Project ROWS_OR_INPUTS Scan
          SELECT transform(a, x -> twice(id) + x), exists(a, x -> x = 1) FROM t            | Project ROWS_OR_INPUTS Scan
          SELECT s COLLATE UTF8_LCASE, parse_json('1'), transform(a, x -> x * 2) FROM t    | Project ROWS_OR_INPUTS Scan
          SELECT id, posexplode_outer(filter(a, x -> x > k)) FROM t                        | Project ROWS_OR_INPUTS Scan
          SELECT k, avg(aggregate(a, 0, (n, x) -> n + x)), max(id) FROM t GROUP BY k       | Project ROWS_OR_INPUTS Scan
          SELECT k, max(transform(a, x -> x + 1)) FROM t GROUP BY k                        | Project ROWS_OR_INPUTS WholeStageCodegen
          SELECT sort_array(collect_set(size(filter(a, x -> x > 5)))) FROM t               | Project ROWS_OR_INPUTS Scan
          SELECT exists(a, x -> x > 5), count(*) FROM t GROUP BY 1                         | Project ROWS Scan
          SELECT size(filter(a, x -> x > 3)) + (SELECT max(k) FROM t) FROM t               | Project ROWS Scan
          SELECT twice(id), exists(a, x -> x > 3) = (SELECT any(k > 1) FROM t) FROM t      | Project ROWS_OR_INPUTS Scan
          SELECT transform(l.a, x -> x + r.id) FROM t l JOIN t r ON l.id = r.k             | Project ROWS WholeStageCodegen
          SELECT transform(sequence(1, 3), x -> x * x) FROM t                              | Project ROWS Scan
          SELECT transform(a, x -> x + rand(3)) FROM t                                     | none
          """)
  void givesSparksRows(String sql, String expected) {
    SparkPlan plan = TWINS.assertSame(sql);
    String actual =
        ours(plan).stream()
            .map(
                node ->
                    "%s %s %s"
                        .formatted(
                            node.nodeName().replace("ArrayFuse", ""),
                            node.delivery(),
                            node.child().nodeName().replaceAll(" .*", "")))
            .collect(joining(", "));
    assertEquals(expected, actual.isEmpty() ? "none" : actual, plan::toString);
    ours(plan).forEach(node -> assertEquals(0, metric(node, "numRowsLeftToSpark")));
  }

  /// Spark's own stack has no room for three times as many.
  @Test
  void takesASumOfHundredsOfTerms() {
    String sql =
        "SELECT transform(a, x -> x" + " + x".repeat(300) + "), filter(a, x -> x > k) FROM t";
    only(new Twins(LocalSpark.unforced()).both(Tables::register).assertSame(sql));
  }

  @Test
  void takesTheDataFrameApiAndReportsItsWork() {
    Dataset<Row> query =
        TWINS
            .fused
            .table("t")
            .select(transform(col("a"), x -> x.plus(1)), transform(col("a"), x -> x.multiply(2)));
    assertEquals(
        Twins.rows(
            TWINS.plain.sql("SELECT transform(a, x -> x + 1), transform(a, x -> x * 2) FROM t")),
        Twins.rows(query));
    ArrayFuseExec node = only(query.queryExecution().executedPlan());
    assertEquals(Tables.ROWS, metric(node, "numInputRows"));
    assertEquals(Tables.ROWS, metric(node, "numOutputRows"));
    assertTrue(metric(node, "numBatches") > 0);
    assertEquals(metric(node, "numBatches"), metric(node, "numLoops"), "one loop for both");
    assertTrue(metric(node, "opTime") > 0);
    assertEquals(0, metric(node, "bytesToDevice"));
  }

  @Test
  void anExchangeIsReusedOnlyForEqualWork() {
    String branch = "(SELECT /*+ REPARTITION(2) */ twice(id), transform(a, x -> x + %d) FROM t)";
    String union = branch + " UNION ALL " + branch;
    SparkPlan equal = TWINS.assertSame(union.formatted(1, 1));
    assertTrue(
        nodes(equal).stream().anyMatch(ReusedExchangeExec.class::isInstance), equal::toString);
    SparkPlan unequal = TWINS.assertSame(union.formatted(1, 2));
    assertEquals(2, ours(unequal).size(), unequal::toString);
  }

  @Test
  void keepsItsChildsPartitioningAndOrder() {
    SparkPlan plan =
        TWINS.assertSame(
            "SELECT id AS key, transform(a, x -> x + 1) FROM (SELECT * FROM t CLUSTER BY id)");
    ArrayFuseExec node = only(plan);
    assertTrue(
        node.outputPartitioning().toString().contains("key#"), node.outputPartitioning()::toString);
    assertTrue(node.outputOrdering().toString().contains("key#"), node.outputOrdering()::toString);
  }

  @Test
  void eachRowKnowsItsFileAlthoughWeReadAhead() {
    String path = LocalSpark.folder().resolve("files").toString();
    TWINS.plain.table("t").write().option("maxRecordsPerFile", 70).parquet(path);
    Twins twins =
        new Twins(LocalSpark.forced())
            .set("spark.sql.files.openCostInBytes", 1)
            .set("spark.sql.files.minPartitionNum", 1)
            .both(session -> session.read().parquet(path).createOrReplaceTempView("files"));
    only(twins.assertSame("SELECT id, input_file_name(), transform(a, x -> x + 1) FROM files"));
    twins.assertSame("SELECT id, input_file_name() FROM files WHERE exists(a, x -> x > 3)");
  }

  @Test
  void everyWayToShowAPlanWorks() {
    SparkSession session = LocalSpark.forced();
    session.conf().set("spark.sql.adaptive.enabled", false);
    Tables.register(session);
    Dataset<Row> query = session.sql("SELECT rand(1), transform(a, x -> x + 1) FROM t");
    SparkPlan plan = query.queryExecution().executedPlan();
    for (String text :
        List.of(
            plan.toString(),
            plan.clone().toString(),
            query.queryExecution().explainString(ExplainMode.fromString("formatted")))) {
      assertTrue(text.contains("ArrayFuseProject"), text);
      assertFalse(text.contains("!"), "Spark marks a node that lacks an input:\n" + text);
    }
    assertTrue(plan.toJSON().contains(Twins.only(plan).getClass().getName()));
  }
}
