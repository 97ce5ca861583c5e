package dev.arrayfuse.internal.spark.exec;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.spark.translate.SparkVersion;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/// A projection, or a filter, that ArrayFuse runs. It takes rows or batches, whichever its child
/// has. Spark copies it through its only constructor, with the elements of its product.
public sealed class ArrayFuseExec extends SparkPlan permits MergeableExec {
  private static final long serialVersionUID = 1;

  /// What the node gives its parent.
  public enum Delivery {
    /// Rows. A row that fails raises Spark's error when the parent asks for it.
    ROWS,
    /// Rows that never raise. The last output is a struct of the inputs, which is null unless the
    /// row failed. Then the computed outputs are null, and [FusedResult] knows what to do.
    ROWS_OR_INPUTS,
    /// Batches of `ArrowColumnVector`s.
    BATCHES
  }

  private final Seq<NamedExpression> projectList;
  private final Seq<Expression> conditions;
  private final Delivery delivery;
  private final Backend backend;
  private final SparkPlan child;
  private @Nullable NodeMetrics metrics;

  /// @param conditions a row is kept if all are true; each is evaluated only if those before are
  public ArrayFuseExec(
      Seq<NamedExpression> projectList,
      Seq<Expression> conditions,
      Delivery delivery,
      Backend backend,
      SparkPlan child) {
    this.projectList = projectList;
    this.conditions = conditions;
    this.delivery = delivery;
    this.backend = backend;
    this.child = child;
  }

  /// The node for the Spark that runs.
  public static ArrayFuseExec of(
      Seq<NamedExpression> projectList,
      Seq<Expression> conditions,
      Delivery delivery,
      Backend backend,
      SparkPlan child) {
    return SparkVersion.isAtLeast(4, 2)
        ? MergeableExec.create(projectList, conditions, delivery, backend, child)
        : new ArrayFuseExec(projectList, conditions, delivery, backend, child);
  }

  public Seq<NamedExpression> projectList() {
    return projectList;
  }

  public Seq<Expression> conditions() {
    return conditions;
  }

  public Delivery delivery() {
    return delivery;
  }

  public SparkPlan child() {
    return child;
  }

  public ArrayFuseExec with(Seq<NamedExpression> outputs, Delivery newDelivery) {
    ArrayFuseExec copy = of(outputs, conditions, newDelivery, backend, child);
    copy.copyTagsFrom(this);
    return copy;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return run(FusedRows::new, InternalRow.class);
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    return run(FusedBatches::new, ColumnarBatch.class);
  }

  private <T> RDD<T> run(TaskFactory.Outlet<T> outlet, Class<T> type) {
    NodeSpec spec = NodeSpec.of(this, backend);
    ClassTag<T> tag = ClassTag.apply(type);
    return child.supportsColumnar()
        ? child
            .executeColumnar()
            .mapPartitionsWithEvaluator(
                new TaskFactory<>(spec, nodeMetrics(), BatchFeed::new, outlet), tag)
        : child
            .execute()
            .mapPartitionsWithEvaluator(
                new TaskFactory<>(spec, nodeMetrics(), RowFeed::new, outlet), tag);
  }

  @Override
  public boolean supportsColumnar() {
    return delivery == Delivery.BATCHES;
  }

  @Override
  public Seq<Attribute> output() {
    List<Attribute> attributes = new ArrayList<>();
    for (Expression output : Catalyst.expressions(projectList)) {
      Attribute attribute = Catalyst.attributeOf(output);
      boolean mayBeLeftOut = delivery == Delivery.ROWS_OR_INPUTS && !Catalyst.isTrivial(output);
      attributes.add(mayBeLeftOut ? attribute.withNullability(true) : attribute);
    }
    return Catalyst.seq(attributes);
  }

  @Override
  public Partitioning outputPartitioning() {
    return new ProjectExec(projectList, child).outputPartitioning();
  }

  @Override
  public Seq<SortOrder> outputOrdering() {
    return new ProjectExec(projectList, child).outputOrdering();
  }

  @Override
  public Map<String, SQLMetric> metrics() {
    return nodeMetrics().byName();
  }

  private synchronized NodeMetrics nodeMetrics() {
    if (metrics == null) {
      metrics = NodeMetrics.create(sparkContext());
    }
    return metrics;
  }

  @Override
  public String nodeName() {
    return conditions.isEmpty() ? "ArrayFuseProject" : "ArrayFuseFilter";
  }

  @Override
  public Iterator<Object> stringArgs() {
    return Catalyst.<Object>seq(List.of(conditions, projectList)).iterator();
  }

  @Override
  public Seq<SparkPlan> children() {
    return Catalyst.seq(List.of(child));
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return of(projectList, conditions, delivery, backend, children.head());
  }

  private List<Object> arguments() {
    return List.of(projectList, conditions, delivery, backend, child);
  }

  @Override
  public int productArity() {
    return arguments().size();
  }

  @Override
  public Object productElement(int index) {
    return arguments().get(index);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof ArrayFuseExec;
  }

  /// Spark reuses an exchange or a subquery whose canonical plan is equal to another's.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ArrayFuseExec node && arguments().equals(node.arguments());
  }

  @Override
  public int hashCode() {
    return arguments().hashCode();
  }
}
