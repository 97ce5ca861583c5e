package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.function.table.Occasion;
import java.util.ArrayList;
import java.util.List;

/// Follows the binder through the lambdas, to give each call that needs one its [Occasion].
final class Occasions {
  private final List<Expr> positions = new ArrayList<>();
  private int calls;

  /// Enters a lambda, and returns how many occasions there have been.
  int enter(Expr.Variable position) {
    positions.add(position);
    return calls;
  }

  /// Leaves it, and returns the same count.
  int leave() {
    positions.removeLast();
    return calls;
  }

  Occasion next() {
    return new Occasion(calls++, positions);
  }
}
