package dev.arrayfuse.internal.expr;

/// The functions that the planner lowers to kernel operations, which makes them SIMD and puts them
/// on the device. Operands have one type, the result's, unless a constant says otherwise.
///
/// A function may name one for all its types. For the types that have no lowering, the planner
/// calls its method.
public enum Intrinsic {
  /// An overflow of `TINYINT` or `SMALLINT` here and in the next two has its own condition.
  ADD,
  SUBTRACT,
  MULTIPLY,
  /// Of two `DOUBLE`s.
  DIVIDE,
  /// Of two `BIGINT`s.
  INTEGRAL_DIVIDE,
  REMAINDER,
  /// `r = a % n`, then `r < 0 ? (r + n) % n : r`. The sum wraps and never fails; `TINYINT` and
  /// `SMALLINT` compute it as `INT`.
  PMOD,
  NEGATE,
  ABS,
  BIT_AND,
  BIT_OR,
  BIT_XOR,
  BIT_NOT,
  /// Of an integer or a boolean, to an `INT`. It counts 64 bits, after sign extension.
  BIT_COUNT,
  /// An `INT` or `BIGINT` by an `INT`, as are the other two shifts.
  SHIFT_LEFT,
  SHIFT_RIGHT,
  SHIFT_RIGHT_UNSIGNED,
  /// Two values of one type, arrays included, to a `BOOLEAN`, as are the other comparisons. NaN
  /// equals NaN and is the greatest; the zeros are equal. A null element equals a null element and
  /// is the least.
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
  /// Skips nulls, and keeps the first of equal values, as do `LEAST`, `ARRAY_MIN` and `ARRAY_MAX`.
  GREATEST,
  LEAST,
  /// Among `VOID`, `BOOLEAN`, the numbers, and arrays of them. An array is cast element by element,
  /// so in `TRY` mode only the element becomes null. A float fits an integer type if `floor(x) <=
  /// MAX && ceil(x) >= MIN` in `double`, so 2^63 fits `BIGINT` and NaN fits none. `LEGACY` is
  /// Java's cast.
  CAST,
  /// A `DOUBLE` to a `BIGINT`, as is `CEIL`. NaN gives 0 in every mode. Outside `[-2^63, 2^63)` it
  /// fails in `ANSI` mode and saturates otherwise.
  FLOOR,
  CEIL,
  /// A number and its scale, which is an `INT` literal that is not null. Half up on the decimal
  /// text of the value as a `double`, a `FLOAT` too; a zero result is `+0.0`. An integer that does
  /// not fit fails in `ANSI` mode and wraps otherwise.
  ROUND,
  SQRT,
  EXP,
  /// Null where the operand is zero or less.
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
  ARRAY_POSITION,
  /// Null if any of the inner arrays is.
  FLATTEN,
  /// An array, an `INT` start from 1 or back from -1, and an `INT` length. A start of 0 and a
  /// negative length fail.
  SLICE,
  REVERSE,
  /// Two maps to an array of structs: each key of either, and its value in both.
  MATCH,
  /// A map and a key of its keys' type, as for `CONTAINS_KEY`. The first entry that has it counts.
  MAP_ITEM,
  CONTAINS_KEY,
  /// This and the next four are the methods of `Sets`.
  DISTINCT,
  UNION,
  INTERSECT,
  EXCEPT,
  OVERLAP,
  /// An array, and a `BOOLEAN` literal that is true for an ascending order. A null is the least.
  SORT,
  SORT_NULLS_LAST,
  /// A literal that holds a lookup table, and a key, as for `LOOKUP_ALL`. An integer may be wider
  /// than the table's keys.
  LOOKUP,
  LOOKUP_ALL,
  ARRAY_MIN,
  ARRAY_MAX,
  /// Builds a struct of its arguments.
  STRUCT,
  /// A struct and the ordinal of one of its fields, which is an `INT` literal.
  FIELD,
  /// The same value under another type that holds it alike: a map and the array of its entries, a
  /// `DATE` and an `INT`.
  RETYPE,
  /// Arrays to an array of structs of their elements, as long as the longest and padded with nulls.
  ZIP,
  /// The bytes of a `STRING` or a `BINARY`, as an `INT`.
  OCTET_LENGTH,
  /// Compares the bytes of two `STRING`s or `BINARY`s, as do the next two.
  STARTS_WITH,
  ENDS_WITH,
  CONTAINS,
  /// It and those down to `SPLIT_PART` are plain operations only on a device, where `DeviceTexts`
  /// has them.
  LENGTH,
  SUBSTRING,
  LEFT,
  RIGHT,
  TRIM,
  TRIM_START,
  TRIM_END,
  LOWER,
  UPPER,
  CONCAT,
  SPLIT_PART,
  /// `concat_ws` of strings, which has a lowering only where it extends a fold's accumulator.
  CONCAT_WS,
  /// Two `BIGINT`s to one, by `Randoms.scramble`.
  SCRAMBLE,
  /// A user's function. It has no lowering, and runs only where Spark would evaluate it: never when
  /// the projection is compiled.
  USER,
  /// No lowering. An argument sets the size of its result, so it runs only where Spark would
  /// evaluate it.
  GUARDED
}
