package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Case;
import dev.arrayfuse.internal.expr.Expr.Coalesce;
import dev.arrayfuse.internal.expr.Expr.Column;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.In;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Logical;
import dev.arrayfuse.internal.expr.Expr.Parameter;
import dev.arrayfuse.internal.expr.Expr.RowNumber;
import dev.arrayfuse.internal.expr.Expr.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/// Tells whether two expressions are written alike, in time linear in the size of the DAG.
final class Equivalence {
  private final IdentityHashMap<Expr, Integer> numbers = new IdentityHashMap<>();
  private final Map<List<Object>, Integer> shapes = new HashMap<>();

  boolean same(Expr a, Expr b) {
    return a.getClass() == b.getClass() && number(a) == number(b);
  }

  private int number(Expr expr) {
    Integer number = numbers.get(expr);
    if (number == null) {
      List<Object> shape = new ArrayList<>(List.of(label(expr)));
      for (Expr child : Trees.children(expr)) {
        shape.add(number(child));
      }
      number = shapes.getOrDefault(shape, shapes.size());
      shapes.put(shape, number);
      numbers.put(expr, number);
    }
    return number;
  }

  private static Object label(Expr expr) {
    return switch (expr) {
      case Column _, Parameter _, RowNumber _, Literal _, Variable _ -> expr;
      case Call call -> call.overload();
      case Logical logical -> logical.isAnd();
      case HigherOrder function -> function.kind();
      case Case _, Coalesce _, In _ -> expr.getClass();
    };
  }
}
