package dev.arrayfuse.internal.expr.function.collection;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.ANY;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Case;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.Lambda;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Logical;
import dev.arrayfuse.internal.expr.Expr.Variable;
import dev.arrayfuse.internal.expr.Expr.When;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Operand;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.time.StoredNumber;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/// The functions of `ARRAY<FLOAT>` embeddings, as ordered folds in `DOUBLE`, so that they are fused
/// and run on the device. A null element makes the result null.
public record VectorFunctions(CallBuilder call, List<Expr> arguments) {
  /// Spark sums each whole block of this many terms apart, and then adds it to the total.
  private static final int BLOCK = 8;

  private static final String SPARK = "VectorFunctionImplUtils.vector";
  private static final DataType VECTOR = new Array(Simple.FLOAT);
  private static final Literal ZERO = new Literal(0d, Simple.DOUBLE);
  private static final Literal NULL = new Literal(null, Simple.DOUBLE);
  private static final List<String> SUM_FIELDS = List.of("total", "block", "index");

  public static void addTo(FunctionTable table) {
    Signature two = Returns.FLOAT.from(Takes.VECTOR, Takes.VECTOR);
    table
        .add("vector_cosine_similarity", "a, b", two, rule(VectorFunctions::cosine))
        .inSpark(SPARK + "CosineSimilarity");
    table
        .add("vector_inner_product", "a, b", two, rule(VectorFunctions::innerProduct))
        .inSpark(SPARK + "InnerProduct");
    table
        .add("vector_l2_distance", "a, b", two, rule(VectorFunctions::distance))
        .inSpark(SPARK + "L2Distance");
    Operand degree = ANY.among("1F", "2F", "float('inf')");
    Signature norm = Returns.FLOAT.from(Takes.VECTOR, degree).atLeast(1);
    table
        .add("vector_norm", "a[, degree]", norm, rule(vectors -> vectors.toFloat(vectors.norm())))
        .inSpark(SPARK + "Norm");
    Signature scaled = Returns.FIRST.from(Takes.VECTOR, degree).atLeast(1);
    table
        .add("vector_normalize", "a[, degree]", scaled, rule(VectorFunctions::normalize))
        .inSpark(SPARK + "Normalize");
  }

  /// See [#failure].
  ///
  /// @param lengths one in each half
  static long mismatch(long lengths, long zero, Outcome outcome) {
    outcome.fail(
        "VECTOR_DIMENSION_MISMATCH",
        "The vectors must have one length, not %s and %s.",
        lengths >> Integer.SIZE,
        (int) lengths);
    return zero;
  }

  /// See [#failure].
  static long wrongDegree(long nothing, long zero, Outcome outcome) {
    outcome.fail("INVALID_VECTOR_NORM_DEGREE", "The degree must be 1F, 2F or float('inf').");
    return nothing + zero;
  }

  private static CallRule rule(Function<VectorFunctions, Expr> rewrite) {
    return (call, arguments) -> rewrite.apply(new VectorFunctions(call, arguments));
  }

  private Expr cosine() {
    Expr pairs = pairs();
    Expr left = sumOfPairs(pairs, (x, _) -> times(x, x));
    Expr right = sumOfPairs(pairs, (_, y) -> times(y, y));
    Expr norms = call.call("sqrt", times(left, right));
    return ofOneLength(overOrNull(sumOfPairs(pairs, this::times), norms));
  }

  private Expr innerProduct() {
    return ofOneLength(sumOfPairs(pairs(), this::times));
  }

  private Expr distance() {
    Expr squares = sumOfPairs(pairs(), (x, y) -> square(call.call("-", x, y)));
    return ofOneLength(call.call("sqrt", squares));
  }

  private Expr norm() {
    Expr vector = argument(0, VECTOR);
    Expr degree = arguments.size() == 1 ? degree(2) : argument(1, Simple.FLOAT);
    Expr magnitudes = sum(vector, x -> call.call("abs", toDouble(x)));
    Expr squares = sum(vector, x -> square(toDouble(x)));
    Expr greatest = fold(vector, ZERO, (most, x) -> greater(most, call.call("abs", toDouble(x))));
    Expr isNull = new Logical(false, call.call("isnull", vector), call.call("isnull", degree));
    return new Case(
        List.of(
            new When(isNull, NULL),
            new When(call.call("=", degree, degree(1)), magnitudes),
            new When(call.call("=", degree, degree(2)), call.call("sqrt", squares)),
            new When(call.call("=", degree, degree(Float.POSITIVE_INFINITY)), greatest)),
        failure(method(VectorFunctions::wrongDegree), new Literal(0L, Simple.BIGINT)));
  }

  /// An empty vector stays empty, and any other of norm zero becomes null.
  private Expr normalize() {
    Expr vector = argument(0, VECTOR);
    Expr norm = norm();
    Expr isEmpty = call.call("=", call.call("array_size", vector), CallRules.integer(0));
    Expr divisor = call.call("+", norm, toDouble(isEmpty));
    Expr scaled = call.transform(vector, x -> toFloat(overOrNull(toDouble(x), norm)));
    return call.call("if", call.call(">", divisor, ZERO), scaled, new Literal(null, VECTOR));
  }

  /// It walks a column's vector, so that all the functions of that column share one loop. Every
  /// term is the same either way round.
  private Expr pairs() {
    List<Expr> vectors = List.of(argument(0, VECTOR), argument(1, VECTOR));
    boolean swaps =
        vectors.getFirst() instanceof Literal || vectors.getFirst() instanceof Expr.Parameter;
    Variable element = call.variable(Simple.FLOAT);
    Variable index = call.variable(Simple.INT);
    Expr pair =
        call.struct(
            List.of("x", "y"),
            List.of(element, call.call("get", vectors.get(swaps ? 0 : 1), index)));
    return new HigherOrder(
        HigherOrder.Kind.TRANSFORM,
        List.of(vectors.get(swaps ? 1 : 0)),
        List.of(new Lambda(List.of(element, index), pair)),
        new Array(pair.type()),
        call.span());
  }

  private Expr ofOneLength(Expr result) {
    StoredNumber left = StoredNumber.of(call, call.call("array_size", arguments.get(0)));
    StoredNumber right = StoredNumber.of(call, call.call("array_size", arguments.get(1)));
    Expr differ = call.call("not", call.call("=", left.expr(), right.expr()));
    Expr mismatch =
        failure(
            method(VectorFunctions::mismatch), left.times(1L << Integer.SIZE).plus(right).expr());
    return toFloat(
        new Case(
            List.of(new When(differ, mismatch), new When(call.call("not", differ), result)), NULL));
  }

  /// A division by zero to every back end, whose error the method words.
  private Expr failure(Implementation method, Expr detail) {
    Implementation division =
        method.nulls(NullRule.DIVISOR_FIRST).lowersTo(Intrinsic.INTEGRAL_DIVIDE);
    Literal zero = new Literal(0L, Simple.BIGINT);
    return toDouble(call.as(call.name(), Mode.ANSI).link(division, Simple.BIGINT, detail, zero));
  }

  private Expr sumOfPairs(Expr pairs, BinaryOperator<Expr> term) {
    return sum(
        pairs, pair -> term.apply(toDouble(call.field(pair, 0)), toDouble(call.field(pair, 1))));
  }

  /// Each term after the last whole block is a block of its own.
  private Expr sum(Expr array, Function<Expr, Expr> term) {
    Expr tailStart = call.call("&", call.call("array_size", array), CallRules.integer(-BLOCK));
    Expr start = call.struct(SUM_FIELDS, List.of(ZERO, ZERO, CallRules.integer(0)));
    Expr sums =
        fold(
            array,
            start,
            (sum, element) -> {
              Expr total = call.field(sum, 0);
              Expr block = call.call("+", call.field(sum, 1), term.apply(element));
              Expr count = call.operate("+", Mode.LEGACY, call.field(sum, 2), CallRules.integer(1));
              Expr inBlock = call.call("&", count, CallRules.integer(BLOCK - 1));
              Expr ends =
                  new Logical(
                      false,
                      call.call("=", inBlock, CallRules.integer(0)),
                      call.call(">", count, tailStart));
              return call.struct(
                  SUM_FIELDS,
                  List.of(
                      call.call("if", ends, call.call("+", total, block), total),
                      call.call("if", ends, ZERO, block),
                      count));
            });
    return call.field(sums, 0);
  }

  private Expr fold(Expr array, Expr start, BinaryOperator<Expr> merge) {
    Variable state = call.variable(start.type());
    Variable element = call.variable(((Array) array.type()).element());
    Lambda lambda = new Lambda(List.of(state, element), merge.apply(state, element));
    return new HigherOrder(
        HigherOrder.Kind.AGGREGATE,
        List.of(array, start),
        List.of(lambda),
        start.type(),
        call.span());
  }

  /// Unlike `greatest`, null if either is.
  private Expr greater(Expr left, Expr right) {
    return call.call("nvl2", call.call("+", left, right), call.call("greatest", left, right), NULL);
  }

  /// Spark casts nothing here, not even a bare `NULL`.
  private Expr argument(int index, DataType type) {
    Expr argument = arguments.get(index);
    if (!argument.type().equals(type)) {
      throw call.wrongInput(index, type.sql(), argument);
    }
    return argument;
  }

  private Expr overOrNull(Expr dividend, Expr divisor) {
    return call.operate("/", Mode.LEGACY, dividend, divisor);
  }

  private Expr times(Expr left, Expr right) {
    return call.call("*", left, right);
  }

  private Expr square(Expr value) {
    return times(value, value);
  }

  private Expr toDouble(Expr value) {
    return call.cast(value, Simple.DOUBLE);
  }

  private Expr toFloat(Expr value) {
    return call.cast(value, Simple.FLOAT);
  }

  private static Literal degree(float value) {
    return new Literal(value, Simple.FLOAT);
  }
}
