package dev.arrayfuse.internal.expr.function;

/// Spark's names for the errors that scalar methods raise.
final class Conditions {
  static final String ARITHMETIC_OVERFLOW = "ARITHMETIC_OVERFLOW";
  static final String BINARY_ARITHMETIC_OVERFLOW = "BINARY_ARITHMETIC_OVERFLOW";
  static final String CAST_INVALID_INPUT = "CAST_INVALID_INPUT";
  static final String CAST_OVERFLOW = "CAST_OVERFLOW";
  static final String DECIMAL_OUT_OF_RANGE = "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION";
  static final String DIVIDE_BY_ZERO = "DIVIDE_BY_ZERO";
  static final String INVALID_ARRAY_INDEX = "INVALID_ARRAY_INDEX";
  static final String INVALID_ELEMENT_INDEX = "INVALID_ARRAY_INDEX_IN_ELEMENT_AT";
  static final String INVALID_INDEX_OF_ZERO = "INVALID_INDEX_OF_ZERO";
  static final String REMAINDER_BY_ZERO = "REMAINDER_BY_ZERO";

  private Conditions() {}
}
