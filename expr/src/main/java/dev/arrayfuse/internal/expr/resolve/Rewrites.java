package dev.arrayfuse.internal.expr.resolve;

import static dev.arrayfuse.internal.expr.resolve.Predicates.FALSE;
import static dev.arrayfuse.internal.expr.resolve.Predicates.TRUE;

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
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.table.Trait;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The rules of Spark's optimizer whose effect can be seen: most drop an operand, and with it the
/// operand's errors. Each takes a node whose children are already simplified.
final class Rewrites {
  /// Beside the comparisons.
  private static final Set<Intrinsic> MOVED_INTO_BRANCHES =
      EnumSet.of(
          Intrinsic.NULL_SAFE_EQUAL,
          Intrinsic.IS_NULL,
          Intrinsic.CAST,
          Intrinsic.ABS,
          Intrinsic.MULTIPLY,
          Intrinsic.ADD,
          Intrinsic.SUBTRACT,
          Intrinsic.DIVIDE,
          Intrinsic.INTEGRAL_DIVIDE,
          Intrinsic.REMAINDER,
          Intrinsic.PMOD,
          Intrinsic.BIT_AND,
          Intrinsic.BIT_OR,
          Intrinsic.SIGNUM,
          Intrinsic.FLOOR,
          Intrinsic.CEIL,
          Intrinsic.ROUND,
          Intrinsic.POW,
          Intrinsic.LN,
          Intrinsic.SQRT,
          Intrinsic.STARTS_WITH,
          Intrinsic.ENDS_WITH,
          Intrinsic.CONTAINS);

  private final Calls calls;
  private final Simplifier simplifier;
  private final DecimalConstants decimalConstants;
  private final Equivalence equivalence = new Equivalence();
  private final Nullability nullability = new Nullability();
  private final Predicates predicates;

  Rewrites(Calls calls, Simplifier simplifier) {
    this.calls = calls;
    this.simplifier = simplifier;
    this.predicates = new Predicates(simplifier, equivalence);
    this.decimalConstants = new DecimalConstants(calls, simplifier);
  }

  Expr apply(Expr expr) {
    return switch (expr) {
      case Call call -> call(call);
      case Case conditional -> conditional(conditional);
      case Coalesce coalesce -> coalesce(coalesce);
      case Logical logical -> predicates.logical(logical);
      case In in -> in(in);
      case HigherOrder function -> higherOrder(function);
      default -> expr;
    };
  }

  Expr asPredicate(Expr condition) {
    return predicates.asPredicate(condition);
  }

  private Expr call(Call call) {
    List<Expr> arguments = call.arguments();
    if (arguments.isEmpty()) {
      return call;
    }
    Expr first = arguments.getFirst();
    Expr last = arguments.getLast();
    if (call.overload().nullRule() != NullRule.ACCEPT) {
      for (int i = 0; i < arguments.size(); i++) {
        if (Trees.isNull(arguments.get(i))) {
          return nullAfter(call, arguments.subList(0, i));
        }
      }
    }
    Intrinsic intrinsic = call.overload().intrinsic();
    if (intrinsic == Intrinsic.NULL_SAFE_EQUAL && equivalence.same(first, last)) {
      return TRUE;
    }
    if (intrinsic == Intrinsic.NULL_SAFE_EQUAL && (Trees.isNull(first) || Trees.isNull(last))) {
      return simplifier.settle(
          calls.apply("isnull", call.span(), Trees.isNull(first) ? last : first));
    }
    if (intrinsic == Intrinsic.IS_NULL && nullability.isNeverNull(first)) {
      return FALSE;
    }
    if (Nullability.isComparison(intrinsic)
        && nullability.isNeverNull(first)
        && equivalence.same(first, last)) {
      return intrinsic == Intrinsic.LESS || intrinsic == Intrinsic.GREATER ? FALSE : TRUE;
    }
    if (intrinsic == Intrinsic.MULTIPLY
        && last instanceof Literal(Number factor, _)
        && Types.isInteger(call.type())
        && factor.longValue() == 0
        && nullability.isNeverNull(call)) {
      return last;
    }
    if (isCaseMapping(call)
        && first instanceof Call inner
        && isCaseMapping(inner)
        && !simplifier.isOutput(inner)) {
      return Trees.withChildren(call, inner.arguments());
    }
    if (inEveryBranch(call) instanceof Literal constant) {
      return constant;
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

  /// A call that has a null argument. Some functions still evaluate the `earlier` ones, for their
  /// errors.
  private Expr nullAfter(Call call, List<Expr> earlier) {
    Literal none = new Literal(null, call.type());
    List<When> branches = new ArrayList<>();
    if (Functions.has(call.overload(), Trait.KEPT_BESIDE_NULL)) {
      for (Expr argument : earlier) {
        if (!(argument instanceof Literal)) {
          branches.add(new When(calls.apply("isnull", call.span(), argument), none));
        }
      }
    }
    return branches.isEmpty() ? none : new Case(branches, none);
  }

  /// Spark keeps only the outer of two, although `upper(lower(s))` is not always `upper(s)`.
  private static boolean isCaseMapping(Call call) {
    return Functions.has(call.overload(), Trait.REPLACES_CASE);
  }

  /// The one result of an operator on constants and a choice among constants, as in `IF(p, 1, 2) >
  /// 0`.
  private @Nullable Expr inEveryBranch(Call call) {
    Intrinsic intrinsic = call.overload().intrinsic();
    List<Expr> varying =
        call.arguments().stream().filter(argument -> !(argument instanceof Literal)).toList();
    if (!(Nullability.isComparison(intrinsic) || MOVED_INTO_BRANCHES.contains(intrinsic))
        || varying.size() != 1
        || !(varying.getFirst() instanceof Case choice)
        || simplifier.isOutput(choice)
        || !(choice.otherwise() instanceof Literal)
        || !choice.branches().stream().allMatch(branch -> branch.result() instanceof Literal)
        // A choice of one value is left only where it stands for a constant that fails.
        || choice.branches().stream()
            .allMatch(branch -> branch.result().equals(choice.otherwise()))) {
      return null;
    }
    int position = call.arguments().getFirst() instanceof Literal ? 1 : 0;
    return apply(simplifier.intoBranches(call, position, choice));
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

  private Expr in(In in) {
    boolean onlyNulls = true;
    for (Expr candidate : in.candidates()) {
      onlyNulls &= Trees.isNull(candidate);
    }
    if (onlyNulls || Trees.isNull(in.value())) {
      return new Literal(null, Simple.BOOLEAN);
    }
    return Trees.allLiterals(Trees.children(in))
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
