package dev.arrayfuse.internal.spark.plan;

import dev.arrayfuse.internal.spark.exec.ArrayFuseExec;
import dev.arrayfuse.internal.spark.exec.ArrayFuseExec.Delivery;
import dev.arrayfuse.internal.spark.exec.Catalyst;
import dev.arrayfuse.internal.spark.exec.FusedResult;
import dev.arrayfuse.internal.spark.exec.FusedWork;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataTypes;

/// Moves higher-order functions out of one of Spark's nodes, into one of ours below it. Ours raises
/// nothing, and a [FusedResult] takes each one's place, so the errors stay what they were.
final class Lifter {
  private final Judge judge;
  private final SparkPlan node;
  private final SparkPlan child;
  private final List<Expression> lifted = new ArrayList<>();
  private final Set<Expression> roots = Collections.newSetFromMap(new IdentityHashMap<>());

  /// @param sources those of the node's expressions that it may take from
  Lifter(Judge judge, SparkPlan node, List<Expression> sources) {
    this.judge = judge;
    this.node = node;
    this.child = node.children().head();
    roots.addAll(sources);
    sources.forEach(this::find);
  }

  /// Finds the largest parts that hold a lambda and can be translated.
  private void find(Expression part) {
    if (!CatalystTrees.hasLambda(part) || part instanceof LambdaFunction) {
      return;
    }
    if (!(part instanceof Alias
        || part instanceof Generator
        || part instanceof AggregateExpression
        || part instanceof AggregateFunction)) {
      Optional<String> refusal = judge.refusal(part);
      if (refusal.isEmpty()) {
        lifted.add(part);
        return;
      }
      judge.leave(part, refusal.get());
    }
    List<Expression> unguarded = CatalystTrees.unguardedChildren(part);
    for (Expression operand : Catalyst.list(part.children())) {
      if (judge.settings().force() || unguarded.contains(operand)) {
        find(operand);
      } else if (CatalystTrees.hasLambda(operand) && !(operand instanceof LambdaFunction)) {
        judge.leave(operand, "Spark evaluates it only in some rows");
      }
    }
  }

  /// The node as it is, if there is nothing to take or a reason not to.
  ///
  /// @param evaluated as for [Judge#approves]
  SparkPlan lift(Above above, List<Expression> evaluated) {
    if (lifted.isEmpty()) {
      return node;
    }
    Subqueries subqueries = new Subqueries();
    List<Attribute> inputs = new FusedWork(subqueries.hide(lifted), List.of()).inputs();
    Alias failed = Catalyst.alias(struct(inputs, subqueries), "_failed");
    Map<Expression, Alias> outputs = new LinkedHashMap<>();
    IdentityHashMap<Expression, Expression> replacements = new IdentityHashMap<>();
    for (Expression part : lifted) {
      // Equal parts share a column, but each keeps its own place in the query's text for errors.
      Alias output =
          outputs.computeIfAbsent(part, _ -> Catalyst.alias(part, "_fused" + outputs.size()));
      replacements.put(
          part,
          new FusedResult(
              output.toAttribute().withNullability(true),
              failed.toAttribute().withNullability(true),
              new FusedResult.Original(subqueries.hide(part), inputs)));
    }
    Map<Expression, Alias> files = new LinkedHashMap<>();
    SparkPlan parent =
        node.mapExpressions(
            root ->
                Catalyst.replace(
                    root,
                    part ->
                        CatalystTrees.isInputFile(part)
                            ? fileColumn(part, files)
                            : roots.contains(root) ? replacements.get(part) : null));
    SparkPlan source = withFileColumns(List.copyOf(files.values()));
    AttributeSet needed = parent.references().$plus$plus(passedOn());
    List<Expression> columns = new ArrayList<>(Catalyst.list(source.output()));
    columns.removeIf(column -> !needed.contains((Attribute) column));
    FusedWork work = new FusedWork(List.copyOf(outputs.values()), List.of());
    if (!judge.approves(node, above, work, columns, evaluated)) {
      return node;
    }
    columns.addAll(outputs.values());
    columns.add(failed);
    SparkPlan fused =
        ArrayFuseExec.of(
            Catalyst.named(columns),
            Catalyst.seq(List.of()),
            Delivery.ROWS_OR_INPUTS,
            judge.settings().backend(),
            source);
    SparkPlan result = parent.withNewChildren(Catalyst.seq(List.of(fused)));
    return node instanceof FilterExec
        ? new ProjectExec(Catalyst.named(Catalyst.list(node.output())), result)
        : result;
  }

  /// The child's columns that are the node's too.
  private AttributeSet passedOn() {
    return node.outputSet().intersect(child.outputSet());
  }

  private static Expression fileColumn(Expression call, Map<Expression, Alias> files) {
    return files
        .computeIfAbsent(call, _ -> Catalyst.alias(call, "_" + call.prettyName()))
        .toAttribute();
  }

  /// Above our node, which reads ahead, the task may be at another file.
  private SparkPlan withFileColumns(List<Alias> files) {
    if (files.isEmpty()) {
      return child;
    }
    List<Expression> columns = new ArrayList<>(Catalyst.list(child.output()));
    columns.addAll(files);
    return new ProjectExec(Catalyst.named(columns), child);
  }

  private static Expression struct(List<Attribute> inputs, Subqueries subqueries) {
    List<Expression> fields = new ArrayList<>();
    for (Attribute input : inputs) {
      // Names that are the same in every query let Spark see that two plans are equal.
      fields.add(Literal.create("_" + fields.size() / 2, DataTypes.StringType));
      fields.add(subqueries.reveal(input));
    }
    return new CreateNamedStruct(Catalyst.seq(fields));
  }
}
