package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.HigherOrder.Kind;
import dev.arrayfuse.internal.expr.Expr.Lambda;
import dev.arrayfuse.internal.expr.Expr.Variable;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.function.Definition.OverElements;
import dev.arrayfuse.internal.expr.parse.Ast;
import java.util.ArrayList;
import java.util.List;

/// Binds the higher-order functions.
final class Lambdas {
  private final Binder binder;
  private final Scope scope;
  private final Calls calls;

  Lambdas(Binder binder, Scope scope, Calls calls) {
    this.binder = binder;
    this.scope = scope;
    this.calls = calls;
  }

  static SqlException misplaced(Ast.Lambda lambda) {
    return Diagnostics.error(
        "INVALID_LAMBDA_FUNCTION_CALL.NON_HIGHER_ORDER_FUNCTION",
        lambda.span(),
        "Only a higher-order function takes a lambda.",
        "write it as in transform(a, x -> x + 1).");
  }

  Expr apply(Ast.Call call, OverElements function) {
    Ast first = call.arguments().getFirst();
    Expr array = value(first, function);
    if (!(array.type() instanceof Array(DataType element))) {
      String subject = "Argument 1 of `" + call.name() + "`";
      throw Mismatches.input(subject, "an array", array.type(), first.span(), function.usage());
    }
    Kind kind = function.kind();
    if (kind == Kind.AGGREGATE) {
      return aggregate(call, function, array, element);
    }
    Ast second = call.arguments().get(1);
    boolean hasIndex =
        (kind == Kind.TRANSFORM || kind == Kind.FILTER)
            && second instanceof Ast.Lambda written
            && written.parameters().size() == 2;
    Lambda lambda =
        bind(second, function, hasIndex ? List.of(element, Simple.INT) : List.of(element));
    if (kind == Kind.TRANSFORM) {
      DataType type = new Array(lambda.body().type());
      return new HigherOrder(kind, List.of(array), List.of(lambda), type, call.span());
    }
    Expr test = calls.castNull(lambda.body(), Simple.BOOLEAN, second.span());
    if (test.type() != Simple.BOOLEAN) {
      String subject = "The lambda of `" + call.name() + "`";
      throw Mismatches.input(subject, "BOOLEAN", test.type(), second.span(), function.usage());
    }
    DataType type = kind == Kind.FILTER ? array.type() : Simple.BOOLEAN;
    List<Lambda> lambdas = List.of(new Lambda(lambda.parameters(), test));
    return new HigherOrder(kind, List.of(array), lambdas, type, call.span());
  }

  private Expr aggregate(Ast.Call call, OverElements function, Expr array, DataType element) {
    List<Ast> written = call.arguments();
    Expr start = value(written.get(1), function);
    DataType state = start.type();
    Lambda merge = bind(written.get(2), function, List.of(state, element));
    Expr next = calls.castNull(merge.body(), state, call.span());
    List<Lambda> lambdas = new ArrayList<>(List.of(new Lambda(merge.parameters(), next)));
    if (written.size() > 3) {
      lambdas.add(bind(written.get(3), function, List.of(state)));
    }
    if (!next.type().equals(state)) {
      throw wrongState(state, next.type(), written.get(1).span(), written.get(2).span());
    }
    DataType type = lambdas.getLast().body().type();
    return new HigherOrder(Kind.AGGREGATE, List.of(array, start), lambdas, type, call.span());
  }

  private static SqlException wrongState(DataType state, DataType next, Span start, Span merge) {
    String hint = "write the start value as CAST(%s AS %s).".formatted(start.text(), next.sql());
    return Diagnostics.error(
        Mismatches.UNEXPECTED_INPUT,
        merge,
        "The lambda must return the start value's type, %s, not %s."
            .formatted(state.sql(), next.sql()),
        hint);
  }

  private Expr value(Ast argument, OverElements function) {
    if (argument instanceof Ast.Lambda) {
      throw Diagnostics.error(
          "INVALID_LAMBDA_FUNCTION_CALL.PARAMETER_DOES_NOT_ACCEPT_LAMBDA_FUNCTION",
          argument.span(),
          "This argument must be a value, not a lambda.",
          "write " + function.usage() + ".");
    }
    return binder.bind(argument);
  }

  private Lambda bind(Ast argument, OverElements function, List<DataType> types) {
    List<Variable> parameters = new ArrayList<>();
    for (DataType type : types) {
      parameters.add(calls.newVariable(type));
    }
    if (!(argument instanceof Ast.Lambda lambda)) {
      // Spark takes any other expression as a lambda that ignores its parameters.
      return new Lambda(parameters, binder.bind(argument));
    }
    if (lambda.parameters().size() != types.size()) {
      throw Diagnostics.error(
          "INVALID_LAMBDA_FUNCTION_CALL.NUM_ARGS_MISMATCH",
          lambda.span(),
          "The lambda has the wrong number of parameters: " + lambda.parameters().size() + ".",
          "write " + function.usage() + ".");
    }
    scope.enter(lambda.parameters(), parameters);
    Expr body = binder.bind(lambda.body());
    scope.leave(lambda.parameters());
    return new Lambda(parameters, body);
  }
}
