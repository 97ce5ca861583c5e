package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Case;
import dev.arrayfuse.internal.expr.Expr.Coalesce;
import dev.arrayfuse.internal.expr.Expr.In;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Logical;
import dev.arrayfuse.internal.expr.Expr.When;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.Definition.Form;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Signature.Unify;
import java.util.ArrayList;
import java.util.List;

/// Rewrites functions in terms of the few expressions that control evaluation, in Spark's order.
final class Forms {
  private final Calls calls;
  private final Arguments coerce;

  Forms(Calls calls) {
    this.calls = calls;
    this.coerce = calls.arguments();
  }

  static Expr condition(Expr condition, Span span) {
    if (condition.type() != Simple.BOOLEAN) {
      throw Mismatches.input("A condition", "BOOLEAN", condition.type(), span, "x <> 0");
    }
    return condition;
  }

  Expr rewrite(String name, Form form, List<Expr> arguments, Span span) {
    Expr first = arguments.getFirst();
    return switch (form) {
      case AND, OR -> {
        List<Expr> operands =
            coerce.operands(name, Unify.ARITHMETIC, Takes.BOOLEAN, arguments, span);
        yield new Logical(form == Form.AND, operands.getFirst(), operands.getLast());
      }
      case IN -> {
        List<Expr> values = new ArrayList<>();
        for (Expr value : arguments) {
          // The names of fields do not matter here.
          values.add(
              Coercion.sameShape(value.type(), first.type())
                  ? calls.cast(value, first.type(), span)
                  : value);
        }
        values = coerce.widen("IN", values, true, span);
        Arguments.ordered("IN", values.getFirst(), span);
        yield new In(values.getFirst(), values.subList(1, values.size()));
      }
      case BETWEEN ->
          new Logical(
              true,
              calls.apply(">=", span, first, arguments.get(1)),
              calls.apply("<=", span, first, arguments.get(2)));
      case IF -> {
        Expr condition = condition(calls.castNull(first, Simple.BOOLEAN, span), span);
        yield choice(name, condition, arguments.get(1), arguments.get(2), span);
      }
      case COALESCE -> new Coalesce(coerce.widen(name, arguments, true, span));
      case NVL2 -> choice(name, isNotNull(first, span), arguments.get(1), arguments.get(2), span);
      case NULLIF -> {
        Expr equal = calls.apply("=", span, first, arguments.get(1));
        yield choice(name, equal, new Literal(null, first.type()), first, span);
      }
      case NANVL -> nanvl(name, first, arguments.get(1), span);
      case IS_NOT_NULL -> isNotNull(first, span);
      case POSITIVE ->
          first.type() instanceof DataType.Interval
              ? first
              : coerce.to(Takes.NUMBER, name, 0, first, span);
    };
  }

  /// Brings the results to their widest type.
  Expr conditional(String name, List<When> branches, Expr otherwise, Span span) {
    List<Expr> results = new ArrayList<>();
    for (When branch : branches) {
      results.add(branch.result());
    }
    results.add(otherwise);
    results = coerce.widen(name, results, true, span);
    List<When> widened = new ArrayList<>();
    for (int i = 0; i < branches.size(); i++) {
      widened.add(new When(branches.get(i).condition(), results.get(i)));
    }
    return new Case(widened, results.getLast());
  }

  private Expr choice(String name, Expr condition, Expr then, Expr otherwise, Span span) {
    return conditional(name, List.of(new When(condition, then)), otherwise, span);
  }

  private Expr isNotNull(Expr value, Span span) {
    return calls.apply("not", span, calls.apply("isnull", span, value));
  }

  private Expr nanvl(String name, Expr first, Expr second, Span span) {
    DataType nullType = Types.isFloating(first.type()) ? first.type() : Simple.DOUBLE;
    Expr value = coerce.to(Takes.FLOATING, name, 0, first, span);
    Expr substitute =
        coerce.to(Takes.FLOATING, name, 1, calls.castNull(second, nullType, span), span);
    return choice(name, calls.apply("isnan", span, value), substitute, value, span);
  }
}
