package dev.arrayfuse.internal.spark.plan;

import dev.arrayfuse.internal.spark.exec.Catalyst;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.HigherOrderFunction;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockLength;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockStart;
import org.apache.spark.sql.catalyst.expressions.InputFileName;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;

/// Questions about Catalyst's expressions.
final class CatalystTrees {
  private CatalystTrees() {}

  static boolean hasLambda(Expression expression) {
    return Catalyst.contains(expression, HigherOrderFunction.class::isInstance);
  }

  /// Whether the node asks which file the task is reading at that moment.
  static boolean isInputFile(Expression node) {
    return node instanceof InputFileName
        || node instanceof InputFileBlockStart
        || node instanceof InputFileBlockLength;
  }

  /// The children that no condition guards.
  static List<Expression> unguardedChildren(Expression node) {
    return switch (node) {
      case ConditionalExpression conditional -> Catalyst.list(conditional.alwaysEvaluatedInputs());
      case And and -> List.of(and.left());
      case Or or -> List.of(or.left());
      case HigherOrderFunction function -> Catalyst.list(function.arguments());
      case AggregateExpression aggregate when aggregate.filter().isDefined() ->
          List.of(aggregate.filter().get());
      default -> Catalyst.list(node.children());
    };
  }

  /// The columns that the expressions read outside any branch or lambda.
  static List<Attribute> unguardedColumns(List<Expression> expressions) {
    List<Attribute> columns = new ArrayList<>();
    for (Expression expression : expressions) {
      if (expression instanceof Attribute column) {
        columns.add(column);
      }
      columns.addAll(unguardedColumns(unguardedChildren(expression)));
    }
    return columns;
  }
}
