package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.Expr;
import java.util.List;

/// With the row's number, it names one evaluation of a call that is not deterministic. A call that
/// takes all three as arguments is a plain function of them, so it is never merged with another or
/// hoisted, and gives the same answer on every back end and in replay.
///
/// @param call counts such calls in the projection
/// @param positions the `INT` index in each lambda around the call, outermost first
public record Occasion(int call, List<Expr> positions) {
  public Occasion {
    positions = List.copyOf(positions);
  }
}
