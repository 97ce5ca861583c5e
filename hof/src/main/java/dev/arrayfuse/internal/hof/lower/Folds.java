package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Lambda;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.number.Arithmetic;
import dev.arrayfuse.internal.hof.lower.number.DecimalSums;
import dev.arrayfuse.internal.hof.lower.operand.Ordering;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.Choices;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.IrTypes;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Sweep;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Classifies folds. `s ⊕ g(x)` becomes reductions that run in any order where that changes no
/// answer, null or failure; any other merge keeps its order.
final class Folds {
  private final Toolkit kit;
  private final Builder ir;
  private final Choices choices;
  private final Ordering ordering;
  private final Expressions expressions;
  private final Arithmetic arithmetic;

  Folds(Toolkit kit, Expressions expressions) {
    this.kit = kit;
    this.expressions = expressions;
    ir = kit.ir();
    choices = kit.choices();
    ordering = kit.ordering();
    arithmetic = kit.arithmetic();
  }

  /// `exists`, for which true decides, or `forall`. The first element that decides or fails ends
  /// it.
  Scalar quantify(Sweep sweep, Scalar test, boolean deciding) {
    Value decides = choices.is(test, deciding);
    Value decided;
    Value failed;
    if (test.failed().isConstant(0)) {
      decided = sweep.any(decides);
      failed = test.failed();
    } else {
      Value decision = sweep.first(decides);
      decided = ir.isFound(decision);
      failed = failsBy(sweep, test, decision);
    }
    Value valid = ir.or(decided, ir.not(sweep.any(ir.not(test.valid()))));
    return new Scalar(deciding ? decided : ir.not(decided), valid, failed);
  }

  /// As [#quantify], for a test that must not run on the elements past the one that ends it.
  ///
  /// @param test takes whether it is wanted
  Scalar quantifyInOrder(Sweep sweep, Function<Value, Scalar> test, boolean deciding) {
    Value no = ir.bool(false);
    List<Value> end =
        sweep.fold(
            List.of(no, no, no),
            state -> {
              Value wanted = ir.not(ir.or(state.get(0), state.get(1)));
              Scalar each = test.apply(wanted);
              return List.of(
                  ir.or(state.get(0), ir.and(wanted, choices.is(each, deciding))),
                  ir.or(state.get(1), ir.and(wanted, each.failed())),
                  ir.or(state.get(2), ir.not(each.valid())));
            });
    Value decided = end.get(0);
    return new Scalar(
        deciding ? decided : ir.not(decided), ir.or(decided, ir.not(end.get(2))), end.get(1));
  }

  /// The accumulator after the last element.
  ///
  /// @param each binds the merge's parameters after the accumulator, for a walk over the contents
  Lowered fold(
      Sweep sweep, Contents contents, Lowered start, Lambda merge, Function<Sweep, Bindings> each) {
    Bindings bindings = each.apply(sweep);
    Expr term = expressions.shape(merge.body()).isGuarded() ? null : DecimalSums.term(merge);
    if (term != null
        && !expressions.shape(term).free().contains(merge.parameters().getFirst().id())) {
      DecimalSums.Attempt attempt =
          new DecimalSums(ir)
              .attempt(
                  sweep,
                  start,
                  (Decimal) merge.body().type(),
                  expressions.lower(term, bindings),
                  (Decimal) term.type());
      Sweep again = kit.arrays().again(contents, sweep, attempt.doubtful());
      return choices.failingAlso(
          choices.select(
              attempt.doubtful(), ordered(again, start, merge, each.apply(again)), attempt.total()),
          start.failed());
    }
    // A guarded call must know the accumulator, to skip what Spark skips.
    boolean mayReorder =
        start instanceof Scalar scalar
            && scalar.value().lane() != Lane.TEXT
            && !expressions.shape(merge.body()).isGuarded();
    Lowered total = mayReorder ? reordered(sweep, (Scalar) start, merge, bindings) : null;
    return choices.failingAlso(
        total != null ? total : ordered(sweep, start, merge, bindings), start.failed());
  }

  /// The last slot says whether a step has failed.
  private Lowered ordered(Sweep sweep, Lowered start, Lambda merge, Bindings bindings) {
    Accumulator accumulator = new Accumulator(kit, merge.parameters().getFirst().type());
    List<Value> total =
        sweep.fold(
            with(accumulator.slots(start), ir.bool(false)),
            state -> {
              Lowered after =
                  expressions.lower(
                      merge.body(),
                      expressions
                          .onlyIf(merge.body(), bindings, () -> ir.not(state.getLast()))
                          .with(
                              merge.parameters().subList(0, 1), List.of(accumulator.value(state))));
              return with(accumulator.slots(after), ir.or(state.getLast(), after.failed()));
            });
    return choices.failingAlso(accumulator.value(total), total.getLast());
  }

  private static List<Value> with(List<Value> slots, Value last) {
    return Stream.concat(slots.stream(), Stream.of(last)).toList();
  }

  private @Nullable Lowered reordered(Sweep sweep, Scalar start, Lambda merge, Bindings bindings) {
    List<Expr> sides =
        switch (merge.body()) {
          case Expr.Call call -> call.arguments();
          case Expr.Logical logical -> List.of(logical.left(), logical.right());
          default -> List.of();
        };
    if (sides.size() != 2) {
      return null;
    }
    int state = merge.parameters().getFirst().id();
    boolean stateFirst = isVariable(sides.getFirst(), state);
    Expr other = sides.get(stateFirst ? 1 : 0);
    if (!(stateFirst || isVariable(sides.getLast(), state))
        || expressions.shape(other).free().contains(state)
        || !other.type().equals(merge.body().type())) {
      return null;
    }
    Supplier<Term> term =
        () -> new Term(sweep, start, expressions.scalar(other, bindings), stateFirst);
    if (merge.body() instanceof Expr.Logical logical) {
      return logical(term.get(), logical.isAnd());
    }
    Expr.Call call = (Expr.Call) merge.body();
    Intrinsic intrinsic = call.overload().intrinsic();
    Mode mode = call.overload().mode();
    Storage type = IrTypes.storage(call.type());
    if (intrinsic == Intrinsic.GREATEST || intrinsic == Intrinsic.LEAST) {
      return extreme(term.get(), intrinsic == Intrinsic.GREATEST);
    }
    if (intrinsic == null || !IrTypes.isPlain(call.type()) || !type.lane().isInteger()) {
      return null;
    }
    return switch (intrinsic) {
      case ADD ->
          mode == Mode.TRY ? null : integer(term.get(), Reduction.SUM, type, mode == Mode.ANSI);
      case MULTIPLY ->
          mode == Mode.LEGACY ? integer(term.get(), Reduction.PRODUCT, type, false) : null;
      case BIT_AND -> integer(term.get(), Reduction.AND, type, false);
      case BIT_OR -> integer(term.get(), Reduction.OR, type, false);
      case BIT_XOR -> integer(term.get(), Reduction.XOR, type, false);
      default -> null;
    };
  }

  /// The `g(x)` of a merge, and whether the accumulator stands to its left, where a null or a
  /// decided one skips it.
  private record Term(Sweep sweep, Scalar start, Scalar value, boolean stateFirst) {}

  /// A null makes the accumulator null for good, so nothing overflows from there on. If nothing
  /// fails, the wrapping total is the exact one.
  private Scalar integer(Term term, Reduction reduction, Storage type, boolean checked) {
    Sweep sweep = term.sweep();
    Scalar start = term.start();
    Scalar each = term.value();
    Value firstNull = sweep.first(ir.not(each.valid()));
    Value failed =
        term.stateFirst()
            ? ir.and(start.valid(), failsBy(sweep, each, firstNull))
            : sweep.any(each.failed());
    if (checked) {
      Value overflow = sweep.firstOverflow(start.value(), each.valid(), each.value(), type);
      failed = ir.or(failed, ir.and(start.valid(), ir.lt(overflow, firstNull)));
    }
    Value total =
        ir.apply(
            reduction.op(), start.value(), sweep.combine(reduction, each.valid(), each.value()));
    return new Scalar(
        arithmetic.wrap(total, type), ir.and(start.valid(), ir.not(ir.isFound(firstNull))), failed);
  }

  private Lowered extreme(Term term, boolean greatest) {
    Scalar best = ordering.extreme(greatest, term.sweep(), term.value(), !term.stateFirst());
    Lowered total =
        term.stateFirst()
            ? ordering.extreme(greatest, term.start(), best)
            : ordering.extreme(greatest, best, term.start());
    return choices.failingAlso(total, term.sweep().any(term.value().failed()));
  }

  private Lowered logical(Term term, boolean isAnd) {
    Scalar total =
        choices.logical(isAnd, term.start(), quantify(term.sweep(), term.value(), !isAnd));
    return term.stateFirst()
        ? total
        : choices.failingAlso(total, term.sweep().any(term.value().failed()));
  }

  /// Whether `each` fails at the index `last` or before it.
  private Value failsBy(Sweep sweep, Scalar each, Value last) {
    Value failure = sweep.first(each.failed());
    return ir.and(ir.isFound(failure), ir.le(failure, last));
  }

  private static boolean isVariable(Expr expr, int id) {
    return expr instanceof Expr.Variable variable && variable.id() == id;
  }
}
