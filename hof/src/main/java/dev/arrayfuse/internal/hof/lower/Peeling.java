package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.resolve.Trees;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.Coded;
import dev.arrayfuse.internal.hof.lower.value.ConstantInput;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs a function of a dictionary's string once for each entry, and not once for each use. A
/// failure is a bit of the entry, so one that no row uses fails nothing.
record Peeling(Toolkit kit) {
  /// The value and failure of the expression alone, or null if it needs more than the entry.
  ///
  /// @param expr null where any of its operands is
  /// @param values those of its operands
  @Nullable Lowered lower(Expr expr, List<Lowered> values) {
    List<Expr> operands = new ArrayList<>(Trees.children(expr));
    Coded first = null;
    for (int i = 0; i < operands.size(); i++) {
      if (!(operands.get(i) instanceof Expr.Literal)) {
        Coded coded = kit.inputs().coded(values.get(i));
        if (coded == null
            || (first != null && !first.code().equals(coded.code()))
            || !coded.entries().expr().type().equals(operands.get(i).type())) {
          return null;
        }
        first = coded;
        operands.set(i, coded.entries().expr());
      }
    }
    return first == null
        ? null
        : kit.inputs()
            .entry(
                new ConstantInput.Entries(
                    first.entries().leaf(), Trees.withChildren(expr, operands)),
                first.code());
  }
}
