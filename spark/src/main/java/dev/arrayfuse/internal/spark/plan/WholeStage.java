package dev.arrayfuse.internal.spark.plan;

import dev.arrayfuse.internal.spark.exec.Catalyst;
import dev.arrayfuse.internal.spark.translate.Translator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.ArrayMax;
import org.apache.spark.sql.catalyst.expressions.ArrayMin;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LeafExpression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.GenerateExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import scala.collection.immutable.Seq;

/// When Spark's whole-stage code evaluates what. It computes an output of a projection only where a
/// node above first needs it, so a row that is dropped before that cannot raise its error.
final class WholeStage {
  static final AttributeSet NONE = Catalyst.references(List.of());

  private static final Set<Class<?>> NEVER_FAIL =
      Set.of(
          Attribute.class,
          Literal.class,
          Alias.class,
          GetStructField.class,
          GetArrayStructFields.class,
          CreateNamedStruct.class,
          CreateArray.class,
          Size.class,
          ArrayMin.class,
          ArrayMax.class,
          BinaryComparison.class,
          IsNull.class,
          IsNotNull.class,
          And.class,
          Or.class,
          Not.class,
          If.class,
          CaseWhen.class,
          Coalesce.class);

  private WholeStage() {}

  /// Whether Spark will make the node part of a generated stage.
  static boolean isGenerated(SparkPlan node) {
    return node.conf().wholeStageEnabled()
        && Translator.generatesCode(node.conf())
        && node instanceof CodegenSupport support
        && support.supportCodegen()
        && Catalyst.list(node.expressions()).stream()
            .noneMatch(expression -> Catalyst.contains(expression, WholeStage::isInterpreted))
        && Stream.concat(Stream.of(node), Catalyst.list(node.children()).stream())
            .noneMatch(plan -> WholeStageCodegenExec.isTooManyFields(node.conf(), plan.schema()));
  }

  private static boolean isInterpreted(Expression node) {
    return node instanceof CodegenFallback && !(node instanceof LeafExpression);
  }

  /// Whether the node may leave columns of its children uncomputed.
  static boolean isLazy(SparkPlan node) {
    return !(node instanceof SortExec
            || node instanceof BaseAggregateExec
            || node instanceof SortMergeJoinExec)
        && isGenerated(node);
  }

  /// The outputs of the node that can fail, and that have not been computed when its parent gets
  /// the row.
  static AttributeSet pending(SparkPlan node) {
    if (node instanceof BaseAggregateExec aggregate && isGenerated(node)) {
      return pending(aggregate.resultExpressions(), NONE);
    }
    if (!isLazy(node)) {
      return NONE;
    }
    AttributeSet below =
        Catalyst.list(node.children()).stream()
            .map(WholeStage::pending)
            .reduce(NONE, AttributeSet::$plus$plus);
    if (node instanceof ProjectExec project) {
      return pending(project.projectList(), below);
    }
    AttributeSet used =
        node instanceof GenerateExec generate
            ? ((Expression) generate.generator()).references()
            : node.references();
    return Catalyst.without(below, used).intersect(node.outputSet());
  }

  private static AttributeSet pending(Seq<NamedExpression> outputs, AttributeSet below) {
    return Catalyst.references(
        Catalyst.expressions(outputs).stream()
            .filter(Expression::deterministic)
            .filter(
                output ->
                    Catalyst.contains(output, WholeStage::mayFail)
                        || !output.references().intersect(below).isEmpty())
            .map(Catalyst::attributeOf)
            .toList());
  }

  private static boolean mayFail(Expression node) {
    if (node instanceof Add || node instanceof Subtract || node instanceof Multiply) {
      return !(node.dataType() instanceof DoubleType || node.dataType() instanceof FloatType);
    }
    return node instanceof Cast cast
        ? !Cast.canUpCast(cast.child().dataType(), cast.dataType())
        : NEVER_FAIL.stream().noneMatch(type -> type.isInstance(node));
  }

  /// The parts of a filter in the order in which Spark tests them, until one is not true. Generated
  /// code tests a column for null just before its first use, or else last.
  static List<Expression> conditions(FilterExec filter) {
    if (!isGenerated(filter)) {
      return List.of(filter.condition());
    }
    List<Expression> nullTests = new ArrayList<>();
    List<Expression> others = new ArrayList<>();
    for (Expression part : Catalyst.list(filter.splitConjunctivePredicates(filter.condition()))) {
      boolean isNullTest = part instanceof IsNotNull test && filter.isNullIntolerant(test.child());
      (isNullTest ? nullTests : others).add(part);
    }
    AttributeSet notNull = Catalyst.references(nullTests);
    List<Expression> ordered = new ArrayList<>();
    for (Expression other : others) {
      AttributeSet tested = notNull.intersect(other.references());
      for (Attribute column : Catalyst.list(tested.toSeq())) {
        ordered.add(new IsNotNull(column));
        nullTests.removeIf(ordered.getLast()::semanticEquals);
      }
      notNull = Catalyst.without(notNull, tested);
      ordered.add(other);
    }
    ordered.addAll(nullTests);
    return ordered;
  }
}
