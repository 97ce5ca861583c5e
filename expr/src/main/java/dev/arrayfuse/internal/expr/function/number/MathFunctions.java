package dev.arrayfuse.internal.expr.function.number;

import static dev.arrayfuse.internal.expr.function.table.FunctionTable.function;
import static dev.arrayfuse.internal.expr.function.table.FunctionTable.method;
import static dev.arrayfuse.internal.expr.function.table.FunctionTable.scalar;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.List;

/// The table's entries for rounding and maths.
public final class MathFunctions {
  private MathFunctions() {}

  public static void addTo(FunctionTable table) {
    rounding(table);
    lowered(table);
    others(table);
  }

  private static void rounding(FunctionTable table) {
    Class<?> owner = Rounding.class;
    Signature whole = Signature.of(Returns.WHOLE, Takes.NUMBER);
    Signature round = Signature.of(Returns.ROUNDED, Takes.NUMBER, Takes.SCALE).atLeast(1);
    Scalar floor = scalar("floor(x)", whole, owner, "floor").lowersTo(Intrinsic.FLOOR);
    table.add("floor", "floor(x[, scale])", 1, 2, new DirectedRounding(floor));
    Scalar ceil = scalar("ceil(x)", whole, owner, "ceil").lowersTo(Intrinsic.CEIL);
    table.add("ceil ceiling", "ceil(x[, scale])", 1, 2, new DirectedRounding(ceil));
    table.add(
        "round", scalar("round(x[, scale])", round, owner, "round").lowersTo(Intrinsic.ROUND));
    table.add("bround", scalar("bround(x[, scale])", round, owner, "bround"));
  }

  private static void lowered(FunctionTable table) {
    table.add("sqrt", unary("sqrt", Math.class, "sqrt").lowersTo(Intrinsic.SQRT));
    table.add("exp", unary("exp", StrictMath.class, "exp").lowersTo(Intrinsic.EXP));
    table.add("ln", unary("ln", Maths.class, "ln").lowersTo(Intrinsic.LN));
    table.add("pow power", binary("pow(x, y)", StrictMath.class, "pow").lowersTo(Intrinsic.POW));
    table.add("signum sign", unary("signum", Math.class, "signum").lowersTo(Intrinsic.SIGNUM));
  }

  private static void others(FunctionTable table) {
    for (String name : "sin cos tan asin acos atan sinh cosh tanh cbrt rint".split(" ", -1)) {
      table.add(name, unary(name, Math.class, name));
    }
    for (String name : "cot sec csc asinh acosh atanh log2 log10 log1p".split(" ", -1)) {
      table.add(name, unary(name, Maths.class, name));
    }
    table.add("expm1", unary("expm1", StrictMath.class, "expm1"));
    table.add("degrees", unary("degrees", Math.class, "toDegrees"));
    table.add("radians", unary("radians", Math.class, "toRadians"));
    table.add("atan2", binary("atan2(y, x)", Maths.class, "atan2"));
    table.add("hypot", binary("hypot(x, y)", Math.class, "hypot"));
    table.add("log", "log([base,] x)", 1, 2, MathFunctions::logarithm);
    table.add("pi", "pi()", 0, 0, (_, _) -> new Literal(Math.PI, Simple.DOUBLE));
    table.add("e", "e()", 0, 0, (_, _) -> new Literal(Math.E, Simple.DOUBLE));
    table.add(
        "factorial", function("factorial(n)", Maths.class, "factorial", Returns.BIGINT, Takes.INT));
  }

  /// Without a base Spark divides by `ln(e)`, which is exactly 1.
  private static Expr logarithm(CallBuilder call, List<Expr> arguments) {
    List<Expr> values = CallRules.coerce(call, arguments, Takes.DOUBLE);
    return values.size() == 1
        ? call.call("ln", values.getFirst())
        : call.link(method(Maths.class, "log", 2), Simple.DOUBLE, values);
  }

  private static Scalar unary(String name, Class<?> owner, String method) {
    return function(name.concat("(x)"), owner, method, Returns.DOUBLE, Takes.DOUBLE);
  }

  private static Scalar binary(String usage, Class<?> owner, String method) {
    return function(usage, owner, method, Returns.DOUBLE, Takes.DOUBLE, Takes.DOUBLE);
  }
}
