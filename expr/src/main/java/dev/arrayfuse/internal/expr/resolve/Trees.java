package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Case;
import dev.arrayfuse.internal.expr.Expr.Coalesce;
import dev.arrayfuse.internal.expr.Expr.Column;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.In;
import dev.arrayfuse.internal.expr.Expr.Lambda;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Logical;
import dev.arrayfuse.internal.expr.Expr.Parameter;
import dev.arrayfuse.internal.expr.Expr.RowNumber;
import dev.arrayfuse.internal.expr.Expr.Variable;
import dev.arrayfuse.internal.expr.Expr.When;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Projection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// Takes expressions apart and puts them together, whatever their kind.
public final class Trees {
  private Trees() {}

  /// In the order in which they are written, with the bodies of lambdas last.
  public static List<Expr> children(Expr expr) {
    List<Expr> children = new ArrayList<>();
    switch (expr) {
      case Column _, Parameter _, RowNumber _, Literal _, Variable _ -> {}
      case Call call -> children.addAll(call.arguments());
      case Coalesce coalesce -> children.addAll(coalesce.operands());
      case Logical logical -> children.addAll(List.of(logical.left(), logical.right()));
      case Case conditional -> {
        for (When branch : conditional.branches()) {
          children.addAll(List.of(branch.condition(), branch.result()));
        }
        children.add(conditional.otherwise());
      }
      case In in -> {
        children.add(in.value());
        children.addAll(in.candidates());
      }
      case HigherOrder function -> {
        children.addAll(function.arguments());
        for (Lambda lambda : function.lambdas()) {
          children.add(lambda.body());
        }
      }
    }
    return children;
  }

  /// The inverse of [#children].
  public static Expr withChildren(Expr expr, List<Expr> children) {
    return switch (expr) {
      case Column _, Parameter _, RowNumber _, Literal _, Variable _ -> expr;
      case Call call -> new Call(call.overload(), children, call.span());
      case Coalesce _ -> new Coalesce(children);
      case Logical logical -> new Logical(logical.isAnd(), children.get(0), children.get(1));
      case In _ -> new In(children.getFirst(), children.subList(1, children.size()));
      case Case _ -> {
        List<When> branches = new ArrayList<>();
        for (int i = 0; i + 1 < children.size(); i += 2) {
          branches.add(new When(children.get(i), children.get(i + 1)));
        }
        yield new Case(branches, children.getLast());
      }
      case HigherOrder function -> {
        int count = function.arguments().size();
        List<Lambda> lambdas = new ArrayList<>();
        for (Lambda lambda : function.lambdas()) {
          lambdas.add(new Lambda(lambda.parameters(), children.get(count + lambdas.size())));
        }
        yield new HigherOrder(
            function.kind(), children.subList(0, count), lambdas, function.type(), function.span());
      }
    };
  }

  static boolean calls(Expr expr, Intrinsic intrinsic) {
    return expr instanceof Call call && call.overload().intrinsic() == intrinsic;
  }

  static boolean isNull(Expr expr) {
    return expr instanceof Literal literal && literal.value() == null;
  }

  static boolean is(boolean truth, Expr expr) {
    return expr instanceof Literal(Boolean value, _) && value == truth;
  }

  static boolean allLiterals(List<Expr> expressions) {
    for (Expr expr : expressions) {
      if (!(expr instanceof Literal)) {
        return false;
      }
    }
    return true;
  }

  static Set<Expr> newSet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }

  /// Every node of the filter and the outputs, once.
  public static Stream<Expr> all(Projection projection) {
    Deque<Expr> pending = new ArrayDeque<>();
    projection.outputs().forEach(output -> pending.add(output.expr()));
    if (projection.filter() != null) {
      pending.add(projection.filter());
    }
    return all(pending);
  }

  static Stream<Expr> all(Deque<Expr> pending) {
    Set<Expr> seen = newSet();
    while (!pending.isEmpty()) {
      Expr expr = pending.pop();
      if (seen.add(expr)) {
        pending.addAll(children(expr));
      }
    }
    return seen.stream();
  }
}
