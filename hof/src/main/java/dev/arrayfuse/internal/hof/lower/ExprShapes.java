package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Overload;
import dev.arrayfuse.internal.hof.lower.value.IrTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Tells which expressions are equal but for the names of their variables.
final class ExprShapes {
  /// What is known of an expression before its variables are bound.
  ///
  /// @param id equal for two expressions that compute the same function of their free variables
  /// @param free the ids of those variables, in the order of their first use
  /// @param readsRow whether it reads a column
  /// @param readsArray whether an array appears in it
  /// @param isGuarded whether it holds a call that must run only where Spark would evaluate it
  record Shape(
      int id, List<Integer> free, boolean readsRow, boolean readsArray, boolean isGuarded) {}

  private final Map<List<Object>, Integer> ids = new HashMap<>();
  private final IdentityHashMap<Expr, Shape> shapes = new IdentityHashMap<>();

  Shape of(Expr expr) {
    Shape shape = shapes.get(expr);
    if (shape == null) {
      shape = describe(expr);
      shapes.put(expr, shape);
    }
    return shape;
  }

  private Shape describe(Expr expr) {
    Description description = new Description(expr);
    switch (expr) {
      case Expr.Column _, Expr.RowNumber _ -> {
        description.key.add(expr);
        description.readsRow = true;
      }
      case Expr.Parameter _, Expr.Literal _ -> description.key.add(expr);
      case Expr.Variable variable -> description.free.add(variable.id());
      case Expr.Call(Overload overload, List<Expr> arguments, _) -> {
        // A method may be bound to a time zone, which can differ within one projection.
        Intrinsic intrinsic = overload.intrinsic();
        boolean runsMethod =
            intrinsic == null || intrinsic == Intrinsic.CAST || intrinsic == Intrinsic.GUARDED;
        description.key.add(
            List.of(
                overload.name(),
                overload.mode(),
                runsMethod ? overload : Objects.requireNonNull(intrinsic)));
        description.isGuarded = Calls.isGuarded(overload);
        description.add(arguments);
      }
      case Expr.Case(List<Expr.When> branches, Expr otherwise, _) -> {
        branches.forEach(when -> description.add(List.of(when.condition(), when.result())));
        description.add(List.of(otherwise));
      }
      case Expr.Coalesce(List<Expr> operands, _) -> description.add(operands);
      case Expr.Logical(boolean isAnd, Expr left, Expr right) -> {
        description.key.add(isAnd);
        description.add(List.of(left, right));
      }
      case Expr.In(Expr value, List<Expr> candidates) -> {
        description.add(List.of(value));
        description.add(candidates);
      }
      case Expr.HigherOrder function -> {
        description.key.add(function.kind());
        description.add(function.arguments());
        for (Expr.Lambda lambda : function.lambdas()) {
          description.add(
              lambda.body(), lambda.parameters().stream().map(Expr.Variable::id).toList());
        }
      }
    }
    int id = ids.computeIfAbsent(description.key, _ -> ids.size());
    return new Shape(
        id, description.free, description.readsRow, description.readsArray, description.isGuarded);
  }

  private final class Description {
    final List<Object> key = new ArrayList<>();
    final List<Integer> free = new ArrayList<>();
    boolean readsRow;
    boolean readsArray;
    boolean isGuarded;

    Description(Expr expr) {
      key.add(expr.getClass());
      key.add(expr.type());
      readsArray = IrTypes.element(expr.type()) != null;
    }

    void add(List<Expr> children) {
      children.forEach(child -> add(child, List.of()));
    }

    /// A child's variable is named by its place among the parent's free ones or, negated, among
    /// those bound here.
    void add(Expr child, List<Integer> bound) {
      Shape shape = of(child);
      key.add(shape.id());
      for (Integer variable : shape.free()) {
        if (!bound.contains(variable) && !free.contains(variable)) {
          free.add(variable);
        }
        key.add(bound.contains(variable) ? ~bound.indexOf(variable) : free.indexOf(variable));
      }
      readsRow |= shape.readsRow();
      readsArray |= shape.readsArray();
      isGuarded |= shape.isGuarded();
    }
  }
}
