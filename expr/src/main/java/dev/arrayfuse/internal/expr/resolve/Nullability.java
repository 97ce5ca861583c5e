package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Case;
import dev.arrayfuse.internal.expr.Expr.Coalesce;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Logical;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Mode;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds the expressions that Spark knows to be never null. Where in doubt, one may be.
final class Nullability {
  private final IdentityHashMap<Expr, Boolean> known = new IdentityHashMap<>();

  static boolean isComparison(@Nullable Intrinsic intrinsic) {
    return switch (intrinsic) {
      case EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> true;
      case null, default -> false;
    };
  }

  boolean isNeverNull(Expr expr) {
    Boolean answer = known.get(expr);
    if (answer == null) {
      answer =
          switch (expr) {
            case Literal literal -> literal.value() != null;
            case Call call -> ofCall(call);
            case Coalesce coalesce -> any(coalesce.operands());
            case Logical logical -> isNeverNull(logical.left()) && isNeverNull(logical.right());
            case Case choice ->
                isNeverNull(choice.otherwise())
                    && all(choice.branches().stream().map(Expr.When::result).toList());
            case HigherOrder function ->
                switch (function.kind()) {
                  case TRANSFORM, FILTER, SORT -> all(function.arguments());
                  case EXISTS, FORALL, AGGREGATE -> false;
                };
            default -> false;
          };
      known.put(expr, answer);
    }
    return answer;
  }

  private boolean ofCall(Call call) {
    Intrinsic intrinsic = call.overload().intrinsic();
    return switch (intrinsic) {
      case ARRAY, STRUCT, IS_NULL, IS_NAN, NULL_SAFE_EQUAL -> true;
      case GREATEST, LEAST -> any(call.arguments());
      case NOT, SIZE, ZIP, RETYPE, BIT_AND, BIT_OR, BIT_XOR, BIT_NOT -> all(call.arguments());
      case ADD, SUBTRACT, MULTIPLY ->
          call.overload().mode() != Mode.TRY
              && !(call.type() instanceof Decimal)
              && all(call.arguments());
      case null -> call.overload().name().equals("map");
      default -> isComparison(intrinsic) && all(call.arguments());
    };
  }

  private boolean all(List<Expr> operands) {
    for (Expr operand : operands) {
      if (!isNeverNull(operand)) {
        return false;
      }
    }
    return true;
  }

  private boolean any(List<Expr> operands) {
    for (Expr operand : operands) {
      if (isNeverNull(operand)) {
        return true;
      }
    }
    return false;
  }
}
