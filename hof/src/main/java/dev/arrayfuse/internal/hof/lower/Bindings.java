package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// The context of an expression.
///
/// @param values those of the lambda variables in scope
/// @param guard true wherever Spark would evaluate the expression. It is kept up only for one that
///   holds a guarded call.
record Bindings(Map<Integer, Lowered> values, Value guard) {
  Lowered get(int variable) {
    return Objects.requireNonNull(values.get(variable), "unbound variable");
  }

  Bindings with(List<Expr.Variable> variables, List<? extends Lowered> arguments) {
    Map<Integer, Lowered> inner = new HashMap<>(values);
    for (int i = 0; i < variables.size(); i++) {
      inner.put(variables.get(i).id(), arguments.get(i));
    }
    return new Bindings(inner, guard);
  }
}
