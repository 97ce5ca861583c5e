package dev.arrayfuse.internal.runtime.compile;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.Top;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import dev.arrayfuse.internal.expr.resolve.Trees;
import dev.arrayfuse.internal.hof.lower.value.Target;
import dev.arrayfuse.internal.hof.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Splits a query for the best rows in two, so that most outputs are computed only for those rows.
///
/// @param scan for every row: the keys, the outputs that cannot wait, whether the others fail, and
///   the columns that they read
/// @param late the other outputs, if there are any
/// @param sources for each column of the result, its place in the scan's or, after those, in
///   `late`'s
/// @param carried for each input column that `late` reads, its place in the scan's result
public record LateOutputs(
    Query scan, @Nullable Query late, List<Integer> sources, Map<Integer, Integer> carried) {
  public static LateOutputs of(Query query, Top top) {
    Projection whole = query.projection();
    List<Integer> waiting =
        whole.generation() != null || query.options().backend() == Backend.REFERENCE
            ? List.of()
            : whole.computed().stream()
                .filter(output -> !top.isKey(output) && isRepeatable(whole, output))
                .toList();
    if (waiting.isEmpty()) {
      return new LateOutputs(
          query, null, IntStream.range(0, top.shown()).boxed().toList(), Map.of());
    }
    Projection late =
        new Projection(
            whole.columns(),
            whole.parameters(),
            waiting.stream().map(whole.outputs()::get).toList(),
            null);
    Query lateQuery = query.with(late, query.options());
    Plan plan = lateQuery.lower(Target.HOST);
    List<Projection.Output> outputs = new ArrayList<>();
    int[] places = new int[whole.outputs().size()];
    for (int i = 0, next = 0; i < places.length; i++) {
      Projection.Output output = whole.outputs().get(i);
      boolean waits = next < waiting.size() && waiting.get(next) == i;
      places[i] = waits ? ~next : outputs.size();
      if (!waits) {
        outputs.add(output);
      } else if (plan.mayFail(next++)) {
        outputs.add(new Projection.Output(output.name(), Resolver.probe(output.expr())));
      }
    }
    Map<Integer, Integer> carried = new HashMap<>();
    for (int column :
        Uses.of(late, late.computed()).slots().get(0, whole.columns().size()).stream().toArray()) {
      carried.put(column, outputs.size());
      outputs.add(
          new Projection.Output("", new Expr.Column(column, whole.columns().get(column).type())));
    }
    List<Top.Key> keys =
        top.keys().stream()
            .map(key -> new Top.Key(places[key.column()], key.isDescending(), key.hasNullsFirst()))
            .toList();
    Projection scan =
        new Projection(
            whole.columns(),
            whole.parameters(),
            outputs,
            whole.filter(),
            null,
            new Top(top.rows(), keys, outputs.size(), top.text()));
    return new LateOutputs(
        query.with(scan, query.options()),
        lateQuery,
        Arrays.stream(places, 0, top.shown())
            .map(place -> place >= 0 ? place : outputs.size() + ~place)
            .boxed()
            .toList(),
        carried);
  }

  /// Whether it gives the same value when its row has another number.
  private static boolean isRepeatable(Projection projection, int output) {
    return Trees.all(
            new Projection(
                projection.columns(),
                projection.parameters(),
                List.of(projection.outputs().get(output)),
                null))
        .noneMatch(Expr.RowNumber.class::isInstance);
  }
}
