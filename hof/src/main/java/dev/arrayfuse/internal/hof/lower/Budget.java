package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.hof.lower.value.Unlowerable;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/// Keeps a plan in proportion to its text. A lambda is lowered again for each index that its array
/// is read at, so a chain of arrays that each read the last one twice would double at every link.
final class Budget {
  private static final long FREE_STEPS = 20_000;
  private static final long STEPS_PER_EXPRESSION = 16;

  private final Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private long left = FREE_STEPS;

  void earn(Expr expr) {
    left += seen.add(expr) ? STEPS_PER_EXPRESSION : 0;
  }

  void spend() {
    if (left == 0) {
      throw new Unlowerable("its fused form would be out of proportion to its text");
    }
    left--;
  }
}
