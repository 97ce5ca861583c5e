package dev.arrayfuse.internal.spark.plan;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.runtime.MarkingProjector;
import dev.arrayfuse.internal.spark.exec.Catalyst;
import dev.arrayfuse.internal.spark.exec.FusedWork;
import dev.arrayfuse.internal.spark.translate.Translator;
import dev.arrayfuse.internal.spark.translate.Wording;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;

/// Says whether ArrayFuse can and should take something, and keeps the reasons for `explain`.
final class Judge {
  /// These give a row as soon as it arrives, which reading ahead would undo.
  private static final Set<String> LIVE_SCANS =
      Set.of("ContinuousScanExec", "RealTimeStreamScanExec");

  private final SQLConf conf;
  private final PluginSettings settings;
  private final Set<String> notes = new LinkedHashSet<>();

  Judge(SQLConf conf, PluginSettings settings) {
    this.conf = conf;
    this.settings = settings;
  }

  PluginSettings settings() {
    return settings;
  }

  Set<String> notes() {
    return notes;
  }

  /// Why the expression cannot be translated, if it cannot.
  Optional<String> refusal(Expression expression) {
    return Translator.refusal(new Subqueries().hide(expression), conf);
  }

  /// Whether one of our nodes should do that work of Spark's node.
  ///
  /// @param passed the outputs that it would only pass through
  /// @param evaluated expressions that Spark evaluates for every row of the node's child
  boolean approves(
      SparkPlan node,
      Above above,
      FusedWork work,
      List<Expression> passed,
      List<Expression> evaluated) {
    Subqueries subqueries = new Subqueries();
    FusedWork hidden =
        new FusedWork(subqueries.hide(work.outputs()), subqueries.hide(work.conditions()));
    Optional<String> objection =
        hazard(node, above, evaluated)
            .or(() -> settings.force() ? Optional.empty() : Gain.objection(node, work, passed))
            .or(() -> compile(node, hidden));
    objection.ifPresent(reason -> leave(node, reason));
    return objection.isEmpty();
  }

  /// Our node reads ahead, and has its child compute every column of every row.
  private static Optional<String> hazard(SparkPlan node, Above above, List<Expression> evaluated) {
    if (above.readsInputFile()) {
      return Optional.of("a node above asks which file is being read");
    }
    if (node.exists(plan -> LIVE_SCANS.contains(plan.getClass().getSimpleName()))) {
      return Optional.of("the stream is continuous");
    }
    AttributeSet pending =
        WholeStage.isGenerated(node)
            ? Catalyst.without(
                WholeStage.pending(node.children().head()),
                Catalyst.references(CatalystTrees.unguardedColumns(evaluated)))
            : WholeStage.NONE;
    return pending.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "its input %s can fail, and Spark does not compute it for every row"
                .formatted(pending.head()));
  }

  /// On the CPU, since the driver need not have the executors' device.
  private Optional<String> compile(SparkPlan node, FusedWork work) {
    // The reference evaluator is slower than Spark.
    Options options = Options.defaults().withBackend(Backend.CPU).withFallback(settings.force());
    return switch (work.compile(options, conf)) {
      case FusedWork.Refused(String reason) -> Optional.of(reason);
      case FusedWork.Compiled(MarkingProjector projector) -> {
        try (projector) {
          if (settings.explain()) {
            notes.add("ArrayFuse takes %s\n%s".formatted(describe(node), projector.explain()));
          }
        }
        yield Optional.empty();
      }
    };
  }

  void leave(SparkPlan node, String reason) {
    if (settings.explain()) {
      note(reason, describe(node));
    }
  }

  void leave(Expression expression, String reason) {
    if (settings.explain()) {
      note(reason, Wording.of(expression));
    }
  }

  private void note(String reason, String subject) {
    notes.add("Left to Spark: %s\n  in %s".formatted(reason, subject));
  }

  /// By its kind and its lambdas.
  private static String describe(SparkPlan node) {
    return Wording.shortened(
        Catalyst.list(node.expressions()).stream()
            .filter(CatalystTrees::hasLambda)
            .map(Wording::of)
            .collect(Collectors.joining(", ", node.nodeName() + " ", "")));
  }
}
