package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Types;

/// Refuses the few types that can only pass through.
final class Support {
  private Support() {}

  static Expr checkOperand(Expr operand, Span span) {
    check(operand.type(), span);
    return operand;
  }

  static void check(DataType type, Span span) {
    if (!Types.isComputable(type)) {
      throw Diagnostics.error(
          "UNSUPPORTED_EXPRESSION_TYPE",
          span,
          "ArrayFuse does not compute on " + type.sql() + ".",
          "a column of that type can still be selected as it is.");
    }
  }
}
