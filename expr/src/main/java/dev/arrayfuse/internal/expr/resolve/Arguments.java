package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.number.Decimals;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Signature.Unify;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Inserts the casts that Spark's analyzer puts on a function's arguments.
final class Arguments {
  private static final Set<Unify> COMPARING =
      EnumSet.of(
          Unify.ORDERED,
          Unify.COMPARISON,
          Unify.EQUALITY,
          Unify.WIDEST_WITHOUT_STRINGS,
          Unify.ELEMENT);

  private final Calls calls;
  private final Coercion coercion;

  Arguments(Calls calls, Coercion coercion) {
    this.calls = calls;
    this.coercion = coercion;
  }

  List<Expr> coerce(String name, Signature signature, List<Expr> values, Span span) {
    List<Expr> coerced =
        switch (signature.unify()) {
          case NONE, ORDERED -> each(name, signature, values, span);
          case ARITHMETIC, DIVISION, INTEGRAL_DIVISION, COMPARISON, EQUALITY ->
              operands(name, signature.unify(), signature.operand(0).takes(), values, span);
          case WIDEST -> widen(name, values, true, span);
          case WIDEST_WITHOUT_STRINGS -> widen(name, values, false, span);
          case ELEMENT -> withElement(name, values.getFirst(), values.getLast(), span);
        };
    if (COMPARING.contains(signature.unify())) {
      ordered(name, coerced.getFirst(), span);
    }
    return coerced;
  }

  static Expr ordered(String name, Expr value, Span span) {
    if (!Types.isOrdered(value.type())) {
      throw Mismatches.unordered(name, value.type(), span);
    }
    return value;
  }

  /// Casts the argument at `index` to a type that the parameter takes.
  Expr to(Takes parameter, String name, int index, Expr value, Span span) {
    DataType type = value.type();
    if (!parameter.accepts(type) && !coercion.castsImplicitly(type, parameter)) {
      String subject = Mismatches.argument(index, name);
      throw Mismatches.input(subject, parameter.description(), type, span, null);
    }
    Expr cast = parameter.accepts(type) ? value : calls.cast(value, parameter.preferred(), span);
    if (parameter != Takes.SCALE) {
      return cast;
    }
    Expr scale = calls.foldable(cast);
    if (scale == null) {
      throw Diagnostics.error(
          "DATATYPE_MISMATCH.NON_FOLDABLE_INPUT",
          span,
          "The scale of `" + name + "` must be a constant.",
          "write a number, as in " + name + "(x, 2).");
    }
    return scale;
  }

  List<Expr> widen(String name, List<Expr> values, boolean withStrings, Span span) {
    DataType widest = coercion.widest(values, withStrings);
    if (widest == null) {
      List<DataType> types = values.stream().map(Expr::type).distinct().toList();
      throw Mismatches.different("DATA_DIFF_TYPES", "The values of `" + name + "`", types, span);
    }
    List<Expr> widened = new ArrayList<>(values.size());
    for (Expr value : values) {
      widened.add(calls.cast(value, widest, span));
    }
    return widened;
  }

  /// Brings a binary operator's operands to one type. In arithmetic, two decimals keep their own.
  List<Expr> operands(String name, Unify rule, Takes takes, List<Expr> values, Span span) {
    Expr left = promote(rule, takes, values.getFirst(), values.getLast().type(), span);
    Expr right = promote(rule, takes, values.getLast(), values.getFirst().type(), span);
    Expr first = meet(rule, left, right.type(), span);
    Expr second = meet(rule, right, left.type(), span);
    if (first.type() instanceof Decimal a
        && second.type() instanceof Decimal b
        && takes.accepts(a)) {
      boolean isCompared =
          rule == Unify.EQUALITY
              || (rule == Unify.COMPARISON
                  && !isIntegerAndLiteral(left, right)
                  && !isIntegerAndLiteral(right, left));
      Decimal wider = Decimals.wider(a, b);
      return isCompared
          ? List.of(calls.cast(first, wider, span), calls.cast(second, wider, span))
          : List.of(first, second);
    }
    DataType common =
        Coercion.sameShape(first.type(), second.type())
            ? first.type()
            : coercion.tightest(first.type(), second.type());
    if (common == Simple.VOID) {
      common = takes.preferred();
    }
    if (common != null && takes.accepts(common)) {
      return List.of(calls.cast(first, common, span), calls.cast(second, common, span));
    }
    if (first.type().equals(second.type())) {
      throw Mismatches.operands(name, takes, values.getFirst().type(), span);
    }
    List<DataType> types = List.of(values.getFirst().type(), values.getLast().type());
    if (common != null) {
      throw Mismatches.unfitOperands(name, takes, types, span);
    }
    throw Mismatches.different(
        "BINARY_OP_DIFF_TYPES", "The operands of `" + name + "`", types, span);
  }

  /// Spark orders such a pair exactly, however many digits the literal has.
  private static boolean isIntegerAndLiteral(Expr integer, Expr literal) {
    return Types.isInteger(integer.type()) && literal instanceof Literal;
  }

  /// Casts a string, or a boolean that legacy mode compares with a number.
  private Expr promote(Unify rule, Takes takes, Expr value, DataType other, Span span) {
    DataType type = value.type();
    if (rule == Unify.EQUALITY
        && calls.mode() == Mode.LEGACY
        && type == Simple.BOOLEAN
        && Types.isNumeric(other)) {
      return calls.cast(value, other, span);
    }
    boolean isComparison = rule == Unify.COMPARISON || rule == Unify.EQUALITY;
    if (coercion.ansi()
        && other == Simple.STRING
        && (Types.isNumeric(type) || type == Simple.VOID)) {
      return calls.cast(value, coercion.stringOperand(type, isComparison), span);
    }
    if (type != Simple.STRING || (!coercion.ansi() && takes == Takes.BOOLEAN)) {
      return value;
    }
    return calls.cast(value, coercion.stringOperand(other, isComparison), span);
  }

  /// Casts a number for the sake of the operator, or of a decimal on the other side.
  private Expr meet(Unify rule, Expr value, DataType other, Span span) {
    DataType type = value.type();
    if (other instanceof Decimal && Types.isInteger(type)) {
      return calls.cast(value, decimalFor(value), span);
    }
    boolean isMixed =
        (type instanceof Decimal && Types.isFloating(other))
            || (Types.isFloating(type) && other instanceof Decimal);
    boolean isDivided =
        rule == Unify.DIVISION
            && (Types.isInteger(type) || Types.isFloating(type))
            && (Types.isNumeric(other) || other == Simple.VOID);
    if (isMixed || isDivided) {
      return calls.cast(value, Simple.DOUBLE, span);
    }
    boolean isNarrow = rule == Unify.INTEGRAL_DIVISION && Types.isInteger(type);
    return isNarrow ? calls.cast(value, Simple.BIGINT, span) : value;
  }

  /// A literal takes only the digits that it needs, so that a result loses no more than it must.
  private static Decimal decimalFor(Expr integer) {
    if (integer instanceof Literal(Number value, DataType type) && type != Simple.TINYINT) {
      return new Decimal(BigDecimal.valueOf(value.longValue()).precision(), 0);
    }
    return Decimals.holding(integer.type());
  }

  private List<Expr> each(String name, Signature signature, List<Expr> values, Span span) {
    List<Expr> coerced = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Expr value = to(signature.operand(i).takes(), name, i, values.get(i), span);
      boolean widensFloat = signature.returns() == Returns.WHOLE && value.type() == Simple.FLOAT;
      coerced.add(widensFloat ? calls.cast(value, Simple.DOUBLE, span) : value);
    }
    for (int i = values.size(); i < signature.operands().size(); i++) {
      Optional.ofNullable(signature.operand(i).absent()).ifPresent(coerced::add);
    }
    return coerced;
  }

  private List<Expr> withElement(String name, Expr array, Expr value, Span span) {
    if (array.type() == Simple.VOID || value.type() == Simple.VOID) {
      throw Diagnostics.error(
          "DATATYPE_MISMATCH.NULL_TYPE",
          span,
          "`" + name + "` takes no bare NULL.",
          "to find a null element, write exists(a, x -> x IS NULL).");
    }
    DataType element = ((Array) to(Takes.ARRAY, name, 0, array, span).type()).element();
    DataType common = coercion.ofElements(element, value.type(), false);
    if (common == null) {
      String subject = "The elements and the value of `" + name + "`";
      throw Mismatches.different(
          "ARRAY_FUNCTION_DIFF_TYPES", subject, List.of(element, value.type()), span);
    }
    return List.of(calls.cast(array, new Array(common), span), calls.cast(value, common, span));
  }
}
