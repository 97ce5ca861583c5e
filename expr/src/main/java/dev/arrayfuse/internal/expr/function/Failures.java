package dev.arrayfuse.internal.expr.function;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.SqlException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;

/// Keeps the error of a constant expression for the rows that reach it.
public final class Failures {
  private Failures() {}

  /// A `BIGINT` call that always raises `error`.
  ///
  /// The constant may be of a type that no back end has, as in `CAST('x' AS INT)`. So back ends see
  /// `1 DIV 0` and set their failure bit, and the replay of the row takes its words from `error`.
  public static Call raising(SqlException error, Span span) {
    String summary = String.valueOf(error.getMessage()).lines().findFirst().orElseThrow();
    Overload overload =
        new Overload(
            "div",
            List.of(Simple.BIGINT, Simple.BIGINT),
            Simple.BIGINT,
            Mode.ANSI,
            NullRule.DIVISOR_FIRST,
            MethodHandles.dropArguments(
                raise(error.condition(), summary), 0, long.class, long.class),
            Intrinsic.INTEGRAL_DIVIDE);
    return new Call(
        overload, List.of(new Literal(1L, Simple.BIGINT), new Literal(0L, Simple.BIGINT)), span);
  }

  private static MethodHandle raise(String condition, String message) {
    MethodType type = MethodType.methodType(long.class, String.class, String.class, Outcome.class);
    try {
      MethodHandle fail = MethodHandles.lookup().findStatic(Failures.class, "fail", type);
      return MethodHandles.insertArguments(fail, 0, condition, message);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  static long fail(String condition, String message, Outcome outcome) {
    outcome.fail(condition, "%s", message);
    return 0;
  }
}
