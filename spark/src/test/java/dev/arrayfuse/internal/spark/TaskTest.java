package dev.arrayfuse.internal.spark;

import static dev.arrayfuse.internal.spark.Twins.metric;
import static dev.arrayfuse.internal.spark.Twins.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrayfuse.internal.runtime.place.Devices;
import dev.arrayfuse.internal.spark.exec.ArrayFuseExec;
import dev.arrayfuse.internal.spark.plan.FusionRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.spark.Partition;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext$;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.TaskKilledException;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.RowToColumnarExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.immutable.Map$;
import scala.math.BigDecimal;

/// What a node does in a task: its sources, its batches, its memory and its device.
class TaskTest {
  private static final Twins TWINS = Twins.forced().set("spark.sql.adaptive.enabled", false);

  private static final String NESTED =
      """
      SELECT transform(r, x -> named_struct('n', x.n + 1, 'w', filter(x.w, y -> y > 'row 2'), 'd', x.d)),
        map_filter(m, (key, v) -> exists(v, y -> y > 3)), transform(r, x -> x.b AND p = 1), v
      FROM nested""";

  @Test
  void readsNestedColumnsFromEverySource() {
    String path = LocalSpark.folder().resolve("nested").toString();
    TWINS
        .plain
        .sql(
            """
            SELECT id % 2 AS p, map(s, a, 'other', NULL) AS m, parse_json(string(id)) AS v,
              transform(a, x -> IF(x = 3, NULL, named_struct(
                'n', x, 'w', array(s, NULL), 'd', CAST(x AS DECIMAL(9,2)), 'b', x > 4))) AS r
            FROM t""")
        .write()
        .partitionBy("p")
        .parquet(path);
    Twins twins =
        Twins.forced()
            .both(session -> session.read().parquet(path).createOrReplaceTempView("nested"));
    assertTrue(only(twins.assertSame(NESTED)).child().supportsColumnar());
    assertTrue(
        only(twins.set("spark.sql.columnVector.offheap.enabled", true).assertSame(NESTED))
            .child()
            .supportsColumnar());
    twins.fused.catalog().cacheTable("nested");
    try {
      assertFalse(only(twins.assertSame(NESTED)).child().supportsColumnar());
    } finally {
      twins.fused.catalog().uncacheTable("nested");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, s, a, transform(a, x -> named_struct('x', x + k, 's', s)) FROM t",
        "SELECT s, a FROM t WHERE exists(a, x -> x > 10)"
      })
  void givesAColumnarParentArrowVectors(String sql) {
    SparkPlan plain = TWINS.plain.sql(sql).queryExecution().executedPlan();
    List<InternalRow> expected = List.of(plain.executeCollect());
    SparkPlan node = underColumnarParent(sql);
    try (Task task = new Task()) {
      assertEquals(texts(expected, node), texts(task.rows(node), node));
    }
  }

  private static SparkPlan underColumnarParent(String sql) {
    SparkPlan parent = new RowToColumnarExec(TWINS.fused.sql(sql).queryExecution().executedPlan());
    return assertInstanceOf(
        ArrayFuseExec.class,
        TWINS.fused.withActive(() -> new FusionRule().postColumnarTransitions().apply(parent)));
  }

  private static List<String> texts(List<InternalRow> rows, SparkPlan node) {
    return rows.stream().map(row -> row.toSeq(node.schema()).toString()).toList();
  }

  @Test
  void chargesItsMemoryToTheTaskAndStopsWhenItIsKilled() {
    SparkPlan node =
        only(
            TWINS
                .fused
                .sql("SELECT transform(a, x -> x + 1) FROM t")
                .queryExecution()
                .executedPlan());
    try (Task task = new Task()) {
      Iterator<InternalRow> rows = task.open(node.execute());
      rows.next();
      assertTrue(task.memory.getMemoryConsumptionForThisTask() > 0);
      task.context.markInterrupted("for the test");
      assertThrows(TaskKilledException.class, rows::size);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void takesFewerRowsAtOnceWhenSparkIsShortOfMemory(boolean isColumnar) {
    String sql =
        "SELECT s, transform(sequence(1, IF(id = 2, 1500000, 150000)), x -> x + 1) FROM t WHERE id < 8";
    SparkPlan node =
        isColumnar
            ? underColumnarParent(sql)
            : only(TWINS.fused.sql(sql).queryExecution().executedPlan());
    try (Task task = new Task()) {
      task.takeAllMemory();
      List<InternalRow> rows = task.rows(node);
      assertEquals(8, rows.size());
      for (int id = 0; id < 8; id++) {
        int length = id == 2 ? 1_500_000 : 150_000;
        assertEquals("row " + id, rows.get(id).getString(0));
        assertEquals(length + 1, rows.get(id).getArray(1).getInt(length - 1));
      }
    }
    assertEquals(1, metric(node, "numRowsLeftToSpark"));
  }

  @Test
  void tasksShareTheDevice() {
    assumeTrue(
        Boolean.getBoolean("arrayfuse.requireDevice") || !Devices.discover().devices().isEmpty());
    Twins twins = Twins.forced().set("spark.arrayfuse.backend", "gpu");
    SparkPlan node =
        only(
            twins.assertSame(
                "SELECT filter(a, x -> x > k) FROM (SELECT /*+ REPARTITION(4) */ * FROM t)"));
    assertTrue(metric(node, "bytesToDevice") > 0);
    assertTrue(metric(node, "bytesFromDevice") > 0);
  }

  /// A task on the test's own thread. Closing it asserts that it has given back all its memory.
  private static final class Task implements AutoCloseable {
    private static final long ID = Long.MAX_VALUE;

    final TaskMemoryManager memory = new TaskMemoryManager(SparkEnv.get().memoryManager(), ID);
    final TaskContextImpl context =
        new TaskContextImpl(
            0,
            0,
            0,
            ID,
            0,
            1,
            memory,
            new Properties(),
            null,
            TaskMetrics.empty(),
            new BigDecimal(java.math.BigDecimal.ONE),
            Map$.MODULE$.empty());
    private final Hog hog = new Hog(memory);

    Task() {
      SparkEnv.get().blockManager().registerTask(ID);
      TaskContext$.MODULE$.setTaskContext(context);
    }

    <T> Iterator<T> open(RDD<T> rdd) {
      Partition[] partitions = rdd.partitions();
      assertEquals(1, partitions.length);
      return rdd.iterator(partitions[0], context);
    }

    List<InternalRow> rows(SparkPlan node) {
      UnsafeProjection toUnsafe = UnsafeProjection.create(node.schema());
      List<InternalRow> rows = new ArrayList<>();
      if (!node.supportsColumnar()) {
        open(node.execute()).foreach(row -> rows.add(row.copy()));
        return rows;
      }
      for (Iterator<ColumnarBatch> batches = open(node.executeColumnar()); batches.hasNext(); ) {
        ColumnarBatch batch = batches.next();
        for (int column = 0; column < batch.numCols(); column++) {
          assertInstanceOf(ArrowColumnVector.class, batch.column(column));
        }
        batch.rowIterator().forEachRemaining(row -> rows.add(toUnsafe.apply(row).copy()));
      }
      return rows;
    }

    void takeAllMemory() {
      hog.acquireMemory(1L << 40);
    }

    @Override
    public void close() {
      try {
        context.markTaskCompleted(Option.empty());
      } finally {
        hog.freeMemory(hog.getUsed());
        TaskContext$.MODULE$.unset();
        SparkEnv.get().blockManager().releaseAllLocksForTask(ID);
      }
      assertEquals(0, memory.cleanUpAllAllocatedMemory());
    }
  }

  private static final class Hog extends MemoryConsumer {
    Hog(TaskMemoryManager memory) {
      super(memory, memory.getTungstenMemoryMode());
    }

    @Override
    public long spill(long bytes, MemoryConsumer trigger) {
      return 0;
    }
  }
}
