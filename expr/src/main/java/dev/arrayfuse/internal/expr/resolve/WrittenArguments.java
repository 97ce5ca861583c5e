package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.parse.Ast;
import java.util.List;

/// The arguments of a higher-order function in the text.
///
/// @param usage how the function is written, for hints
record WrittenArguments(Binder binder, Scope scope, List<Ast> written, String usage)
    implements LambdaArguments {
  @Override
  public int count() {
    return written.size();
  }

  @Override
  public Expr value(int index) {
    Ast argument = written.get(index);
    if (argument instanceof Ast.Lambda) {
      throw Diagnostics.error(
          "INVALID_LAMBDA_FUNCTION_CALL.PARAMETER_DOES_NOT_ACCEPT_LAMBDA_FUNCTION",
          argument.span(),
          "This argument must be a value, not a lambda.",
          "write " + usage + ".");
    }
    return binder.bind(argument);
  }

  @Override
  public int parameterCount(int index) {
    return written.get(index) instanceof Ast.Lambda lambda ? lambda.parameters().size() : 0;
  }

  @Override
  public Expr body(int index, List<? extends Expr> values) {
    Ast argument = written.get(index);
    if (!(argument instanceof Ast.Lambda lambda)) {
      // Spark takes any other expression as a lambda that ignores its parameters.
      return binder.bind(argument);
    }
    if (lambda.parameters().size() != values.size()) {
      throw Diagnostics.error(
          "INVALID_LAMBDA_FUNCTION_CALL.NUM_ARGS_MISMATCH",
          lambda.span(),
          "The lambda has the wrong number of parameters: " + lambda.parameters().size() + ".",
          "write " + usage + ".");
    }
    scope.enter(lambda.parameters(), values);
    Expr body = binder.bind(lambda.body());
    scope.leave(lambda.parameters());
    return body;
  }

  @Override
  public Span span(int index) {
    return written.get(index).span();
  }
}
