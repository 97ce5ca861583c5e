package dev.arrayfuse.internal.expr.function.number;

import static dev.arrayfuse.internal.expr.function.table.FunctionTable.method;

import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.List;

/// `floor` and `ceil`, which with a scale compute on decimals whatever they are given.
///
/// @param toWhole the function of one argument
record DirectedRounding(Scalar toWhole) implements CallRule {
  @Override
  public Expr build(CallBuilder call, List<Expr> arguments) {
    if (arguments.size() == 1) {
      return call.call(toWhole, arguments.getFirst());
    }
    Expr written = arguments.getLast();
    if (written.type() != Simple.INT
        || !(call.constant(written) instanceof Literal(Integer scale, _))) {
      throw call.error(
          "NON_FOLDABLE_ARGUMENT", "The scale of `" + call.name() + "` must be a constant INT.");
    }
    Expr value = arguments.getFirst();
    Decimal type =
        switch (value.type()) {
          case Simple.FLOAT -> new Decimal(14, 7);
          case Simple.DOUBLE -> new Decimal(30, 15);
          case Simple.VOID, Simple.STRING -> new Decimal(Decimals.MAX_PRECISION, 18);
          default -> Decimals.holding(call.to(Takes.NUMBER, 0, value).type());
        };
    return call.link(
        method(Rounding.class, toWhole.method(), 2),
        Decimals.rounded(type, scale),
        call.cast(value, type),
        new Literal(scale, Simple.INT));
  }
}
