package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Column;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Parameter;
import dev.arrayfuse.internal.expr.Expr.RowNumber;
import dev.arrayfuse.internal.expr.Expr.Variable;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.eval.Evaluator;
import java.util.IdentityHashMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Finds and evaluates the expressions that Spark calls foldable.
final class Constants {
  private final IdentityHashMap<Expr, Boolean> known = new IdentityHashMap<>();

  private final IntFunction<@Nullable Object> parameters;

  /// @param parameters gives the value of each that counts as a constant
  Constants(IntFunction<@Nullable Object> parameters) {
    this.parameters = parameters;
  }

  /// Null unless it is a constant.
  @Nullable Literal valueOf(Expr expr) {
    return isConstant(expr) ? evaluate(expr, parameters) : null;
  }

  boolean isConstant(Expr expr) {
    return switch (expr) {
      case Literal _ -> true;
      case Parameter parameter -> parameters.apply(parameter.index()) != null;
      case Column _, RowNumber _, Variable _, HigherOrder _ -> false;
      case Call call when call.overload().name().equals(ResolvingCallBuilder.RAISE) -> false;
      case Call call when Trees.calls(call, Intrinsic.USER) -> false;
      default -> {
        Boolean answer = known.get(expr);
        if (answer == null) {
          answer = hasConstantChildren(expr);
          known.put(expr, answer);
        }
        yield answer;
      }
    };
  }

  /// @param expr reads no column or parameter
  static Literal evaluate(Expr expr) {
    return evaluate(expr, Constants::absent);
  }

  private static Literal evaluate(Expr expr, IntFunction<@Nullable Object> parameters) {
    return expr instanceof Literal literal
        ? literal
        : new Literal(new Evaluator(Constants::absent, parameters).evaluate(expr), expr.type());
  }

  private boolean hasConstantChildren(Expr expr) {
    for (Expr child : Trees.children(expr)) {
      if (!isConstant(child)) {
        return false;
      }
    }
    return true;
  }

  private static Object absent(int index) {
    throw new IllegalStateException("A constant read input " + index);
  }
}
