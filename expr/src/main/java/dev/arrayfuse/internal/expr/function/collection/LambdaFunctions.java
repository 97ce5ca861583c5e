package dev.arrayfuse.internal.expr.function.collection;

import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.ANY;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.ARRAY;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.MAP;

import dev.arrayfuse.internal.expr.function.table.Definition.Iteration;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Operand;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Trait;

/// The table's entries for the functions that take lambdas.
public final class LambdaFunctions {
  private LambdaFunctions() {}

  public static void addTo(FunctionTable table) {
    Signature mapping = Returns.OTHER.from(ARRAY, ANY.among("x -> x > 0"));
    String transform = "transform(a, x -> y) or transform(a, (x, i) -> y)";
    table.addWritten("transform", transform, mapping, Iteration.TRANSFORM);
    String filter = "filter(a, x -> p) or filter(a, (x, i) -> p)";
    table.addWritten("filter", filter, mapping, Iteration.FILTER);
    table.add("exists", "a, x -> p", mapping, Iteration.EXISTS);
    table.add("forall", "a, x -> p", mapping, Iteration.FORALL);
    Operand ofTwo = ANY.among("(x, y) -> x - y");
    Signature fold = Returns.OTHER.from(ARRAY, ANY, ofTwo, ANY.among("x -> x")).atLeast(3);
    table.add(
        "aggregate reduce", "a, start, (s, x) -> next[, s -> result]", fold, Iteration.AGGREGATE);
    Signature sort = Returns.OTHER.from(ARRAY, ofTwo).atLeast(1);
    table.add("array_sort", "a[, (x, y) -> order]", sort, Iteration.SORT);
    table
        .add(
            "zip_with",
            "a, b, (x, y) -> z",
            Returns.OTHER.from(ARRAY, ARRAY, ofTwo),
            Iteration.ZIP_WITH)
        .with(Trait.KEPT_BESIDE_NULL);
    Signature ofMap = Returns.OTHER.from(MAP, ANY.among("(k, v) -> k > v"));
    table.add("map_filter", "m, (k, v) -> p", ofMap, Iteration.MAP_FILTER).with(Trait.BUILDS_MAP);
    table
        .add("transform_keys", "m, (k, v) -> key", ofMap, Iteration.TRANSFORM_KEYS)
        .with(Trait.BUILDS_MAP);
    table.add("transform_values", "m, (k, v) -> value", ofMap, Iteration.TRANSFORM_VALUES);
    Signature ofMaps = Returns.OTHER.from(MAP, MAP, ANY.among("(k, x, y) -> x + y"));
    table
        .add("map_zip_with", "m, n, (k, x, y) -> value", ofMaps, Iteration.MAP_ZIP_WITH)
        .with(Trait.BUILDS_MAP, Trait.KEPT_BESIDE_NULL);
  }
}
