package dev.arrayfuse.internal.spark.plan;

import dev.arrayfuse.internal.spark.exec.Catalyst;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.LeftAnti$;
import org.apache.spark.sql.catalyst.plans.LeftSemi$;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.LocalLimitExec;
import org.apache.spark.sql.execution.SampleExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.jspecify.annotations.Nullable;

/// What the nodes above a node do with its rows.
///
/// @param isLazy whether the parent's generated code may skip some of its outputs
/// @param dropper the parent, if it is lazy and drops rows
/// @param readsInputFile whether any of them, in the same task, asks which file is being read
record Above(boolean isLazy, @Nullable SparkPlan dropper, boolean readsInputFile) {
  static final Above NOTHING = new Above(false, null, false);

  /// The same for the children of a node that has this above it.
  Above below(SparkPlan node) {
    if (node instanceof Exchange) {
      return NOTHING;
    }
    if (node instanceof LocalLimitExec) {
      return this;
    }
    boolean lazy = WholeStage.isLazy(node);
    return new Above(
        lazy, lazy && dropsRows(node) ? node : null, readsInputFile || readsFile(node));
  }

  private static boolean readsFile(SparkPlan node) {
    return Catalyst.list(node.expressions()).stream()
        .anyMatch(expression -> Catalyst.contains(expression, CatalystTrees::isInputFile));
  }

  /// Whether Spark computes the output only for the rows that the parent keeps.
  boolean skips(Expression output) {
    return dropper != null && !dropper.references().contains(Catalyst.attributeOf(output));
  }

  private static boolean dropsRows(SparkPlan node) {
    return node instanceof FilterExec
        || node instanceof SampleExec
        || (node instanceof BaseJoinExec join
            && (join.joinType() instanceof InnerLike
                || join.joinType() instanceof LeftSemi$
                || join.joinType() instanceof LeftAnti$));
  }
}
