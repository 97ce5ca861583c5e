package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.hof.lower.ExprShapes.Shape;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Finds out whether a comparator only orders its two elements by one key, however that is spelled.
/// It works out the comparator's sign for a first key that is less, equal and greater, where
/// neither is null.
final class KeyOrders {
  /// @param key of either one of the comparator's parameters
  /// @param subtracts whether it is right only for keys whose difference is an `INT`
  record KeyOrder(Expr key, boolean isDescending, boolean subtracts) {}

  private final Function<Expr, Shape> shapes;
  private final List<Integer> parameters;
  private @Nullable Expr key;
  private boolean subtracts;

  /// The sign of the first element's key less the second's.
  private int relation;

  private KeyOrders(Expr.Lambda comparator, Function<Expr, Shape> shapes) {
    this.shapes = shapes;
    parameters = comparator.parameters().stream().map(Expr.Variable::id).toList();
  }

  static @Nullable KeyOrder of(Expr.Lambda comparator, Function<Expr, Shape> shapes) {
    return new KeyOrders(comparator, shapes).order(comparator.body());
  }

  private @Nullable KeyOrder order(Expr body) {
    int[] signs = new int[3];
    for (relation = -1; relation <= 1; relation++) {
      Optional<Integer> sign = sign(body);
      if (sign.isEmpty()) {
        return null;
      }
      signs[relation + 1] = sign.get();
    }
    return key != null && signs[1] == 0 && signs[0] * signs[2] < 0
        ? new KeyOrder(key, signs[0] > 0, subtracts)
        : null;
  }

  /// Empty where it cannot be told, as in [#holds].
  private Optional<Integer> sign(Expr expr) {
    return switch (expr) {
      case Expr.Literal(Integer value, _) when value != Integer.MIN_VALUE ->
          Optional.of(Integer.signum(value));
      case Expr.Coalesce coalesce -> sign(coalesce.operands().getFirst());
      case Expr.Case choice -> chosen(choice).flatMap(this::sign);
      case Expr.Call call when call.overload().intrinsic() == Intrinsic.NEGATE ->
          sign(call.arguments().getFirst()).map(sign -> -sign);
      case Expr.Call call
          when call.overload().intrinsic() == Intrinsic.SUBTRACT
              && call.type() == DataType.Simple.INT -> {
        subtracts = true;
        yield compared(call);
      }
      default -> Optional.empty();
    };
  }

  private Optional<Expr> chosen(Expr.Case choice) {
    for (Expr.When branch : choice.branches()) {
      Optional<Boolean> holds = holds(branch.condition());
      if (holds.orElse(true)) {
        return holds.map(_ -> branch.result());
      }
    }
    return Optional.of(choice.otherwise());
  }

  private Optional<Boolean> holds(Expr condition) {
    if (condition instanceof Expr.Logical(boolean isAnd, Expr left, Expr right)) {
      return holds(left).flatMap(first -> first == isAnd ? holds(right) : Optional.of(first));
    }
    if (!(condition instanceof Expr.Call call)) {
      return Optional.empty();
    }
    return switch (call.overload().intrinsic()) {
      case NOT -> holds(call.arguments().getFirst()).map(truth -> !truth);
      case IS_NULL ->
          isNeverNull(call.arguments().getFirst()) ? Optional.of(false) : Optional.empty();
      case EQUAL, NULL_SAFE_EQUAL -> compared(call).map(sign -> sign == 0);
      case LESS -> compared(call).map(sign -> sign < 0);
      case LESS_OR_EQUAL -> compared(call).map(sign -> sign <= 0);
      case GREATER -> compared(call).map(sign -> sign > 0);
      case GREATER_OR_EQUAL -> compared(call).map(sign -> sign >= 0);
      case null, default -> Optional.empty();
    };
  }

  private boolean isNeverNull(Expr operand) {
    return (operand instanceof Expr.Variable && side(operand) >= 0) || isKey(operand);
  }

  /// The sign of the call's first argument less its second, if those are the two keys.
  private Optional<Integer> compared(Expr.Call call) {
    Expr left = call.arguments().getFirst();
    Expr right = call.arguments().getLast();
    return side(left) + side(right) == 1 && isKey(left) && isKey(right)
        ? Optional.of(side(left) == 0 ? relation : -relation)
        : Optional.empty();
  }

  /// The first that is asked about becomes the key.
  private boolean isKey(Expr operand) {
    if (side(operand) < 0 || shapes.apply(operand).isGuarded()) {
      return false;
    }
    key = key == null ? operand : key;
    return shapes.apply(operand).id() == shapes.apply(key).id()
        && others(operand).equals(others(key));
  }

  /// 0 or 1 for an expression of just that one of the comparator's parameters, or else -1.
  private int side(Expr operand) {
    List<Integer> own =
        shapes.apply(operand).free().stream()
            .map(parameters::indexOf)
            .filter(place -> place >= 0)
            .toList();
    return own.size() == 1 && own.getFirst() < 2 ? own.getFirst() : -1;
  }

  /// Its free variables, with -1 for the element.
  private List<Integer> others(Expr operand) {
    return shapes.apply(operand).free().stream()
        .map(id -> parameters.contains(id) ? -1 : id)
        .toList();
  }
}
