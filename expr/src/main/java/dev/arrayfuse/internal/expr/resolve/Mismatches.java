package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.function.Signature.Takes;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Words the type errors.
final class Mismatches {
  private static final String PREFIX = "DATATYPE_MISMATCH.";
  static final String UNEXPECTED_INPUT = PREFIX + "UNEXPECTED_INPUT_TYPE";

  private Mismatches() {}

  static SqlException input(
      String subject, String expected, DataType actual, Span span, @Nullable String example) {
    return Diagnostics.error(
        UNEXPECTED_INPUT,
        span,
        subject + " must be " + expected + ", not " + actual.sql() + ".",
        example == null ? hint(List.of(actual)) : "write it as in " + example + ".");
  }

  static SqlException different(
      String subclass, String subject, Collection<DataType> types, Span span) {
    String message = subject + " have no common type: " + list(types) + ".";
    return Diagnostics.error(PREFIX + subclass, span, message, hint(types));
  }

  static SqlException operands(String operator, Takes takes, DataType actual, Span span) {
    return wrongOperands("BINARY_OP_WRONG_TYPE", operator, takes, List.of(actual), span);
  }

  static SqlException unfitOperands(String operator, Takes takes, List<DataType> types, Span span) {
    return wrongOperands("BINARY_OP_DIFF_TYPES", operator, takes, types, span);
  }

  private static SqlException wrongOperands(
      String subclass, String operator, Takes takes, List<DataType> types, Span span) {
    String message =
        "Each operand of `%s` must be %s; found %s."
            .formatted(operator, takes.description(), list(types));
    return Diagnostics.error(PREFIX + subclass, span, message, hint(types));
  }

  private static String list(Collection<DataType> types) {
    return types.stream().map(DataType::sql).collect(Collectors.joining(" and "));
  }

  private static String hint(Collection<DataType> types) {
    return types.stream().anyMatch(Array.class::isInstance)
        ? "to work on an array's elements, write transform(a, x -> ...)."
        : "convert with CAST(x AS type).";
  }
}
