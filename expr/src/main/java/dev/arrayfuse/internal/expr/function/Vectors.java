package dev.arrayfuse.internal.expr.function;

import static dev.arrayfuse.internal.expr.function.Table.method;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import java.util.ArrayList;
import java.util.List;

/// The functions of `ARRAY<FLOAT>` embeddings. They compute in `double`, and a null element makes
/// the result null.
final class Vectors {
  /// What one position adds to a sum.
  private enum Term {
    PRODUCT,
    SQUARED_DIFFERENCE,
    MAGNITUDE;

    double of(double left, double right) {
      return switch (this) {
        case PRODUCT -> left * right;
        case SQUARED_DIFFERENCE -> (left - right) * (left - right);
        case MAGNITUDE -> Math.abs(left);
      };
    }
  }

  /// Spark sums each whole block of this many terms apart, and then adds it to the total.
  private static final int BLOCK = 8;

  private static final DataType VECTOR = new Array(Simple.FLOAT);

  private Vectors() {}

  static void addTo(Table table) {
    table.add("vector_cosine_similarity", "vector_cosine_similarity(a, b)", 2, 2, ofTwo("cosine"));
    table.add("vector_inner_product", "vector_inner_product(a, b)", 2, 2, ofTwo("innerProduct"));
    table.add("vector_l2_distance", "vector_l2_distance(a, b)", 2, 2, ofTwo("distance"));
    table.add("vector_norm", "vector_norm(a[, degree])", 1, 2, ofOne("norm", Simple.FLOAT));
    table.add(
        "vector_normalize", "vector_normalize(a[, degree])", 1, 2, ofOne("normalize", VECTOR));
  }

  static float cosine(List<?> left, List<?> right, Outcome outcome) {
    if (!haveOneLength(left, right, outcome)) {
      return 0;
    }
    float[] a = unboxed(left, outcome);
    float[] b = unboxed(right, outcome);
    double norms = Math.sqrt(sum(Term.PRODUCT, a, a) * sum(Term.PRODUCT, b, b));
    if (norms == 0) {
      outcome.setNull();
    }
    return (float) (sum(Term.PRODUCT, a, b) / norms);
  }

  static float innerProduct(List<?> left, List<?> right, Outcome outcome) {
    return (float) sumOfPairs(Term.PRODUCT, left, right, outcome);
  }

  static float distance(List<?> left, List<?> right, Outcome outcome) {
    return (float) Math.sqrt(sumOfPairs(Term.SQUARED_DIFFERENCE, left, right, outcome));
  }

  static float norm(List<?> vector, float degree, Outcome outcome) {
    return isDegree(degree, outcome) ? (float) exactNorm(unboxed(vector, outcome), degree) : 0;
  }

  static List<Float> normalize(List<?> vector, float degree, Outcome outcome) {
    if (!isDegree(degree, outcome) || vector.isEmpty()) {
      return List.of();
    }
    float[] values = unboxed(vector, outcome);
    double norm = exactNorm(values, degree);
    if (norm == 0) {
      outcome.setNull();
    }
    List<Float> normalized = new ArrayList<>(values.length);
    for (float value : values) {
      normalized.add((float) (value / norm));
    }
    return normalized;
  }

  private static Rule ofTwo(String method) {
    return (call, arguments) ->
        call.link(
            method(Vectors.class, method, 2),
            Simple.FLOAT,
            uncast(call, VECTOR, arguments, 0),
            uncast(call, VECTOR, arguments, 1));
  }

  private static Rule ofOne(String method, DataType result) {
    return (call, arguments) ->
        call.link(
            method(Vectors.class, method, 2),
            result,
            uncast(call, VECTOR, arguments, 0),
            arguments.size() == 1
                ? new Literal(2f, Simple.FLOAT)
                : uncast(call, Simple.FLOAT, arguments, 1));
  }

  /// Spark casts nothing here, not even a bare `NULL`.
  private static Expr uncast(Builder call, DataType type, List<Expr> arguments, int index) {
    Expr argument = arguments.get(index);
    if (!argument.type().equals(type)) {
      throw call.wrongInput(index, type.sql(), argument);
    }
    return argument;
  }

  private static double exactNorm(float[] values, float degree) {
    if (degree == 1) {
      return sum(Term.MAGNITUDE, values, values);
    }
    if (degree == 2) {
      return Math.sqrt(sum(Term.PRODUCT, values, values));
    }
    double greatest = 0;
    for (float value : values) {
      greatest = Math.max(greatest, Math.abs(value));
    }
    return greatest;
  }

  private static double sumOfPairs(Term term, List<?> left, List<?> right, Outcome outcome) {
    return haveOneLength(left, right, outcome)
        ? sum(term, unboxed(left, outcome), unboxed(right, outcome))
        : 0;
  }

  private static double sum(Term term, float[] left, float[] right) {
    double total = 0;
    int start = 0;
    for (; left.length - start >= BLOCK; start += BLOCK) {
      double block = 0;
      for (int i = start; i < start + BLOCK; i++) {
        block += term.of(left[i], right[i]);
      }
      total += block;
    }
    for (int i = start; i < left.length; i++) {
      total += term.of(left[i], right[i]);
    }
    return total;
  }

  private static float[] unboxed(List<?> vector, Outcome outcome) {
    float[] values = new float[vector.size()];
    for (int i = 0; i < values.length; i++) {
      if (vector.get(i) instanceof Float value) {
        values[i] = value;
      } else {
        outcome.setNull();
      }
    }
    return values;
  }

  private static boolean haveOneLength(List<?> left, List<?> right, Outcome outcome) {
    if (left.size() != right.size()) {
      outcome.fail(
          "VECTOR_DIMENSION_MISMATCH",
          "The vectors must have one length, not %s and %s.",
          left.size(),
          right.size());
    }
    return left.size() == right.size();
  }

  private static boolean isDegree(float degree, Outcome outcome) {
    boolean isKnown = degree == 1 || degree == 2 || degree == Float.POSITIVE_INFINITY;
    if (!isKnown) {
      outcome.fail(
          "INVALID_VECTOR_NORM_DEGREE", "The degree must be 1, 2 or infinity, not %s.", degree);
    }
    return isKnown;
  }
}
