package dev.arrayfuse.internal.spark.plan;

import dev.arrayfuse.internal.spark.exec.Log;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;

/// Runs once Spark has put in its transitions, which tell where batches are to be had or wanted.
/// Under adaptive execution it sees one stage at a time.
public final class FusionRule extends ColumnarRule {

  @Override
  public Rule<SparkPlan> postColumnarTransitions() {
    return new Fuse();
  }

  private static final class Fuse extends Rule<SparkPlan> {
    @Override
    public SparkPlan apply(SparkPlan plan) {
      SQLConf conf = SQLConf.get();
      PluginSettings settings = PluginSettings.of(conf);
      if (!settings.enabled()) {
        return plan;
      }
      Judge judge = new Judge(conf, settings);
      SparkPlan fused = new Rewriter(judge).rewrite(plan, Above.NOTHING);
      judge.notes().forEach(Log::say);
      return fused;
    }
  }
}
