package dev.arrayfuse.internal.expr.function.logic;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Overload;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.collection.Structs;
import dev.arrayfuse.internal.expr.function.table.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Calls that always fail, and the one that catches a failure.
public final class FailingCalls {
  /// See [NullRule#CATCH].
  public static final Scalar ATTEMPT =
      FunctionTable.method(Structs.class, "retype", 1).nulls(NullRule.CATCH);

  private FailingCalls() {}

  /// A `BIGINT` call that always raises `error`.
  ///
  /// It stands for a constant that fails, for the rows that reach it. Every back end can run `1 DIV
  /// 0` and set its failure bit, and the replay of the row takes its words from `error`.
  public static Call raising(SqlException error, Span span) {

    Overload overload =
        new Overload(
            "div",
            List.of(Simple.BIGINT, Simple.BIGINT),
            Simple.BIGINT,
            Mode.ANSI,
            NullRule.DIVISOR_FIRST,
            MethodHandles.dropArguments(
                handle(error.condition(), error.summary()), 0, long.class, long.class),
            Intrinsic.INTEGRAL_DIVIDE);
    return new Call(
        overload, List.of(new Literal(1L, Simple.BIGINT), new Literal(0L, Simple.BIGINT)), span);
  }

  private static MethodHandle handle(String condition, String message) {
    MethodType type = MethodType.methodType(long.class, String.class, String.class, Outcome.class);
    try {
      MethodHandle fail = MethodHandles.lookup().findStatic(FailingCalls.class, "fail", type);
      return MethodHandles.insertArguments(fail, 0, condition, message);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  static long fail(String condition, String message, Outcome outcome) {
    outcome.fail(condition, "%s", message);
    return 0;
  }

  static @Nullable Object raise(Text condition, @Nullable Text message, Outcome outcome) {
    outcome.fail(condition.toString(), "%s", message == null ? "The message is NULL." : message);
    return null;
  }
}
