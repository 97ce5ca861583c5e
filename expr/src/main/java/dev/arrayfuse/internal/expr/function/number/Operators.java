package dev.arrayfuse.internal.expr.function.number;

import static dev.arrayfuse.internal.expr.NullRule.DIVISOR_FIRST;
import static dev.arrayfuse.internal.expr.function.table.FunctionTable.scalar;
import static dev.arrayfuse.internal.expr.function.table.Signature.operator;

import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.function.table.Definition.Form;
import dev.arrayfuse.internal.expr.function.table.Definition.Rewritten;
import dev.arrayfuse.internal.expr.function.table.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Signature.Unify;
import java.util.Objects;

/// The table's entries for arithmetic and for bits.
public final class Operators {
  private Operators() {}

  public static void addTo(FunctionTable table) {
    arithmetic(table);
    bits(table);
  }

  private static void arithmetic(FunctionTable table) {
    Signature sum = operator(Unify.ARITHMETIC, Takes.NUMBER, Returns.SUM);
    Signature product = operator(Unify.ARITHMETIC, Takes.NUMBER, Returns.PRODUCT);
    Signature quotient = operator(Unify.DIVISION, Takes.DOUBLE_OR_DECIMAL, Returns.QUOTIENT);
    Signature integral = operator(Unify.INTEGRAL_DIVISION, Takes.BIGINT_OR_DECIMAL, Returns.BIGINT);
    Signature remainder = operator(Unify.ARITHMETIC, Takes.NUMBER, Returns.REMAINDER);
    Signature unary = Signature.of(Returns.FIRST, Takes.NUMBER);
    Class<?> owner = Arithmetic.class;

    table.add("+", scalar("x + y", sum, owner, "add").lowersTo(Intrinsic.ADD));
    table.add("-", scalar("x - y", sum, owner, "subtract").lowersTo(Intrinsic.SUBTRACT));
    table.add("*", scalar("x * y", product, owner, "multiply").lowersTo(Intrinsic.MULTIPLY));
    table.add(
        "/",
        scalar("x / y", quotient, owner, "divide").nulls(DIVISOR_FIRST).lowersTo(Intrinsic.DIVIDE));
    table.add(
        "div",
        scalar("x DIV y", integral, owner, "integralDivide")
            .nulls(DIVISOR_FIRST)
            .lowersTo(Intrinsic.INTEGRAL_DIVIDE));
    table.add(
        "% mod",
        scalar("mod(x, y)", remainder, owner, "remainder")
            .nulls(DIVISOR_FIRST)
            .lowersTo(Intrinsic.REMAINDER));
    table.add(
        "pmod",
        scalar("pmod(x, y)", remainder, owner, "pmod")
            .nulls(DIVISOR_FIRST)
            .lowersTo(Intrinsic.PMOD));
    table.add("negative", scalar("negative(x)", unary, owner, "negate").lowersTo(Intrinsic.NEGATE));
    table.add("positive", new Rewritten("positive(x)", 1, 1, Form.POSITIVE));
    table.add("abs", scalar("abs(x)", unary, owner, "abs").lowersTo(Intrinsic.ABS));
    addTry(table, "try_add", "+");
    addTry(table, "try_subtract", "-");
    addTry(table, "try_multiply", "*");
    addTry(table, "try_divide", "/");
    addTry(table, "try_mod", "%");
  }

  private static void addTry(FunctionTable table, String name, String operator) {
    Scalar plain = (Scalar) Objects.requireNonNull(table.byName.get(operator));
    table.add(name, plain.writtenAs(name.concat("(x, y)")).always(Mode.TRY));
  }

  private static void bits(FunctionTable table) {
    Signature binary = operator(Unify.ARITHMETIC, Takes.INTEGER, Returns.FIRST);
    Signature unary = Signature.of(Returns.FIRST, Takes.INTEGER);
    Signature count = Signature.of(Returns.INT, Takes.INTEGER_OR_BOOLEAN);
    Signature shift = Signature.of(Returns.FIRST, Takes.INT_OR_BIGINT, Takes.INT);
    Class<?> owner = Bitwise.class;

    table.add("&", scalar("x & y", binary, owner, "and").lowersTo(Intrinsic.BIT_AND));
    table.add("|", scalar("x | y", binary, owner, "or").lowersTo(Intrinsic.BIT_OR));
    table.add("^", scalar("x ^ y", binary, owner, "xor").lowersTo(Intrinsic.BIT_XOR));
    table.add("~", scalar("~x", unary, owner, "not").lowersTo(Intrinsic.BIT_NOT));
    table.add(
        "bit_count", scalar("bit_count(x)", count, owner, "count").lowersTo(Intrinsic.BIT_COUNT));
    table.add(
        "<< shiftleft",
        scalar("shiftleft(x, bits)", shift, owner, "left").lowersTo(Intrinsic.SHIFT_LEFT));
    table.add(
        ">> shiftright",
        scalar("shiftright(x, bits)", shift, owner, "right").lowersTo(Intrinsic.SHIFT_RIGHT));
    table.add(
        ">>> shiftrightunsigned",
        scalar("shiftrightunsigned(x, bits)", shift, owner, "rightUnsigned")
            .lowersTo(Intrinsic.SHIFT_RIGHT_UNSIGNED));
  }
}
