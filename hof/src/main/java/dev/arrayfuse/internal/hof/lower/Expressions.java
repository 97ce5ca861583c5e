package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/// Lowers each expression once for each binding of its free variables.
final class Expressions {
  private record Key(int shape, List<Lowered> bound) {}

  private final Builder ir;
  private final int columns;
  private final Shapes shapes = new Shapes();
  private final Choices choices;
  private final Inputs inputs;
  private final Ordering ordering;
  private final Calls calls;
  private final HigherOrderFunctions higherOrder;
  private final Map<Key, Lowered> lowered = new HashMap<>();
  private Value kept;

  /// @param alone whether the higher-order function with that text must have a loop to itself
  Expressions(Builder ir, Arrays arrays, Projection projection, Predicate<String> alone) {
    this.ir = ir;
    columns = projection.columns().size();
    choices = new Choices(ir);
    inputs = new Inputs(ir, arrays, choices, columns + projection.parameters().size());
    ordering = new Ordering(ir, arrays, choices);
    calls = new Calls(ir, arrays, choices, inputs, ordering);
    kept = ir.bool(true);
    higherOrder = new HigherOrderFunctions(ir, arrays, choices, ordering, this, alone);
  }

  Shapes.Shape shape(Expr expr) {
    return shapes.of(expr);
  }

  Inputs inputs() {
    return inputs;
  }

  /// Makes the array columns empty, from now on, in the other rows. Scalars that the filter has
  /// computed stay shared.
  void keepOnly(Value rows) {
    kept = rows;
    lowered.values().removeIf(Elements.class::isInstance);
  }

  /// The innermost domain that a lambda depends on, apart from its own parameters.
  Domain captured(Expr.Lambda lambda, Bindings bindings) {
    Shapes.Shape shape = shapes.of(lambda.body());
    Domain level = shape.readsRow() ? ir.rows() : ir.call();
    for (int variable : shape.free()) {
      if (lambda.parameters().stream().noneMatch(parameter -> parameter.id() == variable)) {
        level = level.inner(bindings.get(variable).level());
      }
    }
    return level;
  }

  Lowered lower(Expr expr, Bindings bindings) {
    Shapes.Shape shape = shapes.of(expr);
    Key key = new Key(shape.id(), shape.free().stream().map(bindings::get).toList());
    Lowered result = lowered.get(key);
    if (result == null) {
      result = translate(expr, bindings);
      lowered.put(key, result);
    }
    return result;
  }

  Scalar scalar(Expr expr, Bindings bindings) {
    return (Scalar) lower(expr, bindings);
  }

  private Lowered translate(Expr expr, Bindings bindings) {
    return switch (expr) {
      case Expr.Column column -> inputs.column(column.index(), column.type(), kept);
      case Expr.Parameter parameter ->
          inputs.parameter(columns + parameter.index(), parameter.type());
      case Expr.Literal literal -> inputs.literal(literal.value(), literal.type());
      case Expr.Variable variable -> bindings.get(variable.id());
      case Expr.Call call -> calls.lower(call.overload(), lowerAll(call.arguments(), bindings));
      case Expr.Case choice -> {
        Lowered result = lower(choice.otherwise(), bindings);
        for (Expr.When when : choice.branches().reversed()) {
          result =
              choices.branch(
                  scalar(when.condition(), bindings), lower(when.result(), bindings), result);
        }
        yield result;
      }
      case Expr.Coalesce coalesce ->
          lowerAll(coalesce.operands(), bindings).reversed().stream()
              .reduce((rest, first) -> choices.coalesce(first, rest))
              .orElseThrow();
      case Expr.Logical(boolean isAnd, Expr left, Expr right) ->
          choices.logical(isAnd, scalar(left, bindings), scalar(right, bindings));
      case Expr.In in -> in(lower(in.value(), bindings), in.candidates(), bindings);
      case Expr.HigherOrder function -> higherOrder.lower(function, bindings);
    };
  }

  private List<Lowered> lowerAll(List<Expr> exprs, Bindings bindings) {
    return exprs.stream().map(expr -> lower(expr, bindings)).toList();
  }

  private Lowered in(Lowered value, List<Expr> candidates, Bindings bindings) {
    Value found = ir.bool(false);
    Value allValid = ir.bool(true);
    Value failed = ir.bool(false);
    for (Lowered candidate : lowerAll(candidates, bindings)) {
      failed =
          candidate.failed().isConstant(0)
              ? failed
              : ir.or(failed, ir.and(ir.not(found), candidate.failed()));
      found = ir.or(found, ir.and(candidate.valid(), ordering.compare(value, candidate).equal()));
      allValid = ir.and(allValid, candidate.valid());
    }
    return choices.strict(List.of(value), new Scalar(found, ir.or(found, allValid), failed));
  }
}
