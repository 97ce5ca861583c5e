package dev.arrayfuse.internal.runtime.compile;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Projection;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/// What some outputs and the filter use.
///
/// @param slots the columns and, after them, the parameters
/// @param lambdas how many higher-order functions there are
/// @param callsUser whether they call a user's function
public record Uses(BitSet slots, int lambdas, boolean callsUser) {
  public static Uses of(Projection projection, List<Integer> outputs) {
    Deque<Expr> pending = new ArrayDeque<>();
    outputs.forEach(output -> pending.add(projection.outputs().get(output).expr()));
    if (projection.filter() != null) {
      pending.add(projection.filter());
    }
    Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    BitSet slots = new BitSet();
    int lambdas = 0;
    boolean callsUser = false;
    while (!pending.isEmpty()) {
      Expr expr = pending.pop();
      if (!seen.add(expr)) {
        continue;
      }
      switch (expr) {
        case Expr.Column column -> slots.set(column.index());
        case Expr.Parameter parameter -> slots.set(projection.columns().size() + parameter.index());
        case Expr.RowNumber _, Expr.Literal _, Expr.Variable _ -> {}
        case Expr.Call call -> {
          callsUser |= call.overload().intrinsic() == Intrinsic.USER;
          pending.addAll(call.arguments());
        }
        case Expr.Case choice -> {
          choice
              .branches()
              .forEach(when -> pending.addAll(List.of(when.condition(), when.result())));
          pending.add(choice.otherwise());
        }
        case Expr.Coalesce coalesce -> pending.addAll(coalesce.operands());
        case Expr.Logical logical -> pending.addAll(List.of(logical.left(), logical.right()));
        case Expr.In in -> {
          pending.add(in.value());
          pending.addAll(in.candidates());
        }
        case Expr.HigherOrder function -> {
          lambdas++;
          pending.addAll(function.arguments());
          function.lambdas().forEach(lambda -> pending.add(lambda.body()));
        }
      }
    }
    return new Uses(slots, lambdas, callsUser);
  }
}
