package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.Expr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// The values of the lambda variables in scope.
record Bindings(Map<Integer, Lowered> values) {
  static final Bindings NONE = new Bindings(Map.of());

  Lowered get(int variable) {
    return Objects.requireNonNull(values.get(variable), "unbound variable");
  }

  Bindings with(List<Expr.Variable> variables, List<? extends Lowered> arguments) {
    Map<Integer, Lowered> inner = new HashMap<>(values);
    for (int i = 0; i < variables.size(); i++) {
      inner.put(variables.get(i).id(), arguments.get(i));
    }
    return new Bindings(inner);
  }
}
