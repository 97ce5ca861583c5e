package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.function.time.Present;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Builds the expressions of one projection for a front end that has no text, and that has resolved
/// and optimized them already. Each call has its own mode and time zone, and nothing is simplified.
/// What the function table does not take raises a [dev.arrayfuse.internal.expr.SqlException].
public final class Assembler {
  /// How one call is evaluated.
  public record Setting(Mode mode, ZoneId zone) {}

  private final AtomicInteger variableCount = new AtomicInteger();
  private final Map<Setting, Calls> calls = new HashMap<>();

  public CallBuilder builder(String name, Setting setting, Span span) {
    return calls(setting).builder(name, span);
  }

  /// A cast, if the mode allows it.
  public Expr cast(Expr value, DataType type, Setting setting, Span span) {
    return calls(setting).writtenCast(value, type, setting.mode(), span);
  }

  /// A call of a function of the table that takes lambdas.
  public Expr higherOrder(
      Definition function, LambdaArguments arguments, Setting setting, Span span) {
    String name = function.names().getFirst();
    return new Lambdas(calls(setting).builder(name, span), function, arguments).bind();
  }

  /// The value with the field names of `type`, or null if the types differ in more than those.
  public @Nullable Expr named(Expr value, DataType type, Setting setting, Span span) {
    calls(setting).types().checkSize(type, span);
    return Coercion.sameShape(value.type(), type) ? calls(setting).cast(value, type, span) : null;
  }

  private Calls calls(Setting setting) {
    return calls.computeIfAbsent(
        setting,
        _ ->
            new Calls(
                setting.mode(),
                setting.zone(),
                Map.of(),
                new Present(setting.zone()),
                variableCount));
  }
}
