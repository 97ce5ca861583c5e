package dev.arrayfuse.internal.expr.function;

import static dev.arrayfuse.internal.expr.NullRule.DIVISOR_FIRST;
import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.DOUBLE;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.NUMBER;
import static dev.arrayfuse.internal.expr.function.table.Trait.ASSOCIATIVE;

import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.function.number.Arithmetic;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.function.table.Definition.Form;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Signature.Unify;
import dev.arrayfuse.internal.expr.function.time.TemporalOperators;

/// The table's entries for arithmetic, which applies to numbers and to dates and times.
final class Operators {
  private static final Signature REMAINDER =
      Returns.REMAINDER.from(NUMBER, NUMBER).unified(Unify.ARITHMETIC);

  private Operators() {}

  static void addTo(FunctionTable table) {
    sumsAndProducts(table);
    quotients(table);
    signs(table);
  }

  private static void sumsAndProducts(FunctionTable table) {
    Signature sum = Returns.SUM.from(NUMBER, NUMBER).unified(Unify.ARITHMETIC);
    Signature product = Returns.PRODUCT.from(NUMBER, NUMBER).unified(Unify.ARITHMETIC);
    Implementation add =
        method(Arithmetic::addLongs).or(method(Double::sum), method(Arithmetic::addDecimals));
    Implementation subtract =
        method(Arithmetic::subtractLongs)
            .or(method(Arithmetic::subtractDoubles), method(Arithmetic::subtractDecimals));
    Implementation multiply =
        method(Arithmetic::multiplyLongs)
            .or(method(Arithmetic::multiplyDoubles), method(Arithmetic::multiplyDecimals));
    Definition plus = table.addWritten("+", "x + y", sum, add.lowersTo(Intrinsic.ADD));
    plus.onTemporals(TemporalOperators::add).with(ASSOCIATIVE);
    plus.inSpark("DateAddYMInterval", "TimestampAddYMInterval", "TimestampAddInterval");
    addTry(table, "try_add", plus).with(ASSOCIATIVE);
    Definition minus = table.addWritten("-", "x - y", sum, subtract.lowersTo(Intrinsic.SUBTRACT));
    minus.onTemporals(TemporalOperators::subtract).inSpark("SubtractDates", "SubtractTimestamps");
    addTry(table, "try_subtract", minus);
    Definition times =
        table.addWritten("*", "x * y", product, multiply.lowersTo(Intrinsic.MULTIPLY));
    times.onTemporals(TemporalOperators::multiply).with(ASSOCIATIVE);
    times.inSpark("MultiplyYMInterval", "MultiplyDTInterval");
    addTry(table, "try_multiply", times).with(ASSOCIATIVE);
  }

  private static void quotients(FunctionTable table) {
    Signature quotient =
        Returns.QUOTIENT
            .from(Takes.DOUBLE_OR_DECIMAL, Takes.DOUBLE_OR_DECIMAL)
            .unified(Unify.DIVISION);
    Signature whole =
        Returns.BIGINT
            .from(Takes.BIGINT_OR_DECIMAL, Takes.BIGINT_OR_DECIMAL)
            .unified(Unify.INTEGRAL_DIVISION);
    Implementation divide =
        method(Arithmetic::divideDoubles)
            .or(method(Arithmetic::divideDecimals))
            .nulls(DIVISOR_FIRST);
    Implementation div =
        method(Arithmetic::integralDivideLongs)
            .or(method(Arithmetic::integralDivideDecimals))
            .nulls(DIVISOR_FIRST);
    Implementation mod =
        method(Arithmetic::remainderLongs)
            .or(method(Arithmetic::remainderDoubles), method(Arithmetic::remainderDecimals))
            .nulls(DIVISOR_FIRST);
    Implementation pmod =
        method(Arithmetic::pmodLongs)
            .or(method(Arithmetic::pmodDoubles), method(Arithmetic::pmodDecimals))
            .nulls(DIVISOR_FIRST);
    Definition over = table.addWritten("/", "x / y", quotient, divide.lowersTo(Intrinsic.DIVIDE));
    over.onTemporals(TemporalOperators::divide).inSpark("DivideYMInterval", "DivideDTInterval");
    addTry(table, "try_divide", over);
    table
        .addWritten("div", "x DIV y", whole, div.lowersTo(Intrinsic.INTEGRAL_DIVIDE))
        .onTemporals(TemporalOperators::quotient);
    addTry(
        table, "try_mod", table.add("mod %", "x, y", REMAINDER, mod.lowersTo(Intrinsic.REMAINDER)));
    table.add("pmod", "x, y", REMAINDER, pmod.lowersTo(Intrinsic.PMOD));
  }

  private static void signs(FunctionTable table) {
    Signature unary = Returns.FIRST.from(NUMBER);
    Implementation negate =
        method(Arithmetic::negateLong)
            .or(method(Arithmetic::negateDouble), method(Arithmetic::negateDecimal));
    Implementation abs =
        method(Arithmetic::absLong)
            .or(method(Arithmetic::absDouble), method(Arithmetic::absDecimal));
    Implementation signum = method(Arithmetic::signum).lowersTo(Intrinsic.SIGNUM);
    table.add("positive", "x", unary, Form.POSITIVE);
    table
        .add("negative", "x", unary, negate.lowersTo(Intrinsic.NEGATE))
        .onTemporals(TemporalOperators::negative);
    table.add("abs", "x", unary, abs.lowersTo(Intrinsic.ABS)).onTemporals(TemporalOperators::abs);
    table
        .add("signum sign", "x", Returns.DOUBLE.from(DOUBLE), signum)
        .onTemporals(TemporalOperators::signum);
  }

  private static Definition addTry(FunctionTable table, String name, Definition plain) {
    Definition lenient = table.add(name, "x, y", plain.signature(), plain.body()).always(Mode.TRY);
    return plain.temporalForm() == null ? lenient : lenient.onTemporals(plain.temporalForm());
  }
}
