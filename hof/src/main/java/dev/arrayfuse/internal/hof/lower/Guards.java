package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/// Compares the conditions under which expressions are evaluated.
final class Guards {
  private static final int MOST_STEPS = 64;

  private Guards() {}

  /// Whether `inner` is `outer` and some more conditions. It may miss one that is far inside.
  static boolean narrows(Value inner, Value outer) {
    Deque<Value> pending = new ArrayDeque<>(List.of(inner));
    for (int step = 0; step < MOST_STEPS && !pending.isEmpty(); step++) {
      Value part = pending.remove();
      if (part.equals(outer)) {
        return true;
      }
      if (part.id() > outer.id()
          && part.node() instanceof Node.Apply(Op op, List<Value> operands)
          && op == Op.AND) {
        pending.addAll(operands);
      }
    }
    return outer.isConstant(1);
  }
}
