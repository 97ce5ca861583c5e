package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Column;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.Parameter;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Types;
import java.util.Set;

/// Refuses expressions that are valid in Spark but need, at run time, a type that no back end
/// computes on.
final class Support {
  private static final String DECIMAL_HINT =
      "a number such as 0.5 is a DECIMAL; write 0.5D for a DOUBLE.";

  private final Set<Expr> checked = Trees.newSet();

  /// Returns `expr` if every node of it is supported.
  Expr check(Expr expr, Span enclosing) {
    if (checked.add(expr)) {
      Span span =
          switch (expr) {
            case Call call -> call.span();
            case HigherOrder function -> function.span();
            default -> enclosing;
          };
      for (Expr child : Trees.children(expr)) {
        check(child, span);
      }
      if (!Types.isComputable(expr.type())) {
        throw refusal(expr.type(), span);
      }
    }
    return expr;
  }

  /// Returns what a name stands for, unless it is a column or parameter that cannot be an operand.
  static Expr checkInput(Expr input, Span span) {
    DataType type = input.type();
    if (input instanceof Column && !Types.isComputable(type)) {
      throw refusal(
          Diagnostics.quote(span.text()) + " is " + type.sql(),
          span,
          "such a column can still be selected as it is.");
    }
    if (input instanceof Parameter && !Types.isComputable(Types.decimalAsDouble(type))) {
      throw refusal(Diagnostics.quote(span.text()) + " is " + type.sql(), span, hint(type));
    }
    return input;
  }

  static SqlException refusal(DataType type, Span span) {
    return refusal("This needs a value of type " + type.sql() + " at run time", span, hint(type));
  }

  static SqlException refusal(String cause, Span span, String hint) {
    return Diagnostics.error(
        "UNSUPPORTED_EXPRESSION_TYPE",
        span,
        cause
            + ", and ArrayFuse computes only on booleans, integers, FLOAT, DOUBLE and arrays of them.",
        hint);
  }

  private static String hint(DataType type) {
    return Types.leaf(type) instanceof Decimal
        ? DECIMAL_HINT
        : "use a value of one of those types.";
  }
}
