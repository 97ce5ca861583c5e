package dev.arrayfuse.internal.expr.function.collection;

import dev.arrayfuse.internal.expr.function.table.Definition.Iteration;
import dev.arrayfuse.internal.expr.function.table.Definition.OverElements;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;

/// The table's entries for the functions that take lambdas.
public final class LambdaFunctions {
  private LambdaFunctions() {}

  public static void addTo(FunctionTable table) {
    table.add(
        "transform",
        new OverElements(
            "transform(a, x -> y) or transform(a, (x, i) -> y)", 2, 2, Iteration.TRANSFORM));
    table.add(
        "filter",
        new OverElements("filter(a, x -> p) or filter(a, (x, i) -> p)", 2, 2, Iteration.FILTER));
    table.add("exists", new OverElements("exists(a, x -> p)", 2, 2, Iteration.EXISTS));
    table.add("forall", new OverElements("forall(a, x -> p)", 2, 2, Iteration.FORALL));
    table.add(
        "aggregate reduce",
        new OverElements(
            "aggregate(a, start, (s, x) -> next[, s -> result])", 3, 4, Iteration.AGGREGATE));
    table.add(
        "array_sort", new OverElements("array_sort(a[, (x, y) -> order])", 1, 2, Iteration.SORT));
    table.add(
        "zip_with", new OverElements("zip_with(a, b, (x, y) -> z)", 3, 3, Iteration.ZIP_WITH));
    table.add(
        "map_filter", new OverElements("map_filter(m, (k, v) -> p)", 2, 2, Iteration.MAP_FILTER));
    table.add(
        "transform_keys",
        new OverElements("transform_keys(m, (k, v) -> key)", 2, 2, Iteration.TRANSFORM_KEYS));
    table.add(
        "transform_values",
        new OverElements("transform_values(m, (k, v) -> value)", 2, 2, Iteration.TRANSFORM_VALUES));
    table.add(
        "map_zip_with",
        new OverElements("map_zip_with(m, n, (k, x, y) -> value)", 3, 3, Iteration.MAP_ZIP_WITH));
  }
}
