package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Span;
import java.util.List;

/// The arguments of a higher-order function, which are built only when asked for: the types of a
/// lambda's parameters depend on the values before it.
public interface LambdaArguments {
  int count();

  /// The argument at `index`, which is no lambda.
  Expr value(int index);

  /// How many parameters the lambda at `index` declares.
  int parameterCount(int index);

  /// The body of the lambda at `index`, with its parameters standing for `values`.
  Expr body(int index, List<? extends Expr> values);

  Span span(int index);
}
