package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.Expr;
import java.util.List;

/// Types the call of a function that a [Signature] cannot describe, or rewrites it in terms of
/// others.
public non-sealed interface CallRule extends Definition.Body {
  /// Builds the call.
  ///
  /// @param arguments as written, with no coercion; their number has been checked
  Expr build(CallBuilder call, List<Expr> arguments);
}
