package dev.arrayfuse.internal.spark.plan;

import dev.arrayfuse.internal.spark.exec.Catalyst;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.ScalarSubquery;

/// Columns that stand for scalar subqueries, whose values are not known while planning.
final class Subqueries {
  private final Map<Expression, Attribute> columns = new LinkedHashMap<>();

  Expression hide(Expression expression) {
    return Catalyst.replace(
        expression,
        node ->
            node instanceof ScalarSubquery
                ? columns.computeIfAbsent(
                    node, _ -> Catalyst.attribute("subquery", node.dataType()))
                : null);
  }

  List<Expression> hide(List<Expression> expressions) {
    return expressions.stream().map(this::hide).toList();
  }

  /// The subquery that a column stands for, or else the column.
  Expression reveal(Attribute column) {
    return columns.entrySet().stream()
        .filter(entry -> entry.getValue().equals(column))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(column);
  }
}
