package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What the families' rules share.
public final class CallRules {
  /// An `INT` that sets the size of a result, and so is small in every test.
  public static final Operand COUNT = Takes.INT.like("0", "1", "2", "3", "5", "-1");

  private CallRules() {}

  public static Literal integer(int value) {
    return new Literal(value, Simple.INT);
  }

  public static Literal string(String value) {
    return new Literal(Text.of(value), Simple.STRING);
  }

  /// The value of a constant. One that fails gives null too: its error waits for a row to reach it.
  public static @Nullable Object constantOrNull(CallBuilder call, Expr value) {
    try {
      Literal literal = call.isFixed(value) ? call.constant(value) : null;
      return literal == null ? null : literal.value();
    } catch (SqlException fails) {
      return null;
    }
  }

  /// Casts each argument to what its parameter takes.
  public static List<Expr> coerce(CallBuilder call, List<Expr> arguments, Takes... parameters) {
    List<Expr> coerced = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      coerced.add(call.to(parameters[Math.min(i, parameters.length - 1)], i, arguments.get(i)));
    }
    return coerced;
  }

  /// The argument at `index`, or its default if it was left out.
  public static Expr optional(
      CallBuilder call, List<Expr> arguments, int index, Takes takes, Expr absent) {
    return index < arguments.size() ? call.to(takes, index, arguments.get(index)) : absent;
  }

  /// The value of an argument that must be a constant.
  public static @Nullable Object requireConstant(CallBuilder call, Expr value, String what) {
    Literal constant = call.constant(value);
    if (constant == null) {
      throw call.error(Conditions.NON_FOLDABLE_INPUT, what + " must be a constant.");
    }
    return constant.value();
  }
}
