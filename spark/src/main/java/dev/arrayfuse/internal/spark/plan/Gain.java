package dev.arrayfuse.internal.spark.plan;

import dev.arrayfuse.internal.spark.exec.Workload;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;

final class Gain {
  private Gain() {}

  static Optional<String> objection(SparkPlan node, Workload work, List<Expression> passed) {
    return Optional.of("only spark.arrayfuse.force takes a node");
  }

  static boolean isCheap(Expression output) {
    return false;
  }
}
