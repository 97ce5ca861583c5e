package dev.arrayfuse.internal.expr.function;

/// The functions that the planner lowers to kernel operations, which makes them SIMD and puts them
/// on the device. Operands have one type, the result's, unless a constant says otherwise.
public enum Intrinsic {
  ADD,
  SUBTRACT,
  MULTIPLY,
  /// Of two `DOUBLE`s.
  DIVIDE,
  /// Of two `BIGINT`s.
  INTEGRAL_DIVIDE,
  REMAINDER,
  PMOD,
  NEGATE,
  ABS,
  BIT_AND,
  BIT_OR,
  BIT_XOR,
  BIT_NOT,
  /// Of an integer or a boolean, to an `INT`.
  BIT_COUNT,
  /// An `INT` or `BIGINT` by an `INT`, as are the other two shifts.
  SHIFT_LEFT,
  SHIFT_RIGHT,
  SHIFT_RIGHT_UNSIGNED,
  /// Two values of one type, arrays included, to a `BOOLEAN`, as are the other comparisons.
  EQUAL,
  NULL_SAFE_EQUAL,
  LESS,
  LESS_OR_EQUAL,
  GREATER,
  GREATER_OR_EQUAL,
  NOT,
  IS_NULL,
  /// Of a `FLOAT` or `DOUBLE`; false for null.
  IS_NAN,
  GREATEST,
  LEAST,
  /// Among `VOID`, `BOOLEAN`, the numbers, and arrays of them.
  CAST,
  /// A `DOUBLE` to a `BIGINT`, as is `CEIL`.
  FLOOR,
  CEIL,
  /// A number and its scale, which is an `INT` literal that is not null.
  ROUND,
  SQRT,
  EXP,
  LN,
  POW,
  SIGNUM,
  /// Builds an array of its arguments.
  ARRAY,
  /// Null for a null array.
  SIZE,
  /// An array and an `INT` from 0, as in `a[i]`. Out of bounds it fails in `ANSI` mode and is null
  /// otherwise.
  ARRAY_ITEM,
  /// An array and an `INT` from 1, or back from -1. Zero fails in `ANSI` and `LEGACY` mode.
  ELEMENT_AT,
  ARRAY_CONTAINS,
  ARRAY_MIN,
  ARRAY_MAX
}
