package dev.arrayfuse.internal.perf.engine;

import static java.util.stream.Collectors.joining;

import dev.arrayfuse.internal.perf.engine.SparkProcess.Source;
import java.util.List;
import java.util.Map;

/// A built-in case as a query for Spark.
final class SparkSql {
  private SparkSql() {}

  /// The expressions as they are written, with a constant for each parameter.
  static String query(Task task, Source source) {
    String sql = "SELECT " + String.join(", ", task.workload().select()) + " FROM " + source.view;
    for (Map.Entry<String, ?> argument : task.workload().arguments().entrySet()) {
      String type = task.options().parameters().get(argument.getKey());
      sql =
          sql.replaceAll(
              ":" + argument.getKey() + "\\b",
              "CAST(%s AS %s)".formatted(literal(argument.getValue()), type));
    }
    return sql;
  }

  /// A number is written as a string, which the cast reads without rounding twice.
  private static String literal(Object value) {
    return value instanceof List<?> elements
        ? elements.stream().map(SparkSql::literal).collect(joining(", ", "array(", ")"))
        : "'" + value + "'";
  }
}
