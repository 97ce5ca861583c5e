package dev.arrayfuse.internal.expr.function;

import static dev.arrayfuse.internal.expr.function.Conditions.ARITHMETIC_OVERFLOW;
import static dev.arrayfuse.internal.expr.function.Conditions.DECIMAL_OUT_OF_RANGE;
import static dev.arrayfuse.internal.expr.function.Rules.function;
import static dev.arrayfuse.internal.expr.function.Table.method;
import static dev.arrayfuse.internal.expr.function.Table.scalar;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.function.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.Signature.Returns;
import dev.arrayfuse.internal.expr.function.Signature.Takes;
import java.util.List;

/// Trigonometry, logarithms and the rest of the maths that has no lowering. Each uses the method of
/// `Math` or of `StrictMath` that Spark does, since their last bits differ.
final class MathFunctions {
  private static final double LN_2 = StrictMath.log(2);
  private static final int MAX_FACTORIAL = 20;

  private MathFunctions() {}

  static void addTo(Table table) {
    for (String name : "sin cos tan asin acos atan sinh cosh tanh cbrt rint".split(" ", -1)) {
      table.add(name, unary(name, Math.class, name));
    }
    for (String name : "cot sec csc asinh acosh atanh log2 log10 log1p".split(" ", -1)) {
      table.add(name, unary(name, MathFunctions.class, name));
    }
    table.add("expm1", unary("expm1", StrictMath.class, "expm1"));
    table.add("degrees", unary("degrees", Math.class, "toDegrees"));
    table.add("radians", unary("radians", Math.class, "toRadians"));
    table.add("atan2", binary("atan2(y, x)", MathFunctions.class, "atan2"));
    table.add("hypot", binary("hypot(x, y)", Math.class, "hypot"));
    table.add("log", "log([base,] x)", 1, 2, MathFunctions::logarithm);
    table.add("pi", "pi()", 0, 0, (_, _) -> new Literal(Math.PI, Simple.DOUBLE));
    table.add("e", "e()", 0, 0, (_, _) -> new Literal(Math.E, Simple.DOUBLE));
    table.add(
        "factorial",
        function("factorial(n)", MathFunctions.class, "factorial", Returns.BIGINT, Takes.INT));
    Signature round = Signature.of(Returns.ROUNDED, Takes.NUMBER, Takes.SCALE).atLeast(1);
    table.add(
        "bround",
        scalar("bround(x[, scale])", round, Maths.class, "bround")
            .failsWith(ARITHMETIC_OVERFLOW, DECIMAL_OUT_OF_RANGE));
  }

  static double cot(double value) {
    return 1 / Math.tan(value);
  }

  static double sec(double value) {
    return 1 / Math.cos(value);
  }

  static double csc(double value) {
    return 1 / Math.sin(value);
  }

  /// Adding zero makes the two zeros one.
  static double atan2(double y, double x) {
    return Math.atan2(y + 0.0, x + 0.0);
  }

  static double asinh(double value) {
    double size = Math.abs(value);
    double result;
    if (size < 0x1p-28) {
      result = size;
    } else if (size > 0x1p28) {
      result = StrictMath.log(size) + LN_2;
    } else if (size > 2) {
      result = StrictMath.log(2 * size + 1 / (Math.sqrt(size * size + 1) + size));
    } else {
      result = StrictMath.log1p(size + size * size / (1 + Math.sqrt(1 + size * size)));
    }
    return Math.copySign(result, value);
  }

  static double acosh(double value) {
    if (value < 1) {
      return Double.NaN;
    }
    if (value >= 0x1p28) {
      return StrictMath.log(value) + LN_2;
    }
    if (value > 2) {
      return StrictMath.log(2 * value - 1 / (value + Math.sqrt(value * value - 1)));
    }
    double excess = value - 1;
    return StrictMath.log1p(excess + Math.sqrt(2 * excess + excess * excess));
  }

  static double atanh(double value) {
    return 0.5 * (StrictMath.log1p(value) - StrictMath.log1p(-value));
  }

  static double log(double base, double value, Outcome outcome) {
    return Maths.ln(value, outcome) / Maths.ln(base, outcome);
  }

  static double log2(double value, Outcome outcome) {
    return Maths.ln(value, outcome) / LN_2;
  }

  static double log10(double value, Outcome outcome) {
    if (value <= 0) {
      outcome.setNull();
    }
    return StrictMath.log10(value);
  }

  static double log1p(double value, Outcome outcome) {
    if (value <= -1) {
      outcome.setNull();
    }
    return StrictMath.log1p(value);
  }

  static long factorial(int value, Outcome outcome) {
    if (value < 0 || value > MAX_FACTORIAL) {
      outcome.setNull();
      return 0;
    }
    long product = 1;
    for (int factor = 2; factor <= value; factor++) {
      product *= factor;
    }
    return product;
  }

  /// Without a base Spark divides by `ln(e)`, which is exactly 1.
  private static Expr logarithm(Builder call, List<Expr> arguments) {
    List<Expr> values = Rules.coerce(call, arguments, Takes.DOUBLE);
    return values.size() == 1
        ? call.call("ln", values.getFirst())
        : call.link(method(MathFunctions.class, "log", 2), Simple.DOUBLE, values);
  }

  private static Scalar unary(String name, Class<?> owner, String method) {
    return function(name.concat("(x)"), owner, method, Returns.DOUBLE, Takes.DOUBLE);
  }

  private static Scalar binary(String usage, Class<?> owner, String method) {
    return function(usage, owner, method, Returns.DOUBLE, Takes.DOUBLE, Takes.DOUBLE);
  }
}
