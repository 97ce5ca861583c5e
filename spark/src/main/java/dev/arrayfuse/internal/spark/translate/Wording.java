package dev.arrayfuse.internal.spark.translate;

import static java.util.stream.Collectors.joining;
import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.arrayfuse.internal.expr.function.table.Definition;
import java.util.Comparator;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.ArrayAggregate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.PrettyAttribute;
import org.apache.spark.sql.catalyst.expressions.objects.InvokeLike;
import scala.collection.immutable.Seq;

/// Catalyst's expressions as a user would write them, in a line.
public final class Wording {
  private static final int LONGEST = 100;

  /// Deeper parts would be cut off anyway.
  private static final int DEEPEST = 12;

  private Wording() {}

  public static String of(Expression node) {
    return shortened(
        simplified(node, 0).toString().replaceAll("#\\d+L?|lambda |\\[\\d+]\\s*(?=\\.)", ""));
  }

  public static String shortened(String text) {
    return StringUtils.abbreviate(StringUtils.normalizeSpace(text), "…", LONGEST);
  }

  /// The optimizer has turned some functions into calls of Java methods, which name them only by
  /// convention.
  static String function(Expression node) {
    if (!(node instanceof InvokeLike)) {
      return node.prettyName();
    }
    String call = SparkFunctions.describe(node);
    Definition ours = SparkFunctions.BY_CLASS.get(call);
    if (ours != null) {
      return ours.names().getFirst();
    }
    String owner = call.substring(0, call.indexOf('.')).replaceFirst("(Evaluator)?\\$?$", "");
    String method = call.substring(call.indexOf('.') + 1).replace("_", "");
    return asJava(FunctionRegistry$.MODULE$.expressions()).entrySet().stream()
        .filter(
            entry ->
                entry.getValue()._1().getClassName().endsWith("." + owner)
                    || entry.getKey().replace("_", "").equalsIgnoreCase(method))
        .map(Map.Entry::getKey)
        .min(Comparator.naturalOrder())
        .orElse(call);
  }

  private static Expression simplified(Expression node, int depth) {
    String text =
        switch (node) {
          case Expression _ when depth > DEEPEST && !node.children().isEmpty() -> "…";
          case Alias alias -> simplified(alias.child(), depth).toString();
          case ArrayAggregate fold
              when fold.finish() instanceof LambdaFunction finish
                  && finish.function() instanceof NamedLambdaVariable ->
              "aggregate("
                  + listed(asScala(asJava(fold.children()).subList(0, 3)).toList(), depth)
                  + ")";
          case LambdaFunction lambda ->
              (lambda.arguments().size() == 1 ? "%s -> %s" : "(%s) -> %s")
                  .formatted(
                      listed(lambda.arguments(), depth), simplified(lambda.function(), depth + 1));
          case InvokeLike call -> function(node) + "(" + listed(call.arguments(), depth) + ")";
          default -> null;
        };
    return text == null
        ? node.mapChildren(child -> simplified(child, depth + 1))
        : new PrettyAttribute(text, node.dataType());
  }

  private static String listed(Seq<?> operands, int depth) {
    return asJava(operands).stream()
        .map(operand -> simplified((Expression) operand, depth + 1).toString())
        .collect(joining(", "));
  }
}
