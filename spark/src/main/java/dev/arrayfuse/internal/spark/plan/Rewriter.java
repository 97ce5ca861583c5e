package dev.arrayfuse.internal.spark.plan;

import dev.arrayfuse.internal.spark.exec.ArrayFuseExec;
import dev.arrayfuse.internal.spark.exec.ArrayFuseExec.Delivery;
import dev.arrayfuse.internal.spark.exec.Catalyst;
import dev.arrayfuse.internal.spark.exec.FusedWork;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Complete$;
import org.apache.spark.sql.catalyst.expressions.aggregate.Partial$;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.GenerateExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.execution.aggregate.ObjectHashAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;

/// Puts our nodes into a plan, from the top down.
final class Rewriter {
  private final Judge judge;

  Rewriter(Judge judge) {
    this.judge = judge;
  }

  SparkPlan rewrite(SparkPlan node, Above above) {
    boolean hasLambda =
        Catalyst.list(node.expressions()).stream().anyMatch(CatalystTrees::hasLambda);
    SparkPlan replaced = hasLambda ? keepingOrder(node, replace(node, above)) : node;
    Above below = above.below(replaced);
    return Joints.tighten(replaced.mapChildren(child -> rewrite(child, below)));
  }

  private SparkPlan replace(SparkPlan node, Above above) {
    return switch (node) {
      case ArrayFuseExec _ -> node;
      case ProjectExec project -> project(project, above);
      case FilterExec filter -> filter(filter, above);
      case GenerateExec generate -> {
        List<Expression> generator = List.of((Expression) generate.generator());
        yield new Lifter(judge, node, generator).lift(above, generator);
      }
      case HashAggregateExec _, ObjectHashAggregateExec _, SortAggregateExec _ ->
          aggregate(node, (BaseAggregateExec) node);
      default -> {
        judge.leave(node, "it is no projection, filter, generator or aggregate");
        yield node;
      }
    };
  }

  /// Spark has already left out the shuffles and sorts that the node's rows made needless.
  private SparkPlan keepingOrder(SparkPlan node, SparkPlan replaced) {
    if (replaced.fastEquals(node)) {
      return node;
    }
    if (!replaced.outputPartitioning().equals(node.outputPartitioning())
        || !replaced.outputOrdering().equals(node.outputOrdering())) {
      judge.leave(node, "its rows are partitioned or ordered by what it computes");
      return node;
    }
    replaced.copyTagsFrom(node);
    return replaced;
  }

  private SparkPlan project(ProjectExec project, Above above) {
    List<Expression> outputs = Catalyst.expressions(project.projectList());
    boolean isLazy = above.isLazy() && WholeStage.isGenerated(project);
    if (!isLazy && outputs.stream().allMatch(this::isTakenWhole)) {
      FusedWork work =
          new FusedWork(
              outputs.stream().filter(output -> !Catalyst.isTrivial(output)).toList(), List.of());
      List<Expression> passed = outputs.stream().filter(Catalyst::isTrivial).toList();
      return judge.approves(project, above, work, passed, outputs)
          ? node(outputs, List.of(), project.child())
          : project;
    }
    List<Expression> sources = new ArrayList<>();
    for (Expression output : outputs) {
      if (!isLazy || !above.skips(output) || judge.settings().force()) {
        sources.add(output);
      } else if (CatalystTrees.hasLambda(output)) {
        judge.leave(output, "Spark computes it only for the rows that the node above keeps");
      }
    }
    return new Lifter(judge, project, sources).lift(above, isLazy ? List.of() : outputs);
  }

  private boolean isTakenWhole(Expression output) {
    return Catalyst.isTrivial(output)
        || ((judge.settings().force() || CatalystTrees.hasLambda(output) || Gain.isCheap(output))
            && judge.refusal(output).isEmpty());
  }

  private SparkPlan filter(FilterExec filter, Above above) {
    List<Expression> conditions = WholeStage.conditions(filter);
    // What Spark tests before the first lambda stays with it, and spares us the rows it drops.
    int first = 0;
    for (int i = 0; !CatalystTrees.hasLambda(conditions.get(i)); i++) {
      first = conditions.get(i) instanceof IsNotNull ? first : i + 1;
    }
    List<Expression> ours = conditions.subList(first, conditions.size());
    FilterExec rest =
        first == 0
            ? filter
            : filterOf(ours, filterOf(conditions.subList(0, first), filter.child()));
    List<Expression> unguarded =
        ours.stream().filter(condition -> !(condition instanceof IsNotNull)).limit(1).toList();
    SparkPlan replaced;
    if (ours.stream().allMatch(condition -> judge.refusal(condition).isEmpty())) {
      List<Expression> outputs = List.copyOf(Catalyst.list(filter.output()));
      replaced =
          judge.approves(rest, above, new FusedWork(List.of(), ours), outputs, unguarded)
              ? node(outputs, ours, rest.child())
              : rest;
    } else {
      replaced = new Lifter(judge, rest, List.of(rest.condition())).lift(above, unguarded);
    }
    return replaced.fastEquals(rest) ? filter : replaced;
  }

  private static FilterExec filterOf(List<Expression> conditions, SparkPlan child) {
    return new FilterExec(conditions.stream().reduce(And::new).orElseThrow(), child);
  }

  private SparkPlan aggregate(SparkPlan node, BaseAggregateExec aggregate) {
    List<AggregateExpression> functions = Catalyst.list(aggregate.aggregateExpressions());
    Catalyst.expressions(aggregate.resultExpressions()).stream()
        .filter(CatalystTrees::hasLambda)
        .forEach(result -> judge.leave(result, "it is computed from the results of an aggregate"));
    // A node that merges buffers finds them by their position among its child's columns.
    if (!functions.stream()
        .allMatch(
            function ->
                function.mode() instanceof Partial$ || function.mode() instanceof Complete$)) {
      if (functions.stream()
          .anyMatch(
              function ->
                  function.mode() instanceof Partial$ && CatalystTrees.hasLambda(function))) {
        judge.leave(node, "it also merges partial results");
      }
      return node;
    }
    List<Expression> inputs = List.copyOf(Catalyst.list(aggregate.child().output()));
    // An aggregate's own parent sees no row until all have been read.
    return new Lifter(judge, node, List.copyOf(functions)).lift(Above.NOTHING, inputs);
  }

  private SparkPlan node(List<Expression> outputs, List<Expression> conditions, SparkPlan child) {
    return ArrayFuseExec.of(
        Catalyst.named(outputs),
        Catalyst.seq(conditions),
        Delivery.ROWS,
        judge.settings().backend(),
        child);
  }
}
