package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.hof.lower.value.Unlowerable;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/// Keeps a plan in proportion to its text. A lambda is lowered again for each index that its array
/// is read at, so a chain of arrays that each read the last one twice would double at every link.
final class Budget {
  private static final long FREE_STEPS = 20_000;
  private static final long STEPS_PER_EXPRESSION = 16;
  private static final int MOST_OPERANDS = 10_000;

  private final Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private long left = FREE_STEPS;

  void earn(Expr expr) {
    if (seen.add(expr)) {
      checkWidth(expr);
      left += STEPS_PER_EXPRESSION;
    }
  }

  /// Says so before the operands are lowered, which could fill the heap.
  private static void checkWidth(Expr expr) {
    List<Expr> operands =
        switch (expr) {
          case Expr.In in -> in.candidates();
          case Expr.Call call -> call.arguments();
          case Expr.Coalesce choice -> choice.operands();
          default -> List.of();
        };
    if (operands.size() > MOST_OPERANDS
        && operands.stream().filter(operand -> !(operand instanceof Expr.Literal)).count()
            > MOST_OPERANDS) {
      throw new Unlowerable("it has a list of more than " + MOST_OPERANDS + " computed values");
    }
  }

  void spend() {
    if (left == 0) {
      throw new Unlowerable("its fused form would be out of proportion to its text");
    }
    left--;
  }
}
