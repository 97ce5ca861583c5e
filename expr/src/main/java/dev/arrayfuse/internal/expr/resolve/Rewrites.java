package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Case;
import dev.arrayfuse.internal.expr.Expr.Coalesce;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.In;
import dev.arrayfuse.internal.expr.Expr.Lambda;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Logical;
import dev.arrayfuse.internal.expr.Expr.When;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.Intrinsic;
import dev.arrayfuse.internal.expr.function.NullRule;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/// The rules of Spark's optimizer whose effect can be seen: most drop an operand, and with it the
/// operand's errors. Each takes a node whose children are already simplified.
final class Rewrites {
  private static final Literal TRUE = new Literal(true, Simple.BOOLEAN);
  private static final Literal FALSE = new Literal(false, Simple.BOOLEAN);

  private final Calls calls;
  private final Simplifier simplifier;
  private final DecimalConstants decimalConstants;
  private final Equivalence equivalence = new Equivalence();
  private final IdentityHashMap<Expr, Expr> predicates = new IdentityHashMap<>();

  Rewrites(Calls calls, Simplifier simplifier) {
    this.calls = calls;
    this.simplifier = simplifier;
    this.decimalConstants = new DecimalConstants(calls, simplifier);
  }

  Expr apply(Expr expr) {
    return switch (expr) {
      case Call call -> call(call);
      case Case conditional -> conditional(conditional);
      case Coalesce coalesce -> coalesce(coalesce);
      case Logical logical -> logical(logical);
      case In in -> in(in);
      case HigherOrder function -> higherOrder(function);
      default -> expr;
    };
  }

  /// Replaces a null by false under `AND` and `OR`.
  Expr asPredicate(Expr condition) {
    if (!(condition instanceof Logical logical)) {
      return Trees.isNull(condition) ? FALSE : condition;
    }
    Expr result = predicates.get(logical);
    if (result == null) {
      result =
          logical(
              new Logical(
                  logical.isAnd(), asPredicate(logical.left()), asPredicate(logical.right())));
      predicates.put(logical, result);
    }
    return result;
  }

  private Expr call(Call call) {
    List<Expr> arguments = call.arguments();
    if (arguments.isEmpty()) {
      return call;
    }
    Expr first = arguments.getFirst();
    Expr last = arguments.getLast();
    if (call.overload().nullRule() != NullRule.ACCEPT) {
      for (Expr argument : arguments) {
        if (Trees.isNull(argument)) {
          return new Literal(null, call.type());
        }
      }
    }
    Intrinsic intrinsic = call.overload().intrinsic();
    if (intrinsic == Intrinsic.NULL_SAFE_EQUAL && equivalence.same(first, last)) {
      return TRUE;
    }
    if (intrinsic == Intrinsic.IS_NULL && isNeverNull(first)) {
      return FALSE;
    }
    if ((intrinsic == Intrinsic.FLOOR || intrinsic == Intrinsic.CEIL)
        && Types.isInteger(first.type())) {
      return calls.cast(first, Simple.BIGINT, call.span());
    }
    if (intrinsic == Intrinsic.FIELD
        && Trees.calls(first, Intrinsic.STRUCT)
        && last instanceof Literal(Integer ordinal, _)) {
      return ((Call) first).arguments().get(ordinal);
    }
    if (intrinsic == Intrinsic.ARRAY_ITEM
        && Trees.calls(first, Intrinsic.ARRAY)
        && last instanceof Literal(Integer index, _)) {
      List<Expr> elements = ((Call) first).arguments();
      if (index >= 0 && index < elements.size()) {
        return elements.get(index);
      }
      if (call.overload().mode() != Mode.ANSI) {
        return new Literal(null, call.type());
      }
    }
    if (intrinsic == Intrinsic.CAST
        && call.type() == Simple.DOUBLE
        && first.type() == Simple.FLOAT) {
      return skipFloat(call, first);
    }
    return decimalConstants.eliminate(call);
  }

  private static boolean isNeverNull(Expr expr) {
    return expr instanceof Call call
        && switch (call.overload().intrinsic()) {
          case ARRAY, STRUCT, IS_NULL, IS_NAN, NULL_SAFE_EQUAL -> true;
          case null, default -> false;
        };
  }

  /// Spark takes an integer's cast to `FLOAT` for lossless, and drops it on the way to `DOUBLE`.
  private Expr skipFloat(Call cast, Expr operand) {
    if (simplifier.isOutput(operand)) {
      return cast;
    }
    if (operand instanceof Case conditional) {
      int varying = conditional.otherwise() instanceof Literal ? 0 : 1;
      for (When branch : conditional.branches()) {
        varying += branch.result() instanceof Literal ? 0 : 1;
      }
      return varying <= 1 ? simplifier.intoBranches(cast, 0, conditional) : cast;
    }
    if (Trees.calls(operand, Intrinsic.CAST)) {
      Expr source = ((Call) operand).arguments().getFirst();
      return Types.isInteger(source.type()) ? calls.cast(source, Simple.DOUBLE, cast.span()) : cast;
    }
    return cast;
  }

  private Expr conditional(Case conditional) {
    List<When> branches = new ArrayList<>();
    Expr otherwise = conditional.otherwise();
    for (When branch : conditional.branches()) {
      Expr condition = asPredicate(branch.condition());
      if (Trees.is(true, condition)) {
        otherwise = branch.result();
        break;
      }
      if (!Trees.is(false, condition)) {
        branches.add(new When(condition, branch.result()));
      }
    }
    for (When branch : branches) {
      if (!equivalence.same(branch.result(), otherwise)) {
        return new Case(branches, otherwise);
      }
    }
    return otherwise;
  }

  private static Expr coalesce(Coalesce coalesce) {
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : coalesce.operands()) {
      if (!Trees.isNull(operand)) {
        operands.add(operand);
        if (operand instanceof Literal) {
          break;
        }
      }
    }
    return switch (operands.size()) {
      case 0 -> new Literal(null, coalesce.type());
      case 1 -> operands.getFirst();
      default -> new Coalesce(operands);
    };
  }

  private static Expr logical(Logical logical) {
    boolean neutral = logical.isAnd();
    Expr left = logical.left();
    Expr right = logical.right();
    if (Trees.is(neutral, left) || Trees.is(!neutral, right)) {
      return right;
    }
    boolean bothNull = Trees.isNull(left) && Trees.isNull(right);
    return Trees.is(neutral, right) || Trees.is(!neutral, left) || bothNull ? left : logical;
  }

  private Expr in(In in) {
    boolean onlyNulls = true;
    for (Expr candidate : in.candidates()) {
      onlyNulls &= Trees.isNull(candidate);
    }
    if (onlyNulls || Trees.isNull(in.value())) {
      return new Literal(null, Simple.BOOLEAN);
    }
    return Simplifier.allLiterals(Trees.children(in))
        ? Constants.evaluate(in)
        : decimalConstants.eliminate(in);
  }

  private Expr higherOrder(HigherOrder function) {
    if (function.kind() != HigherOrder.Kind.FILTER) {
      return function;
    }
    Lambda lambda = function.lambdas().getFirst();
    return Trees.withChildren(
        function, List.of(function.arguments().getFirst(), asPredicate(lambda.body())));
  }
}
