package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Case;
import dev.arrayfuse.internal.expr.Expr.Coalesce;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.In;
import dev.arrayfuse.internal.expr.Expr.Lambda;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Parameter;
import dev.arrayfuse.internal.expr.Expr.When;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.number.Decimals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Exact rewrites that keep a decimal literal from making a computation decimal: `x > 1.5` on an
/// integer becomes `x > 1`, and `d * IF(p, 0.5, 1.5)` chooses between two `DOUBLE`s. A node that no
/// rule fits is returned as it is.
final class DecimalConstants {

  private final Calls calls;
  private final Simplifier simplifier;
  private final IdentityHashMap<Expr, Boolean> removable = new IdentityHashMap<>();

  DecimalConstants(Calls calls, Simplifier simplifier) {
    this.calls = calls;
    this.simplifier = simplifier;
  }

  Expr eliminate(Call call) {
    List<Expr> arguments = call.arguments();
    int varying = onlyVaryingArgument(arguments);
    if (varying < 0) {
      return compareWithParameter(call);
    }
    Expr value = arguments.get(varying);
    if (!(Types.leaf(value.type()) instanceof Decimal) || !isRemovable(value)) {
      return call;
    }
    if (value instanceof Case conditional && !Types.isNested(call.type())) {
      return simplifier.intoBranches(call, varying, conditional);
    }
    Intrinsic intrinsic = call.overload().intrinsic();
    if (intrinsic == Intrinsic.CAST) {
      return cast(call, value);
    }
    Expr integer = integerUnder(value);
    if (integer == null || intrinsic == null) {
      return call;
    }
    if (intrinsic == Intrinsic.IS_NULL) {
      return calls.apply("isnull", call.span(), integer);
    }
    if (arguments.size() == 2
        && arguments.get(1 - varying) instanceof Literal(BigDecimal bound, _)) {
      return compare(call, integer, bound, varying == 0);
    }
    return call;
  }

  Expr eliminate(In in) {
    Expr integer = integerUnder(in.value());
    if (integer == null || !Types.isInteger(integer.type())) {
      return in;
    }
    Span span = ((Call) in.value()).span();
    DataType type = Trees.allLiterals(in.candidates()) ? integer.type() : Simple.BIGINT;
    List<Expr> candidates = new ArrayList<>();
    for (Expr candidate : in.candidates()) {
      Expr other = integerUnder(candidate);
      if (other != null) {
        candidates.add(calls.cast(other, type, span));
      } else if (candidate instanceof Literal(BigDecimal value, _)) {
        Optional.ofNullable(exactly(value, type)).ifPresent(candidates::add);
      } else if (Trees.isNull(candidate)) {
        candidates.add(new Literal(null, type));
      } else {
        return in;
      }
    }
    return candidates.isEmpty()
        ? unlessNull(false, integer, span)
        : new In(calls.cast(integer, type, span), candidates);
  }

  /// Whether a decimal only chooses among literals, parameters and integers. At most one of its
  /// choices may be a choice itself, which keeps the rewriting linear.
  private boolean isRemovable(Expr value) {
    Boolean answer = isLeaf(value) ? Boolean.TRUE : removable.get(value);
    if (answer == null) {
      List<Expr> choices = choices(value);
      List<Expr> inner = choices.stream().filter(choice -> !isLeaf(choice)).toList();
      answer =
          !choices.isEmpty()
              && (inner.isEmpty() || (inner.size() == 1 && isRemovable(inner.getFirst())));
      removable.put(value, answer);
    }
    return answer;
  }

  private static boolean isLeaf(Expr value) {
    return value instanceof Literal || integerUnder(value) != null || parameterUnder(value) != null;
  }

  private static List<Expr> choices(Expr value) {
    return switch (value) {
      case Case conditional ->
          Stream.concat(
                  conditional.branches().stream().map(When::result),
                  Stream.of(conditional.otherwise()))
              .toList();
      case Coalesce coalesce -> coalesce.operands();
      case HigherOrder function when function.kind() == HigherOrder.Kind.TRANSFORM ->
          List.of(function.lambdas().getFirst().body());
      case Call call ->
          switch (call.overload().intrinsic()) {
            case ARRAY, GREATEST, LEAST -> call.arguments();
            case ARRAY_ITEM, ELEMENT_AT -> call.arguments().subList(0, 1);
            case null, default -> List.of();
          };
      default -> List.of();
    };
  }

  /// The decimal parameter that `expr` is, or widens without loss.
  private static @Nullable Parameter parameterUnder(Expr expr) {
    Expr operand = Trees.calls(expr, Intrinsic.CAST) ? ((Call) expr).arguments().getFirst() : expr;
    return operand instanceof Parameter parameter
            && parameter.type() instanceof Decimal narrow
            && expr.type() instanceof Decimal wide
            && Decimals.holds(wide, narrow)
        ? parameter
        : null;
  }

  /// The position of the one argument that is not a literal, or -1.
  private static int onlyVaryingArgument(List<Expr> arguments) {
    int position = -1;
    for (int i = 0; i < arguments.size(); i++) {
      if (!(arguments.get(i) instanceof Literal)) {
        if (position >= 0) {
          return -1;
        }
        position = i;
      }
    }
    return position;
  }

  private Expr cast(Call cast, Expr value) {
    DataType target = cast.type();
    Expr integer = integerUnder(value);
    if (integer != null
        && (Types.isNumeric(Types.leaf(target)) || Types.leaf(target) == Simple.BOOLEAN)) {
      return calls.cast(integer, target, cast.overload().mode(), cast.span());
    }
    // Such a cast keeps order, never fails and makes no null, so it may move to the operands.
    if (!(Types.leaf(value.type()) instanceof Decimal from)
        || !(Types.isFloating(Types.leaf(target))
            || (Types.leaf(target) instanceof Decimal to && Decimals.holds(to, from)))) {
      return cast;
    }
    Span span = cast.span();
    return switch (value) {
      case Coalesce coalesce -> new Coalesce(castAll(coalesce.operands(), target, span));
      case HigherOrder function when function.kind() == HigherOrder.Kind.TRANSFORM -> {
        Lambda lambda = function.lambdas().getFirst();
        Lambda casting =
            new Lambda(lambda.parameters(), castTo(lambda.body(), element(target), span));
        yield new HigherOrder(
            function.kind(), function.arguments(), List.of(casting), target, function.span());
      }
      case Case conditional -> simplifier.intoBranches(cast, 0, conditional);
      case Call widening when parameterUnder(widening) != null ->
          calls.cast(widening.arguments().getFirst(), target, span);
      case Call call -> intoArguments(cast, call);
      default -> cast;
    };
  }

  private Expr intoArguments(Call cast, Call call) {
    DataType target = cast.type();
    Span span = cast.span();
    List<Expr> arguments = call.arguments();
    return switch (call.overload().intrinsic()) {
      case ARRAY -> calls.relink(call, castAll(arguments, element(target), span), target);
      case GREATEST, LEAST ->
          target instanceof Array
              ? cast
              : calls.relink(call, castAll(arguments, target, span), target);
      case ARRAY_ITEM, ELEMENT_AT -> {
        Expr array = castTo(arguments.getFirst(), new Array(target), span);
        yield calls.relink(call, List.of(array, arguments.getLast()), target);
      }
      case null, default -> cast;
    };
  }

  private List<Expr> castAll(List<Expr> values, DataType type, Span span) {
    List<Expr> results = new ArrayList<>();
    for (Expr value : values) {
      results.add(castTo(value, type, span));
    }
    return results;
  }

  private Expr castTo(Expr value, DataType type, Span span) {
    return value.type().equals(type) ? value : simplifier.settle(calls.cast(value, type, span));
  }

  private Expr compare(Call call, Expr integer, BigDecimal bound, boolean isOnLeft) {
    Span span = call.span();
    Literal exact = exactly(bound, Types.leaf(integer.type()));
    return switch (call.overload().intrinsic()) {
      case EQUAL ->
          exact == null ? unlessNull(false, integer, span) : calls.apply("=", span, integer, exact);
      case NULL_SAFE_EQUAL ->
          exact == null
              ? new Literal(false, Simple.BOOLEAN)
              : calls.apply("<=>", span, integer, exact);
      case LESS -> order(integer, isOnLeft ? "<" : ">", bound, span);
      case LESS_OR_EQUAL -> order(integer, isOnLeft ? "<=" : ">=", bound, span);
      case GREATER -> order(integer, isOnLeft ? ">" : "<", bound, span);
      case GREATER_OR_EQUAL -> order(integer, isOnLeft ? ">=" : "<=", bound, span);
      case ARRAY_CONTAINS ->
          isOnLeft && exact != null ? calls.apply("array_contains", span, integer, exact) : call;
      case null, default -> call;
    };
  }

  /// Compares an integer with a short decimal parameter as `DOUBLE`s, which keeps their order.
  private Expr compareWithParameter(Call call) {
    if (call.type() != Simple.BOOLEAN || call.arguments().size() != 2) {
      return call;
    }
    boolean hasParameter = false;
    for (Expr operand : call.arguments()) {
      boolean isShort =
          parameterUnder(operand) instanceof Parameter(_, Decimal type)
              && type.precision() <= Decimals.DOUBLE_DIGITS;
      if (!isShort && !(operand.type() instanceof Decimal && integerUnder(operand) != null)) {
        return call;
      }
      hasParameter |= isShort;
    }
    return hasParameter
        ? calls.relink(call, castAll(call.arguments(), Simple.DOUBLE, call.span()), Simple.BOOLEAN)
        : call;
  }

  private Expr order(Expr integer, String operator, BigDecimal bound, Span span) {
    boolean roundsDown = operator.equals(">") || operator.equals("<=");
    BigDecimal whole = bound.setScale(0, roundsDown ? RoundingMode.FLOOR : RoundingMode.CEILING);
    Literal exact = exactly(whole, integer.type());
    return exact == null
        ? unlessNull(operator.startsWith("<") == (whole.signum() > 0), integer, span)
        : calls.apply(operator, span, integer, exact);
  }

  /// `answer`, or null where the integer is null.
  private Expr unlessNull(boolean answer, Expr integer, Span span) {
    Literal max = new Literal(Types.box(Types.max(integer.type()), integer.type()), integer.type());
    return calls.apply(answer ? "<=" : ">", span, integer, max);
  }

  private static @Nullable Literal exactly(BigDecimal value, DataType integer) {
    long whole = value.longValue();
    boolean isExact = BigDecimal.valueOf(whole).compareTo(value) == 0 && Types.fits(whole, integer);
    return isExact ? new Literal(Types.box(whole, integer), integer) : null;
  }

  /// The integer, or array of integers, that `expr` casts to a decimal without loss.
  private static @Nullable Expr integerUnder(Expr expr) {
    if (!Trees.calls(expr, Intrinsic.CAST)
        || !(Types.leaf(expr.type()) instanceof Decimal decimal)) {
      return null;
    }
    Expr operand = ((Call) expr).arguments().getFirst();
    DataType leaf = Types.leaf(operand.type());
    return Types.isInteger(leaf) && Decimals.holds(decimal, Decimals.holding(leaf))
        ? operand
        : null;
  }

  private static DataType element(DataType array) {
    return ((Array) array).element();
  }
}
