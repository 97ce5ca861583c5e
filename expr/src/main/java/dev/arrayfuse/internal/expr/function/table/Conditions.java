package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.Outcome;

/// Spark's names for the errors that functions raise.
public final class Conditions {
  public static final String ARITHMETIC_OVERFLOW = "ARITHMETIC_OVERFLOW";
  public static final String BINARY_ARITHMETIC_OVERFLOW = "BINARY_ARITHMETIC_OVERFLOW";
  public static final String CAST_INVALID_INPUT = "CAST_INVALID_INPUT";
  public static final String CAST_OVERFLOW = "CAST_OVERFLOW";
  public static final String DATETIME_OVERFLOW = "DATETIME_OVERFLOW";
  public static final String DECIMAL_OUT_OF_RANGE = "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION";
  public static final String DIVIDE_BY_ZERO = "DIVIDE_BY_ZERO";
  public static final String INVALID_ARRAY_INDEX = "INVALID_ARRAY_INDEX";
  public static final String INVALID_ELEMENT_INDEX = "INVALID_ARRAY_INDEX_IN_ELEMENT_AT";
  public static final String INVALID_INDEX_OF_ZERO = "INVALID_INDEX_OF_ZERO";
  public static final String REMAINDER_BY_ZERO = "REMAINDER_BY_ZERO";
  public static final String DECIMAL_OUT_OF_SUPPORTED_RANGE = "NUMERIC_OUT_OF_SUPPORTED_RANGE";
  public static final String DECIMAL_ROUNDS_OUT_OF_RANGE =
      "NUMERIC_VALUE_OUT_OF_RANGE.WITHOUT_SUGGESTION";
  public static final String DUPLICATED_MAP_KEY = "DUPLICATED_MAP_KEY";
  public static final String NULL_MAP_KEY = "NULL_MAP_KEY";
  public static final String INVALID_START = "INVALID_PARAMETER_VALUE.START";
  public static final String INVALID_LENGTH = "INVALID_PARAMETER_VALUE.LENGTH";
  public static final String SIZE_LIMIT = "COLLECTION_SIZE_LIMIT_EXCEEDED.FUNCTION";
  public static final String SEQUENCE_SIZE_LIMIT = "COLLECTION_SIZE_LIMIT_EXCEEDED.PARAMETER";
  public static final String NON_FOLDABLE_INPUT = "DATATYPE_MISMATCH.NON_FOLDABLE_INPUT";
  public static final String USER_RAISED_EXCEPTION = "USER_RAISED_EXCEPTION";

  // Spark has only placeholders for these.
  public static final String ILLEGAL_SEQUENCE = "ILLEGAL_SEQUENCE_BOUNDARIES";
  public static final String MAP_LENGTHS_DIFFER = "MAP_KEYS_AND_VALUES_DIFFER_IN_LENGTH";

  private Conditions() {}

  public static void failOnNullKey(Outcome outcome) {
    outcome.fail(NULL_MAP_KEY, "The key of a map cannot be null.");
  }
}
