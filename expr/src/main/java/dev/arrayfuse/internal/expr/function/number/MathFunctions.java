package dev.arrayfuse.internal.expr.function.number;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.DOUBLE;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.INT;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.List;

/// The table's entries for rounding and maths.
public final class MathFunctions {
  private static final Signature UNARY = Returns.DOUBLE.from(DOUBLE);
  private static final Signature BINARY = Returns.DOUBLE.from(DOUBLE, DOUBLE);

  private MathFunctions() {}

  public static void addTo(FunctionTable table) {
    table
        .add(
            "width_bucket",
            "x, min, max, buckets",
            Returns.BIGINT.from(DOUBLE, DOUBLE, DOUBLE, Takes.BIGINT),
            method(Maths::widthBucket))
        .onTemporals(MathFunctions::bucketOfInterval);
    Rounding.addTo(table);
    table.add("sqrt", "x", UNARY, method(Math::sqrt).lowersTo(Intrinsic.SQRT));
    table.add("exp", "x", UNARY, method(StrictMath::exp).lowersTo(Intrinsic.EXP));
    table.add("ln", "x", UNARY, method(Maths::ln).lowersTo(Intrinsic.LN));
    table.add("pow power", "x, y", BINARY, method(StrictMath::pow).lowersTo(Intrinsic.POW));
    table.add("sin", "x", UNARY, method(Math::sin));
    table.add("cos", "x", UNARY, method(Math::cos));
    table.add("tan", "x", UNARY, method(Math::tan));
    table.add("asin", "x", UNARY, method(Math::asin));
    table.add("acos", "x", UNARY, method(Math::acos));
    table.add("atan", "x", UNARY, method(Math::atan));
    table.add("sinh", "x", UNARY, method(Math::sinh));
    table.add("cosh", "x", UNARY, method(Math::cosh));
    table.add("tanh", "x", UNARY, method(Math::tanh));
    table.add("cbrt", "x", UNARY, method(Math::cbrt));
    table.add("rint", "x", UNARY, method(Math::rint));
    table.add("cot", "x", UNARY, method(Maths::cot));
    table.add("sec", "x", UNARY, method(Maths::sec));
    table.add("csc", "x", UNARY, method(Maths::csc));
    table.add("asinh", "x", UNARY, method(Maths::asinh));
    table.add("acosh", "x", UNARY, method(Maths::acosh));
    table.add("atanh", "x", UNARY, method(Maths::atanh));
    table.add("log2", "x", UNARY, method(Maths::log2));
    table.add("log10", "x", UNARY, method(Maths::log10));
    table.add("log1p", "x", UNARY, method(Maths::log1p));
    table.add("expm1", "x", UNARY, method(StrictMath::expm1));
    table.add("degrees", "x", UNARY, method(Math::toDegrees));
    table.add("radians", "x", UNARY, method(Math::toRadians));
    table.add("atan2", "y, x", BINARY, method(Maths::atan2));
    table.add("hypot", "x, y", BINARY, method(Math::hypot));
    table.add("log", "[base,] x", BINARY.atLeast(1), MathFunctions::logarithm);
    table.add("pi", "", Returns.DOUBLE.from(), (_, _) -> new Literal(Math.PI, Simple.DOUBLE));
    table.add("e", "", Returns.DOUBLE.from(), (_, _) -> new Literal(Math.E, Simple.DOUBLE));
    table.add("factorial", "n", Returns.BIGINT.from(INT), method(Maths::factorial));
  }

  /// Without a base Spark divides by `ln(e)`, which is exactly 1.
  private static Expr logarithm(CallBuilder call, List<Expr> arguments) {
    List<Expr> values = CallRules.coerce(call, arguments, DOUBLE);
    return values.size() == 1
        ? call.call("ln", values.getFirst())
        : call.link(method(Maths::log), Simple.DOUBLE, values);
  }

  private static Expr bucketOfInterval(CallBuilder call, List<Expr> arguments) {
    Expr[] values = arguments.toArray(Expr[]::new);
    for (int i = 0; i < values.length - 1; i++) {
      if (!Types.areLikeIntervals(arguments.getFirst().type(), values[i].type())) {
        throw call.wrongInput(i, "an interval of the first one's kind", values[i]);
      }
      values[i] =
          call.retype(
              values[i],
              ((DataType.Interval) values[i].type()).isYearMonth() ? Simple.INT : Simple.BIGINT);
    }
    values[3] = call.to(Takes.BIGINT, 3, values[3]);
    return call.call(call.name(), values);
  }
}
