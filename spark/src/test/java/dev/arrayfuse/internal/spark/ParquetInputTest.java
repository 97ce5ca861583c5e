package dev.arrayfuse.internal.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.spark.exec.ArrayFuseExec;
import dev.arrayfuse.internal.spark.exec.Catalyst;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Spark's vectors as its Parquet reader fills them: with dictionaries that change or give out,
/// with gaps for empty lists, and with fields that a file lacks.
class ParquetInputTest {
  private static final String PATH = write();

  /// The dictionary of `tag` differs in each row group, and that of `name` overflows its page.
  private static String write() {
    String path = LocalSpark.folder().resolve("orders").toString();
    LocalSpark.plain()
        .range(0, 3000, 1, 1)
        .selectExpr(
            "id",
            """
        IF(id % 13 = 0, NULL, transform(array_repeat(0, CAST(id % 6 AS INT)), (x, i) -> IF((id + i) % 11 = 0, NULL, struct(
          nullif(concat(' Tag-', id DIV 400, '/', i), ' Tag-1/1') AS tag,
          concat('name ', IF(id % 500 < 250, i, id * 7 + i)) AS name,
          CAST(nullif((id + i) % 5, 4) AS INT) AS qty,
          IF(i = 2, NULL, struct(CAST(i / 4 AS FLOAT) AS net, nullif(id % 3, 0) / 2 AS tax)) AS price)))) AS items""",
            "map(concat('k', id % 3), struct(id % 2 AS one, 'x' AS two)) AS m")
        .write()
        .option("parquet.block.size", 8192)
        .option("parquet.page.size", 256)
        .option("parquet.dictionary.page.size", 1024)
        .parquet(path);
    return path;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "transform(items, i -> lower(trim(i.tag))), transform(items, i -> i.name), filter(items, i -> i.qty > 1).tag",
        "items, exists(items, i -> i.tag LIKE '%/2')",
        "aggregate(items, 0D, (s, i) -> s + coalesce(i.qty * i.price.net + i.price.tax, 0))",
        "transform(items, i -> hash(i.price)), get(filter(items, i -> i.qty = 0), 0).name",
        "transform(items, i -> i = items[0]), transform(items, i -> i.absent)",
        "transform(map_values(m), v -> v.one), transform_values(m, (k, v) -> k || v.two)",
        "IF(rand() < 2 AND id % 2 = 5, transform(items, i -> 1 DIV i.qty), NULL), transform(items, i -> i.tag)"
      })
  void givesSparksRows(String select) {
    assertSame(select, false);
  }

  @Test
  void fromVectorsOffTheHeapWithPrunedFields() {
    assertSame(
        "transform(items, i -> i.tag || i.name || i.absent), items.price.net, exists(items, i -> i.qty = 0)",
        true);
  }

  private static void assertSame(String select, boolean isOffHeap) {

    Twins twins =
        new Twins(LocalSpark.forced())
            .set("spark.sql.columnVector.offheap.enabled", isOffHeap)
            .set("spark.sql.parquet.columnarReaderBatchSize", 100)
            .set("spark.sql.optimizer.nestedSchemaPruning.enabled", isOffHeap)
            .both(
                session ->
                    session
                        .read()
                        .schema(
                            """
              id BIGINT, m MAP<STRING, STRUCT<one: BIGINT, two: STRING>>,
              items ARRAY<STRUCT<tag: STRING, name: STRING, qty: INT, absent: INT, price: STRUCT<net: FLOAT, tax: DOUBLE>>>""")
                        .parquet(PATH)
                        .createOrReplaceTempView("orders"));
    Twins.only(twins.assertSame("SELECT id, " + select + " FROM orders"));
  }

  /// Spark trusts the false promise, and so never reaches the division.
  @Test
  void aRowThatFailsOnlyInArrayFuseIsCounted() {
    Twins twins =
        Twins.forced()
            .set("spark.sql.adaptive.enabled", false)
            .set("spark.sql.codegen.wholeStage", false);
    ProjectExec project =
        (ProjectExec)
            twins
                .plain
                .sql("SELECT CAST(k AS BIGINT), 1 DIV (id - id) FROM t")
                .queryExecution()
                .executedPlan();
    List<Expression> parts =
        Catalyst.expressions(project.projectList()).stream()
            .map(output -> output.children().head())
            .toList();
    NamedExpression output =
        Catalyst.alias(
            new Coalesce(
                Catalyst.seq(List.of(new KnownNotNull(parts.getFirst()), parts.getLast()))),
            "x");
    SparkPlan node =
        twins.plain.withActive(
            () ->
                ArrayFuseExec.of(
                    Catalyst.seq(List.of(output)),
                    Catalyst.seq(List.of()),
                    ArrayFuseExec.Delivery.ROWS,
                    Backend.CPU,
                    project.child()));
    assertEquals(Tables.ROWS, node.executeCollect().length);
    assertEquals(Tables.ROWS / 7, Twins.metric(node, "numFalseFailures"));
  }
}
