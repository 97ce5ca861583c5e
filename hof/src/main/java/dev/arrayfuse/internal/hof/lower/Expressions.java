package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.hof.hash.LookupTable;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.collection.DeviceTexts;
import dev.arrayfuse.internal.hof.lower.collection.HashTables;
import dev.arrayfuse.internal.hof.lower.collection.Searches;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.Choices;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Lowers each expression once for each binding of its free variables.
final class Expressions {
  /// SIMD compares a value with this many literals about as fast as it probes a table of them.
  private static final int MOST_COMPARED = 16;

  private record Key(int shape, List<Lowered> bound, Value guard) {}

  private final Toolkit kit;
  private final Builder ir;
  private final Choices choices;
  private final int columns;
  private final ExprShapes shapes = new ExprShapes();
  private final Calls calls;
  private final DeviceTexts deviceTexts;
  private final HigherOrderFunctions higherOrder;
  private final Map<Key, Lowered> lowered = new HashMap<>();
  private final Budget budget = new Budget();

  /// The guard under which each guarded expression was first lowered, by its key with none.
  private final Map<Key, Value> firstGuards = new HashMap<>();

  private Value kept;

  /// @param columns how many columns come before the parameters
  /// @param alone whether the higher-order function with that text must have a loop to itself
  Expressions(Toolkit kit, int columns, Predicate<String> alone, DeviceTexts deviceTexts) {
    this.kit = kit;
    this.columns = columns;
    ir = kit.ir();
    choices = kit.choices();
    calls = new Calls(kit, deviceTexts);
    this.deviceTexts = deviceTexts;
    kept = ir.bool(true);
    higherOrder = new HigherOrderFunctions(kit, this, alone);
  }

  ExprShapes.Shape shape(Expr expr) {
    return shapes.of(expr);
  }

  /// Makes the array columns empty, from now on, in the other rows. Scalars that the filter has
  /// computed stay shared.
  void keepOnly(Value rows) {
    kept = rows;
    lowered.values().removeIf(value -> !(value instanceof Scalar));
  }

  /// The innermost domain that a lambda depends on, apart from its own parameters.
  Domain captured(Expr.Lambda lambda, Bindings bindings) {
    ExprShapes.Shape shape = shapes.of(lambda.body());
    Domain level = shape.readsRow() ? ir.rows() : ir.call();
    for (int variable : shape.free()) {
      if (lambda.parameters().stream().noneMatch(parameter -> parameter.id() == variable)) {
        level = level.inner(bindings.get(variable).level());
      }
    }
    return shape.isGuarded() ? level.inner(bindings.guard().domain()) : level;
  }

  /// The context for `expr` where it is evaluated only if `condition` is true.
  Bindings onlyIf(Expr expr, Bindings bindings, Supplier<Value> condition) {
    return shapes.of(expr).isGuarded()
        ? new Bindings(bindings.values(), ir.and(bindings.guard(), condition.get()))
        : bindings;
  }

  /// Lowers an output or the filter.
  Lowered lower(Expr expr) {
    return lower(expr, new Bindings(Map.of(), kept));
  }

  Lowered lower(Expr expr, Bindings bindings) {
    ExprShapes.Shape shape = shapes.of(expr);
    Key key = new Key(shape.id(), shape.free().stream().map(bindings::get).toList(), ir.bool(true));
    key = shape.isGuarded() ? guarded(key, bindings.guard()) : key;
    budget.earn(expr);
    Lowered result = lowered.get(key);
    if (result == null) {
      budget.spend();
      result = translate(expr, bindings);
      lowered.put(key, result);
    }
    return result;
  }

  /// What was computed under a wider guard serves here too. Else an alias or an operand that is
  /// used twice would be lowered once for each path to it.
  private Key guarded(Key plain, Value guard) {
    Value first = firstGuards.computeIfAbsent(plain, _ -> guard);
    Key earlier = new Key(plain.shape(), plain.bound(), first);
    boolean serves =
        lowered.containsKey(earlier) && (first.equals(kept) || Guards.narrows(guard, first));
    return serves ? earlier : new Key(plain.shape(), plain.bound(), guard);
  }

  Scalar scalar(Expr expr, Bindings bindings) {
    return (Scalar) lower(expr, bindings);
  }

  private Lowered translate(Expr expr, Bindings bindings) {
    return switch (expr) {
      case Expr.Column column -> kit.inputs().column(column.index(), column.type(), kept);
      case Expr.Parameter parameter ->
          kit.constants()
              .remember(
                  kit.inputs().parameter(columns + parameter.index(), parameter.type()), parameter);
      case Expr.Literal literal -> kit.literals().of(literal.value(), literal.type());
      case Expr.Variable variable -> bindings.get(variable.id());
      case Expr.RowNumber _ -> Scalar.of(ir, kit.inputs().rowNumber());
      case Expr.Call call -> call(call, bindings);
      case Expr.Case choice -> choose(choice, bindings);
      case Expr.Coalesce coalesce ->
          inTurn(coalesce, coalesce.operands(), bindings, last -> ir.not(last.valid()))
              .reversed()
              .stream()
              .reduce((rest, first) -> choices.coalesce(first, rest))
              .orElseThrow();
      case Expr.Logical(boolean isAnd, Expr left, Expr right) -> {
        List<Lowered> sides =
            inTurn(
                expr,
                List.of(left, right),
                bindings,
                last -> ir.not(choices.is((Scalar) last, !isAnd)));
        yield choices.logical(isAnd, (Scalar) sides.getFirst(), (Scalar) sides.getLast());
      }
      case Expr.In in -> {
        Lowered value = lower(in.value(), bindings);
        Lowered peeled =
            in.candidates().stream().allMatch(Expr.Literal.class::isInstance)
                ? new Peeling(kit).lower(in, List.of(value))
                : null;
        yield peeled != null
            ? choices.strict(List.of(value), peeled)
            : in(value, in.candidates(), bindings);
      }
      case Expr.HigherOrder function -> higherOrder.lower(function, bindings);
    };
  }

  private Lowered call(Expr.Call call, Bindings bindings) {
    if (call.arguments().size() == 2
        && call.arguments().getFirst() instanceof Expr.Literal(LookupTable table, _)) {
      Expr key = call.arguments().getLast();
      boolean all = call.overload().intrinsic() == Intrinsic.LOOKUP_ALL;
      return new HashTables(kit).lookup(table, lower(key, bindings), key.type(), all, deviceTexts);
    }
    boolean backwards = call.overload().nullRule() == NullRule.DIVISOR_FIRST;
    List<Lowered> arguments =
        inTurn(
            call,
            backwards ? call.arguments().reversed() : call.arguments(),
            bindings,
            last -> calls.goesOn(call.overload(), last));
    boolean mayPeel =
        call.overload().nullRule() == NullRule.PROPAGATE && !Calls.isGuarded(call.overload());
    Lowered peeled = mayPeel ? new Peeling(kit).lower(call, arguments) : null;
    return peeled != null
        ? choices.strict(arguments, peeled)
        : calls.lower(
            call.overload(), backwards ? arguments.reversed() : arguments, bindings.guard());
  }

  /// The context for `expr` where it is evaluated only if `earlier` has not failed, and
  /// `condition`, which is garbage if it has, is true.
  Bindings after(Lowered earlier, Expr expr, Bindings bindings, Supplier<Value> condition) {
    return onlyIf(expr, bindings, () -> ir.and(ir.not(earlier.failed()), condition.get()));
  }

  /// Lowers the operands of `parent`, each of which is evaluated only if the one before says to go
  /// on.
  private List<Lowered> inTurn(
      Expr parent, List<Expr> operands, Bindings bindings, Function<Lowered, Value> goesOn) {
    List<Lowered> values = new ArrayList<>();
    Bindings context = bindings;
    for (Expr operand : operands) {
      Lowered value = lower(operand, context);
      values.add(value);
      context = after(value, parent, context, () -> goesOn.apply(value));
    }
    return values;
  }

  private Lowered choose(Expr.Case choice, Bindings bindings) {
    List<Scalar> conditions = new ArrayList<>();
    List<Lowered> results = new ArrayList<>();
    Bindings context = bindings;
    for (Expr.When when : choice.branches()) {
      Scalar condition = scalar(when.condition(), context);
      conditions.add(condition);
      results.add(
          lower(
              when.result(), after(condition, choice, context, () -> choices.is(condition, true))));
      context = after(condition, choice, context, () -> ir.not(choices.is(condition, true)));
    }
    Lowered result = lower(choice.otherwise(), context);
    for (int i = conditions.size() - 1; i >= 0; i--) {
      result = choices.branch(conditions.get(i), results.get(i), result);
    }
    return result;
  }

  private Lowered in(Lowered value, List<Expr> candidates, Bindings bindings) {
    Value found = ir.bool(false);
    Value allValid = ir.bool(true);
    Value failed = ir.bool(false);
    for (Expr expr : withLiteralsJoined(candidates)) {
      if (!expr.type().equals(candidates.getFirst().type())) {
        Scalar any =
            new Searches(kit)
                .contains(((Elements) lower(expr, bindings)).contents(), expr.type(), value);
        found = ir.or(found, any.value());
        allValid = ir.and(allValid, any.valid());
        continue;
      }
      Value stopped = ir.or(found, failed);
      Lowered candidate =
          lower(expr, after(value, expr, bindings, () -> ir.and(value.valid(), ir.not(stopped))));
      failed =
          candidate.failed().isConstant(0)
              ? failed
              : ir.or(failed, ir.and(ir.not(found), candidate.failed()));
      found =
          ir.or(found, ir.and(candidate.valid(), kit.ordering().compare(value, candidate).equal()));
      allValid = ir.and(allValid, candidate.valid());
    }
    return choices.strict(List.of(value), new Scalar(found, ir.or(found, allValid), failed));
  }

  /// The candidates, with one array in place of each long run of literals.
  private static List<Expr> withLiteralsJoined(List<Expr> candidates) {
    List<Expr> joined = new ArrayList<>();
    for (int start = 0; start < candidates.size(); ) {
      List<@Nullable Object> run = new ArrayList<>();
      while (start + run.size() < candidates.size()
          && candidates.get(start + run.size()) instanceof Expr.Literal literal) {
        run.add(literal.value());
      }
      int end = start + Math.max(1, run.size());
      if (run.size() > MOST_COMPARED) {
        joined.add(new Expr.Literal(run, new DataType.Array(candidates.get(start).type())));
      } else {
        joined.addAll(candidates.subList(start, end));
      }
      start = end;
    }
    return joined;
  }
}
