package dev.arrayfuse.internal.spark.exec;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.spark.exec.ArrayFuseExec.Delivery;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.execution.SafeForKWayMerge;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.Seq;

/// The node from Spark 4.2 on, which has the marker. Partitions share no state, so Spark may merge
/// several in one task, as it may have planned to.
public final class MergeableExec extends ArrayFuseExec implements SafeForKWayMerge {
  private static final long serialVersionUID = 1;

  public MergeableExec(
      Seq<NamedExpression> projectList,
      Seq<Expression> conditions,
      Delivery delivery,
      Backend backend,
      SparkPlan child) {
    super(projectList, conditions, delivery, backend, child);
  }

  /// With this return type, the verifier does not load this class for an older Spark.
  static ArrayFuseExec create(
      Seq<NamedExpression> projectList,
      Seq<Expression> conditions,
      Delivery delivery,
      Backend backend,
      SparkPlan child) {
    return new MergeableExec(projectList, conditions, delivery, backend, child);
  }
}
