package dev.arrayfuse.internal.spark.plan;

import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.spark.exec.ArrayFuseExec;
import dev.arrayfuse.internal.spark.exec.ArrayFuseExec.Delivery;
import dev.arrayfuse.internal.spark.exec.Catalyst;
import dev.arrayfuse.internal.spark.translate.SparkTypes;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.RowToColumnarExec;
import org.apache.spark.sql.execution.SparkPlan;

/// Takes out the copies between our nodes and their neighbours.
final class Joints {
  private Joints() {}

  /// The node's children have been tightened already.
  static SparkPlan tighten(SparkPlan node) {
    return switch (node) {
      case ArrayFuseExec fused when fused.child() instanceof ColumnarToRowExec transition ->
          fused.withNewChildren(transition.children());
      case RowToColumnarExec transition
          when transition.child() instanceof ArrayFuseExec fused
              && fused.delivery() == Delivery.ROWS
              && hasArrowTypes(fused) ->
          fused.with(fused.projectList(), Delivery.BATCHES);
      case ProjectExec project
          when project.child() instanceof ArrayFuseExec filter && isFilterOnly(filter) ->
          prune(project, filter);
      default -> node;
    };
  }

  private static boolean hasArrowTypes(SparkPlan node) {
    return Types.isComputable(SparkTypes.of(node.schema()));
  }

  private static boolean isFilterOnly(ArrayFuseExec node) {
    return node.delivery() == Delivery.ROWS
        && Catalyst.expressions(node.projectList()).stream().allMatch(Attribute.class::isInstance);
  }

  /// An array that only the filter reads is never written to a row.
  private static SparkPlan prune(ProjectExec project, ArrayFuseExec filter) {
    if (Catalyst.expressions(project.projectList()).stream().allMatch(Catalyst::isTrivial)) {
      return filter.with(project.projectList(), Delivery.ROWS);
    }
    List<Attribute> used =
        Catalyst.list(filter.output()).stream().filter(project.references()::contains).toList();
    return project.withNewChildren(
        Catalyst.seq(List.of(filter.with(Catalyst.named(used), Delivery.ROWS))));
  }
}
