package dev.arrayfuse.internal.hof.ir;

/// The element-wise operations. [ScalarOps] defines each one for the lanes that it takes.
public enum Op {
  /// Integers wrap, as they do in `SUB`, `MUL`, `NEG` and `ABS`.
  ADD,
  SUB,
  MUL,
  /// Integers truncate; a zero divisor gives 0, and `MIN / -1` wraps.
  DIV,
  /// Takes the dividend's sign, as C's `fmod` does. An integer divisor of zero gives 0.
  REM,
  NEG,
  ABS,
  /// Integers only, as is `MAX`.
  MIN,
  MAX,
  /// Integers or booleans, as are `OR`, `XOR` and `NOT`.
  AND,
  OR,
  XOR,
  NOT,
  /// The count has the operand's lane and is taken modulo its width, in all three shifts.
  SHL,
  SHR,
  USHR,
  /// The number of set bits, in the operand's lane.
  POPCOUNT,
  SQRT,
  /// `F64` only.
  FLOOR,
  /// Whether the exact result does not fit the lane, as for the next two.
  ADD_OVERFLOWS,
  SUB_OVERFLOWS,
  MUL_OVERFLOWS,
  /// Numbers only. IEEE rules: false if either side is NaN, as are `LT` and `LE`.
  EQ,
  LT,
  LE,
  /// A `BOOL` and two values of any one lane.
  SELECT,
  /// Java's casts among the four number lanes: integers wrap, floats saturate, and NaN gives 0.
  TO_I32,
  TO_I64,
  TO_F32,
  TO_F64,
  /// The same bits in the other lane of that width. Which NaN an operation gives is unspecified.
  BITCAST
}
