package dev.arrayfuse.internal.expr.function.logic;

import static dev.arrayfuse.internal.expr.NullRule.ACCEPT;
import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.ANY;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.BOOLEAN;

import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.function.collection.Lists;
import dev.arrayfuse.internal.expr.function.order.Comparisons;
import dev.arrayfuse.internal.expr.function.table.Definition.Form;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Signature.Unify;

/// The table's entries for comparisons, logic and conditionals.
public final class LogicFunctions {
  private static final Signature ONE = Returns.OTHER.from(ANY);
  private static final Signature TWO = Returns.OTHER.from(ANY, ANY);
  private static final Signature THREE = Returns.OTHER.from(ANY, ANY, ANY);

  private LogicFunctions() {}

  public static void addTo(FunctionTable table) {
    comparisons(table);
    conditionals(table);
  }

  private static void comparisons(FunctionTable table) {
    Signature equality = Returns.BOOLEAN.from(ANY, ANY).unified(Unify.EQUALITY);
    Implementation equal = method(Comparisons::equal);
    table.addWritten("= ==", "x = y", equality, equal.lowersTo(Intrinsic.EQUAL));
    table.addWritten(
        "<=>", "x <=> y", equality, equal.nulls(ACCEPT).lowersTo(Intrinsic.NULL_SAFE_EQUAL));
    Signature order = equality.unified(Unify.COMPARISON);
    table.addWritten("<", "x < y", order, method(Comparisons::less).lowersTo(Intrinsic.LESS));
    table.addWritten(">", "x > y", order, method(Comparisons::greater).lowersTo(Intrinsic.GREATER));
    table.addWritten(
        "<=", "x <= y", order, method(Comparisons::lessOrEqual).lowersTo(Intrinsic.LESS_OR_EQUAL));
    table.addWritten(
        ">=",
        "x >= y",
        order,
        method(Comparisons::greaterOrEqual).lowersTo(Intrinsic.GREATER_OR_EQUAL));
    Signature extreme = Returns.FIRST.from(ANY, ANY).orMore().unified(Unify.WIDEST_WITHOUT_STRINGS);
    Implementation greatest = method(Lists::greatest).nulls(ACCEPT).lowersTo(Intrinsic.GREATEST);
    Implementation least = method(Lists::least).nulls(ACCEPT).lowersTo(Intrinsic.LEAST);
    table.add("greatest", "x, y, ...", extreme, greatest);
    table.add("least", "x, y, ...", extreme, least);
    table.addWritten("in", "x IN (y, ...)", TWO.orMore(), Form.IN).inSpark("InSet");
    table.addWritten("between", "x BETWEEN low AND high", THREE, Form.BETWEEN);
  }

  private static void conditionals(FunctionTable table) {
    table.addWritten("and", "p AND q", Returns.BOOLEAN.from(BOOLEAN, BOOLEAN), Form.AND);
    table.addWritten("or", "p OR q", Returns.BOOLEAN.from(BOOLEAN, BOOLEAN), Form.OR);
    Implementation not = method(Comparisons::not).lowersTo(Intrinsic.NOT);
    table.addWritten("not !", "NOT p", Returns.BOOLEAN.from(BOOLEAN), not);
    Implementation isNull = method(Comparisons::isNull).nulls(ACCEPT).lowersTo(Intrinsic.IS_NULL);
    table.add("isnull", "x", Returns.BOOLEAN.from(ANY), isNull);
    table.add("isnotnull", "x", Returns.BOOLEAN.from(ANY), Form.IS_NOT_NULL);
    Implementation isNaN = method(Comparisons::isNaN).nulls(ACCEPT).lowersTo(Intrinsic.IS_NAN);
    table.add("isnan", "x", Returns.BOOLEAN.from(Takes.FLOATING), isNaN);
    table.add("if", "condition, then, else", Returns.OTHER.from(BOOLEAN, ANY, ANY), Form.IF);
    table.add("coalesce", "x, ...", ONE.orMore(), Form.COALESCE);
    table.add("nvl ifnull", "x, ifNull", TWO, Form.COALESCE);
    table.add("nvl2", "x, ifNotNull, ifNull", THREE, Form.NVL2);
    table.add("nullif", "x, y", TWO, Form.NULLIF);
    table.add("nanvl", "x, ifNaN", TWO, Form.NANVL);
  }
}
