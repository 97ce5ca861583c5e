package dev.arrayfuse.internal.spark.oracle;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.eval.Evaluator;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.runtime.Projectors;
import dev.arrayfuse.internal.spark.translate.SparkValues;
import dev.arrayfuse.internal.spark.translate.Translation.Refused;
import dev.arrayfuse.internal.spark.translate.Translation.Translated;
import dev.arrayfuse.internal.spark.translate.Translator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.Predicate;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/// Runs a plan of projections and filters a row at a time, with no job. That is far cheaper, and
/// gives a verdict on every row where a job stops at the first error.
final class Steps {
  private Steps() {}

  /// By Spark's own projections and predicates, generated or not as the active session says.
  static List<Verdict> inSpark(LogicalPlan plan, List<InternalRow> rows) {
    UnaryOperator<@Nullable InternalRow> query = compile(plan);
    List<Verdict> verdicts = new ArrayList<>();
    for (InternalRow row : rows) {
      InternalRow result;
      try {
        result = query.apply(row);
      } catch (Exception e) {
        verdicts.add(Verdict.Failed.of(e));
        // A map's builder keeps the keys of a row that failed.
        query = compile(Steps.afresh(plan));
        continue;
      }
      verdicts.add(
          result == null
              ? new Verdict.FilteredOut()
              : new Verdict.Values(SparkValues.fields(result, plan.schema())));
    }
    plan.foreach(
        step -> {
          asJava(step.expressions()).forEach(Steps::forgetValues);
          return null;
        });
    return verdicts;
  }

  /// A lambda's variable keeps its last value, in a buffer that is reused. A job would ship it.
  private static void forgetValues(Expression node) {
    if (node instanceof NamedLambdaVariable variable) {
      variable.value().set(null);
    }
    asJava(node.children()).forEach(Steps::forgetValues);
  }

  /// By the reference evaluator, on the translation of every expression. A refusal is an error.
  static List<Verdict> translated(LogicalPlan plan, List<List<@Nullable Object>> rows) {
    if (plan.children().isEmpty()) {
      return rows.stream()
          .<Verdict>map(
              row ->
                  plan instanceof LocalRelation
                      ? new Verdict.FilteredOut()
                      : new Verdict.Values(row))
          .toList();
    }
    Projection projection = translate(plan);
    return translated(plan.children().head(), rows).stream()
        .map(row -> row instanceof Verdict.Values(var values) ? evaluate(projection, values) : row)
        .toList();
  }

  /// Compiles the translation of every step for the CPU, which throws if one has no lowering.
  static void compileTranslation(LogicalPlan plan) {
    for (LogicalPlan step = plan; !step.children().isEmpty(); step = step.children().head()) {
      Projection projection = translate(step);
      Options options = Options.defaults().withBackend(Backend.CPU).withFallback(false);
      Projectors.compile(ArrowTypes.schema(projection.columns()), null, projection, options, null)
          .close();
    }
  }

  private static Projection translate(LogicalPlan plan) {
    LogicalPlan child = plan.children().head();
    List<Attribute> input = asJava(child.output());
    List<Expression> outputs =
        plan instanceof Project project ? expressions(project) : List.copyOf(input);
    Expression filter = plan instanceof Filter condition ? condition.condition() : null;
    return switch (Translator.translate(input, outputs, filter, SQLConf.get())) {
      case Translated translated -> translated.projection();
      case Refused refused -> throw new AssertionError("Not translated: " + refused.reason());
    };
  }

  private static Verdict evaluate(Projection projection, List<@Nullable Object> row) {
    Evaluator evaluator = new Evaluator(row::get, List.of()::get);
    try {
      if (projection.filter() != null
          && !Boolean.TRUE.equals(evaluator.evaluate(projection.filter()))) {
        return new Verdict.FilteredOut();
      }
      return new Verdict.Values(
          projection.outputs().stream().map(output -> evaluator.evaluate(output.expr())).toList());
    } catch (SqlException e) {
      return new Verdict.Failed(e.condition());
    }
  }

  private static LogicalPlan afresh(LogicalPlan plan) {
    return plan.mapChildren(Steps::afresh)
        .mapExpressions(Expression::freshCopyIfContainsStatefulExpression);
  }

  /// The function gives null for a row that is filtered out.
  private static UnaryOperator<@Nullable InternalRow> compile(LogicalPlan plan) {
    if (plan instanceof LogicalRDD) {
      // An older Spark's element_at reads outside an unsafe array for the least index, and crashes.
      return Oracle.IS_CURRENT ? UnsafeProjection.create(plan.schema())::apply : row -> row;
    }
    if (plan instanceof LocalRelation) {
      return _ -> null;
    }
    LogicalPlan child = plan.children().head();
    UnaryOperator<@Nullable InternalRow> below = compile(child);
    UnaryOperator<@Nullable InternalRow> step;
    if (plan instanceof Filter filter) {
      BasePredicate test = Predicate.create(filter.condition(), child.output());
      step = row -> test.eval(row) ? row : null;
    } else {
      step =
          UnsafeProjection.create(
                  CollectionConverters.asScala(expressions((Project) plan)).toSeq(), child.output())
              ::apply;
    }
    return row -> {
      InternalRow kept = below.apply(row);
      return kept == null ? null : step.apply(kept);
    };
  }

  private static List<Expression> expressions(Project project) {
    return asJava(project.projectList()).stream().map(Expression.class::cast).toList();
  }
}
