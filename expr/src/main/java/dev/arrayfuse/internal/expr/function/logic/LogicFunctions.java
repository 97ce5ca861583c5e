package dev.arrayfuse.internal.expr.function.logic;

import static dev.arrayfuse.internal.expr.NullRule.ACCEPT;
import static dev.arrayfuse.internal.expr.function.table.FunctionTable.scalar;
import static dev.arrayfuse.internal.expr.function.table.Signature.UNBOUNDED;
import static dev.arrayfuse.internal.expr.function.table.Signature.operator;
import static dev.arrayfuse.internal.expr.function.table.Signature.variadic;

import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.function.collection.Lists;
import dev.arrayfuse.internal.expr.function.order.Comparisons;
import dev.arrayfuse.internal.expr.function.table.Definition.Form;
import dev.arrayfuse.internal.expr.function.table.Definition.Rewritten;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Signature.Unify;

/// The table's entries for comparisons, logic and conditionals.
public final class LogicFunctions {
  private LogicFunctions() {}

  public static void addTo(FunctionTable table) {
    comparisons(table);
    conditionals(table);
  }

  private static void comparisons(FunctionTable table) {
    Signature equality = operator(Unify.EQUALITY, Takes.ANY, Returns.BOOLEAN);
    Signature order = operator(Unify.COMPARISON, Takes.ANY, Returns.BOOLEAN);
    Signature extreme = variadic(2, Unify.WIDEST_WITHOUT_STRINGS, Returns.FIRST);
    Class<?> owner = Comparisons.class;

    table.add("= ==", scalar("x = y", equality, owner, "equal").lowersTo(Intrinsic.EQUAL));
    table.add(
        "<=>",
        scalar("x <=> y", equality, owner, "equal")
            .nulls(ACCEPT)
            .lowersTo(Intrinsic.NULL_SAFE_EQUAL));
    table.add("<", scalar("x < y", order, owner, "less").lowersTo(Intrinsic.LESS));
    table.add(
        "<=", scalar("x <= y", order, owner, "lessOrEqual").lowersTo(Intrinsic.LESS_OR_EQUAL));
    table.add(">", scalar("x > y", order, owner, "greater").lowersTo(Intrinsic.GREATER));
    table.add(
        ">=",
        scalar("x >= y", order, owner, "greaterOrEqual").lowersTo(Intrinsic.GREATER_OR_EQUAL));
    table.add(
        "greatest",
        scalar("greatest(x, y, ...)", extreme, Lists.class, "greatest")
            .nulls(ACCEPT)
            .lowersTo(Intrinsic.GREATEST));
    table.add(
        "least",
        scalar("least(x, y, ...)", extreme, Lists.class, "least")
            .nulls(ACCEPT)
            .lowersTo(Intrinsic.LEAST));
    table.add("in", new Rewritten("x IN (y, ...)", 2, UNBOUNDED, Form.IN));
    table.add("between", new Rewritten("x BETWEEN low AND high", 3, 3, Form.BETWEEN));
  }

  private static void conditionals(FunctionTable table) {
    Signature logical = Signature.of(Returns.BOOLEAN, Takes.BOOLEAN);
    Signature any = Signature.of(Returns.BOOLEAN, Takes.ANY);
    Signature floating = Signature.of(Returns.BOOLEAN, Takes.FLOATING);
    Class<?> owner = Comparisons.class;

    table.add("and", new Rewritten("p AND q", 2, 2, Form.AND));
    table.add("or", new Rewritten("p OR q", 2, 2, Form.OR));
    table.add("not !", scalar("NOT p", logical, owner, "not").lowersTo(Intrinsic.NOT));
    table.add(
        "isnull",
        scalar("isnull(x)", any, owner, "isNull").nulls(ACCEPT).lowersTo(Intrinsic.IS_NULL));
    table.add("isnotnull", new Rewritten("isnotnull(x)", 1, 1, Form.IS_NOT_NULL));
    table.add(
        "isnan",
        scalar("isnan(x)", floating, owner, "isNaN").nulls(ACCEPT).lowersTo(Intrinsic.IS_NAN));
    table.add("if", new Rewritten("if(condition, then, else)", 3, 3, Form.IF));
    table.add("coalesce", new Rewritten("coalesce(x, ...)", 1, UNBOUNDED, Form.COALESCE));
    table.add("nvl ifnull", new Rewritten("nvl(x, ifNull)", 2, 2, Form.COALESCE));
    table.add("nvl2", new Rewritten("nvl2(x, ifNotNull, ifNull)", 3, 3, Form.NVL2));
    table.add("nullif", new Rewritten("nullif(x, y)", 2, 2, Form.NULLIF));
    table.add("nanvl", new Rewritten("nanvl(x, ifNaN)", 2, 2, Form.NANVL));
  }
}
