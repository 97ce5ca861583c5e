package dev.arrayfuse.internal.expr.function;

/// Spark's names for the errors that functions raise.
final class Conditions {
  static final String ARITHMETIC_OVERFLOW = "ARITHMETIC_OVERFLOW";
  static final String BINARY_ARITHMETIC_OVERFLOW = "BINARY_ARITHMETIC_OVERFLOW";
  static final String CAST_INVALID_INPUT = "CAST_INVALID_INPUT";
  static final String CAST_OVERFLOW = "CAST_OVERFLOW";
  static final String DATETIME_OVERFLOW = "DATETIME_OVERFLOW";
  static final String DECIMAL_OUT_OF_RANGE = "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION";
  static final String DIVIDE_BY_ZERO = "DIVIDE_BY_ZERO";
  static final String INVALID_ARRAY_INDEX = "INVALID_ARRAY_INDEX";
  static final String INVALID_ELEMENT_INDEX = "INVALID_ARRAY_INDEX_IN_ELEMENT_AT";
  static final String INVALID_INDEX_OF_ZERO = "INVALID_INDEX_OF_ZERO";
  static final String REMAINDER_BY_ZERO = "REMAINDER_BY_ZERO";
  static final String DECIMAL_OUT_OF_SUPPORTED_RANGE = "NUMERIC_OUT_OF_SUPPORTED_RANGE";
  static final String DECIMAL_ROUNDS_OUT_OF_RANGE = "NUMERIC_VALUE_OUT_OF_RANGE.WITHOUT_SUGGESTION";
  static final String DUPLICATED_MAP_KEY = "DUPLICATED_MAP_KEY";
  static final String NULL_MAP_KEY = "NULL_MAP_KEY";
  static final String INVALID_START = "INVALID_PARAMETER_VALUE.START";
  static final String INVALID_LENGTH = "INVALID_PARAMETER_VALUE.LENGTH";
  static final String SIZE_LIMIT = "COLLECTION_SIZE_LIMIT_EXCEEDED.FUNCTION";
  static final String SEQUENCE_SIZE_LIMIT = "COLLECTION_SIZE_LIMIT_EXCEEDED.PARAMETER";
  static final String NON_FOLDABLE_INPUT = "DATATYPE_MISMATCH.NON_FOLDABLE_INPUT";
  static final String USER_RAISED_EXCEPTION = "USER_RAISED_EXCEPTION";

  // Spark has only placeholders for these.
  static final String ILLEGAL_SEQUENCE = "ILLEGAL_SEQUENCE_BOUNDARIES";
  static final String MAP_LENGTHS_DIFFER = "MAP_KEYS_AND_VALUES_DIFFER_IN_LENGTH";

  private Conditions() {}
}
