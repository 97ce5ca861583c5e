package dev.arrayfuse.internal.expr.function.logic;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;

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
import dev.arrayfuse.internal.expr.function.table.Implementation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Calls that always fail, and the one that catches a failure.
public final class FailingCalls {
  /// See [NullRule#CATCH].
  public static final Implementation ATTEMPT = method(Structs::retype).nulls(NullRule.CATCH);

  /// Fails with a condition and a message.
  public static final Implementation RAISE = method(FailingCalls::raise).nulls(NullRule.ACCEPT);

  private FailingCalls() {}

  /// A `BIGINT` call that always raises `error`.
  ///
  /// It stands for a constant that fails, for the rows that reach it. Every back end can run `1 DIV
  /// 0` and set its failure bit, and the replay of the row takes its words from `error`.
  public static Call raising(SqlException error, Span span) {

    MethodHandle fail =
        MethodHandles.insertArguments(method(FailingCalls::fail).handle(), 0, error);
    Overload overload =
        new Overload(
            "div",
            List.of(Simple.BIGINT, Simple.BIGINT),
            Simple.BIGINT,
            Mode.ANSI,
            NullRule.DIVISOR_FIRST,
            MethodHandles.dropArguments(fail, 0, long.class, long.class),
            Intrinsic.INTEGRAL_DIVIDE);
    return new Call(
        overload, List.of(new Literal(1L, Simple.BIGINT), new Literal(0L, Simple.BIGINT)), span);
  }

  static long fail(SqlException error, Outcome outcome) {
    outcome.fail(error.condition(), "%s", error.summary());
    return 0;
  }

  static @Nullable Object raise(Text condition, @Nullable Text message, Outcome outcome) {
    outcome.fail(condition.toString(), "%s", message == null ? "The message is NULL." : message);
    return null;
  }
}
