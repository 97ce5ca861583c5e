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
import java.util.Set;

/// Tells whether two expressions are written alike but for the names of their lambdas' parameters,
/// in time linear in the size of the DAG.
final class Equivalence {
  private final IdentityHashMap<Expr, Integer> numbers = new IdentityHashMap<>();
  private final Map<List<Object>, Integer> shapes = new HashMap<>();

  boolean same(Expr a, Expr b) {
    return a.getClass() == b.getClass()
        && number(a) == number(b)
        && readAlike(a, b, new HashMap<>(), new IdentityHashMap<>());
  }

  /// Whether two expressions of one number, which is blind to variables, read matching ones.
  ///
  /// @param partners for each parameter of a lambda within `a`, that of the lambda within `b`
  /// @param visited the pairs that have been looked at
  private static boolean readAlike(
      Expr a, Expr b, Map<Variable, Variable> partners, IdentityHashMap<Expr, Set<Expr>> visited) {
    if (a instanceof Variable variable) {
      return partners.getOrDefault(variable, variable).equals(b);
    }
    if (!visited.computeIfAbsent(a, _ -> Trees.newSet()).add(b)) {
      return true;
    }
    List<Variable> ours = parameters(a);
    List<Variable> theirs = parameters(b);
    for (int i = 0; i < ours.size(); i++) {
      partners.put(ours.get(i), theirs.get(i));
    }
    List<Expr> left = Trees.children(a);
    List<Expr> right = Trees.children(b);
    for (int i = 0; i < left.size(); i++) {
      if (!readAlike(left.get(i), right.get(i), partners, visited)) {
        return false;
      }
    }
    return true;
  }

  private static List<Variable> parameters(Expr expr) {
    return expr instanceof HigherOrder function
        ? function.lambdas().stream().flatMap(lambda -> lambda.parameters().stream()).toList()
        : List.of();
  }

  /// Equal for expressions that differ at most in which variables they read.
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
      case Column _, Parameter _, RowNumber _, Literal _ -> expr;
      case Variable variable -> variable.type();
      case Call call -> call.overload();
      case Logical logical -> logical.isAnd();
      case HigherOrder function -> List.of(function.kind(), parameters(function).size());
      case Case _, Coalesce _, In _ -> expr.getClass();
    };
  }
}
