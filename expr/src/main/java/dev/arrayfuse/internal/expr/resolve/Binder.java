package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.When;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.Definition;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.MissingFunctions;
import dev.arrayfuse.internal.expr.parse.Ast;
import java.util.ArrayList;
import java.util.List;

/// Resolves the names in a syntax tree and gives each node its type.
final class Binder {
  private final Scope scope;
  private final Calls calls;
  private final Forms forms;
  private final Lambdas lambdas;
  private int depth;
  private int deepest;

  Binder(Scope scope, Calls calls) {
    this.scope = scope;
    this.calls = calls;
    this.forms = calls.forms();
    this.lambdas = new Lambdas(this, scope, calls);
  }

  /// Binds an output and puts its alias in scope. A bare column may have any type.
  Expr bindOutput(Ast.Item item) {
    deepest = 0;
    Expr expr = item.value() instanceof Ast.Name name ? reference(name) : bind(item.value());
    if (item.alias() != null) {
      scope.addAlias(new Scope.Entry(item.alias(), expr, deepest));
    }
    return expr;
  }

  Expr bind(Ast ast) {
    reach(++depth, ast.span());
    Expr expr =
        switch (ast) {
          case Ast.Constant constant -> constant.literal();
          case Ast.Name name -> Support.checkOperand(reference(name), name.span());
          case Ast.Parameter name -> Support.checkOperand(scope.find(name), name.span());
          case Ast.Call call -> call(call);
          case Ast.Cast cast ->
              calls.writtenCast(
                  bind(cast.value()),
                  cast.type(),
                  cast.isTry() ? Mode.TRY : calls.mode(),
                  cast.span());
          case Ast.Subscript subscript -> subscript(subscript);
          case Ast.Case conditional -> conditional(conditional);
          case Ast.Lambda lambda -> throw Lambdas.misplaced(lambda);
          case Ast.Star star ->
              throw Diagnostics.error(
                  "INVALID_USAGE_OF_STAR_OR_REGEX",
                  star.span(),
                  "`*` cannot stand here.",
                  "name a column.");
        };
    Limits.checkTypeDepth(Types.dimensions(expr.type()), ast.span());
    depth--;
    return expr;
  }

  private Expr reference(Ast.Name name) {
    Scope.Entry entry = scope.find(name);
    reach(depth + entry.depth(), name.span());
    return entry.expr();
  }

  private void reach(int level, Span span) {
    Limits.checkExpressionDepth(level, span);
    deepest = Math.max(deepest, level);
  }

  private Expr call(Ast.Call call) {
    Definition function = Functions.find(call.name());
    if (function == null) {
      throw MissingFunctions.error(call.name(), call.span());
    }
    if (function instanceof Definition.OverElements higherOrder) {
      checkCount(call, call.arguments().size(), function);
      return lambdas.apply(call, higherOrder);
    }
    List<Expr> arguments = arguments(call);
    checkCount(call, arguments.size(), function);
    return calls.apply(call.name(), arguments, call.span());
  }

  private List<Expr> arguments(Ast.Call call) {
    List<Expr> arguments = new ArrayList<>();
    for (Ast argument : call.arguments()) {
      if (argument instanceof Ast.Star star) {
        for (Expr column : scope.expand(star)) {
          arguments.add(Support.checkOperand(column, star.span()));
        }
      } else {
        arguments.add(bind(argument));
      }
    }
    return arguments;
  }

  private static void checkCount(Ast.Call call, int count, Definition function) {
    int minimum = function.minimum();
    int maximum = function.maximum();
    if (count >= minimum && count <= maximum) {
      return;
    }
    int bound = count < minimum ? minimum : maximum;
    String limit = minimum == maximum ? "" : count < minimum ? "at least " : "at most ";
    throw Diagnostics.error(
        "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
        call.span(),
        "`%s` takes %s%d argument%s, not %d."
            .formatted(call.name(), limit, bound, bound == 1 ? "" : "s", count),
        "write " + function.usage() + ".");
  }

  private Expr subscript(Ast.Subscript subscript) {
    Expr base = bind(subscript.base());
    Expr index = bind(subscript.index());
    if (base.type() == Simple.VOID) {
      return new Literal(null, Simple.VOID);
    }
    if (!(base.type() instanceof Array)) {
      throw Diagnostics.error(
          "INVALID_EXTRACT_BASE_FIELD_TYPE",
          subscript.span(),
          "A value of type " + base.type().sql() + " has no elements or fields.",
          "only an array takes an index.");
    }
    if (index.type() != Simple.VOID && !Types.isInteger(index.type())) {
      throw Mismatches.input(
          "An index", "an integer", index.type(), subscript.index().span(), null);
    }
    // Spark keeps the low 32 bits of a BIGINT index, in ANSI mode too.
    Expr position = calls.cast(index, Simple.INT, Mode.LEGACY, subscript.span());
    return calls.apply("[]", Functions.SUBSCRIPT, List.of(base, position), subscript.span());
  }

  private Expr conditional(Ast.Case conditional) {
    Expr operand = conditional.operand() == null ? null : bind(conditional.operand());
    List<When> branches = new ArrayList<>();
    for (Ast.When branch : conditional.branches()) {
      Span span = branch.condition().span();
      Expr condition = bind(branch.condition());
      if (operand != null) {
        condition = calls.apply("=", span, operand, condition);
      }
      branches.add(new When(Forms.condition(condition, span), bind(branch.result())));
    }
    Ast otherwise = conditional.otherwise();
    Expr fallback = otherwise == null ? new Literal(null, Simple.VOID) : bind(otherwise);
    return forms.conditional("CASE", branches, fallback, conditional.span());
  }
}
