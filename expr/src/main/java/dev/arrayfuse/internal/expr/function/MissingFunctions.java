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
        Diagnostics.didYouMean(name, Functions.all().keySet()));
  }

  private static String alternative(String name) {
    return switch (name.replace("_outer", "")) {
      case "explode", "posexplode", "inline", "stack", "json_tuple", "variant_explode" ->
          "a projection keeps its rows; work on the elements with transform(a, x -> ...).";
      case "sum", "avg", "mean", "count" ->
          "to fold an array, write aggregate(a, 0L, (s, x) -> s + x).";
      case "min", "max" -> "use array_min and array_max, or least and greatest.";
      default -> "docs/functions.md lists the functions that it has.";
    };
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
