package dev.arrayfuse.internal.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.arrayfuse.internal.spark.exec.ArrayFuseExec;
import dev.arrayfuse.internal.spark.exec.Catalyst;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;

/// Two sessions with the same views and settings, one with the plugin and one without.
final class Twins {
  final SparkSession fused;
  final SparkSession plain = LocalSpark.plain();

  Twins(SparkSession fused) {
    this.fused = fused;
  }

  /// With the plugin forced, and the views of [Tables].
  static Twins forced() {
    return new Twins(LocalSpark.forced()).both(Tables::register);
  }

  Twins both(Consumer<SparkSession> action) {
    action.accept(fused);
    action.accept(plain);
    return this;
  }

  Twins set(String key, Object value) {
    return both(session -> session.conf().set(key, value.toString()));
  }

  /// Asserts the same rows, in any order, and returns the plan that the plugin ran.
  SparkPlan assertSame(String sql) {
    Dataset<Row> query = fused.sql(sql);
    assertEquals(rows(plain.sql(sql)), rows(query), sql);
    LocalSpark.assertNoFalseFailures(query.queryExecution().executedPlan());
    return query.queryExecution().executedPlan();
  }

  /// Asserts the same class, condition and message, and returns the plugin's exception.
  SparkThrowable assertSameError(String sql) {
    Exception expected = assertThrows(Exception.class, () -> plain.sql(sql).collectAsList());
    Exception actual = assertThrows(Exception.class, () -> fused.sql(sql).collectAsList());
    assertEquals(expected.getClass(), actual.getClass(), actual::toString);
    assertEquals(expected.getMessage(), actual.getMessage());
    return (SparkThrowable) actual;
  }

  static List<String> rows(Dataset<Row> query) {
    return query.collectAsList().stream().map(Row::toString).sorted().toList();
  }

  /// All nodes from the top down, through the stages of adaptive execution.
  static List<SparkPlan> nodes(SparkPlan plan) {
    List<SparkPlan> nodes = new ArrayList<>(List.of(plan));
    List<SparkPlan> children =
        switch (plan) {
          case AdaptiveSparkPlanExec adaptive -> List.of(adaptive.executedPlan());
          case QueryStageExec stage -> List.of(stage.plan());
          default -> Catalyst.list(plan.children());
        };
    children.forEach(child -> nodes.addAll(nodes(child)));
    return nodes;
  }

  static List<ArrayFuseExec> ours(SparkPlan plan) {
    return nodes(plan).stream()
        .filter(ArrayFuseExec.class::isInstance)
        .map(ArrayFuseExec.class::cast)
        .toList();
  }

  /// Asserts that there is exactly one of our nodes.
  static ArrayFuseExec only(SparkPlan plan) {
    assertEquals(1, ours(plan).size(), plan::toString);
    return ours(plan).getFirst();
  }

  static long metric(SparkPlan node, String name) {
    return node.longMetric(name).value();
  }
}
