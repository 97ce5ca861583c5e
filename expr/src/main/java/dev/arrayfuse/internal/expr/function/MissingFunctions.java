package dev.arrayfuse.internal.expr.function;

import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.SqlException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/// Tells a Spark function that ArrayFuse lacks from a name that is no function at all.
public final class MissingFunctions {
  /// Read when first needed.
  private static final class InSpark {
    static final Set<String> NAMES = Set.copyOf(sparkFunctions());
  }

  private static final String OVER_ROWS =
      "ArrayFuse computes each row by itself, and leaves aggregates and windows over rows to the engine around it.";

  private MissingFunctions() {}

  public static boolean isInSpark(String name) {
    return InSpark.NAMES.contains(name);
  }

  public static SqlException error(String name, Span span) {
    String quoted = Diagnostics.quote(name);
    if (isInSpark(name)) {
      return Diagnostics.error(
          "UNSUPPORTED_FUNCTION",
          span,
          "ArrayFuse does not have Spark's function " + quoted + ".",
          alternative(name));
    }
    return Diagnostics.error(
        "UNRESOLVED_ROUTINE",
        span,
        "No function is named " + quoted + ".",
        Diagnostics.didYouMean(name, Functions.names()));
  }

  private static String alternative(String name) {
    return switch (name) {
      case "count" -> OVER_ROWS + " The elements of one array are counted by size(a).";
      case "sum", "try_sum" -> within("aggregate(array_compact(a), 0D, (s, x) -> s + x)");
      case "avg", "mean", "try_avg" ->
          within(
              "try_divide(aggregate(array_compact(a), 0D, (s, x) -> s + x), size(array_compact(a)))");
      case "min", "max" -> within("array_" + name + "(a)");
      case "count_if" -> within("size(filter(a, x -> x > 0))");
      case "any", "some", "bool_or" -> within("exists(a, x -> x > 0)");
      case "every", "bool_and" -> within("forall(a, x -> x > 0)");
      case "collect_set" -> within("array_distinct(a)");
      case "collect_list",
          "array_agg",
          "first",
          "last",
          "median",
          "stddev",
          "variance",
          "row_number",
          "rank",
          "dense_rank",
          "lag",
          "lead" ->
          OVER_ROWS;
      default -> "`arrayfuse functions` lists those that it has.";
    };
  }

  private static String within(String example) {
    return OVER_ROWS + " For the elements of one array, write " + example + ".";
  }

  /// What `SHOW FUNCTIONS` gives in Spark 4.3.
  private static List<String> sparkFunctions() {
    try (InputStream names =
        Objects.requireNonNull(MissingFunctions.class.getResourceAsStream("spark-functions.txt"))) {
      return List.of(new String(names.readAllBytes(), StandardCharsets.UTF_8).split("\\s+"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
