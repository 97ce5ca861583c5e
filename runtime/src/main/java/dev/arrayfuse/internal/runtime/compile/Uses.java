package dev.arrayfuse.internal.runtime.compile;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.resolve.Trees;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;

/// What some outputs and the filter use.
///
/// @param slots the columns and, after them, the parameters
/// @param lambdas how many higher-order functions there are
/// @param callsUser whether they call a user's function
/// @param depth how deeply they nest
public record Uses(BitSet slots, int lambdas, boolean callsUser, int depth) {
  public static Uses of(Projection projection, List<Integer> outputs) {
    Deque<Expr> pending = new ArrayDeque<>();
    for (int index : outputs) {
      Projection.Output output = projection.outputs().get(index);
      pending.add(output.expr());
      Stream.ofNullable(output.needed()).forEach(pending::add);
    }
    if (projection.filter() != null) {
      pending.add(projection.filter());
    }
    IdentityHashMap<Expr, Integer> depths = new IdentityHashMap<>();
    BitSet slots = new BitSet();
    int lambdas = 0;
    boolean callsUser = false;
    while (!pending.isEmpty()) {
      Expr expr = pending.pop();
      Integer known = depths.putIfAbsent(expr, 0);
      if (known == null) {
        // It comes up again when its children have their depths.
        pending.push(expr);
        Trees.children(expr).forEach(pending::push);
      } else if (known == 0) {
        depths.put(
            expr,
            1
                + Trees.children(expr).stream()
                    .mapToInt(child -> depths.getOrDefault(child, 0))
                    .max()
                    .orElse(0));
        switch (expr) {
          case Expr.Column column -> slots.set(column.index());
          case Expr.Parameter parameter ->
              slots.set(projection.columns().size() + parameter.index());
          case Expr.Call call -> callsUser |= call.overload().intrinsic() == Intrinsic.USER;
          case Expr.HigherOrder _ -> lambdas++;
          default -> {}
        }
      }
    }
    return new Uses(slots, lambdas, callsUser, depths.values().stream().reduce(0, Math::max));
  }
}
