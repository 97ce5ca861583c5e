package dev.arrayfuse.internal.hof.ir;

/// The ways to combine a domain's values, for each parent position, that may run in any order.
public enum Reduction {
  /// Integers, wrapping, as is `PRODUCT`.
  SUM,
  PRODUCT,
  /// Integers, as are the next four.
  MIN,
  MAX,
  AND,
  OR,
  XOR,
  /// Whether a `BOOL` is true anywhere.
  ANY,
  /// How often a `BOOL` is true, as an `I32`.
  COUNT,
  /// The least index at which a `BOOL` is true, as an `I32`, or [#NONE].
  FIRST,
  /// A `List` of the `REF`s that are not [#SKIPPED], in their order.
  LIST;

  /// The bits of the `REF` constant that a `LIST` leaves out.
  public static final long SKIPPED = 1;

  /// The index that stands for "nowhere". It is greater than every real one.
  public static final int NONE = Integer.MAX_VALUE;

  public boolean takesBooleans() {
    return this == ANY || this == COUNT || this == FIRST;
  }

  public Lane result(Lane operand) {
    return this == COUNT || this == FIRST ? Lane.I32 : operand;
  }

  /// The operation that combines two results, where they are integers.
  public Op op() {
    return switch (this) {
      case SUM, COUNT -> Op.ADD;
      case PRODUCT -> Op.MUL;
      case MIN, FIRST -> Op.MIN;
      case MAX -> Op.MAX;
      case AND -> Op.AND;
      case OR -> Op.OR;
      case XOR -> Op.XOR;
      case ANY, LIST -> throw new IllegalStateException(this + " gives no integer");
    };
  }

  /// The result where there are no values, encoded as a [Node.Constant] is.
  public long identity(Lane operand) {
    return switch (this) {
      case SUM, OR, XOR, ANY, COUNT -> 0;
      case PRODUCT -> 1;
      case LIST -> SKIPPED;
      case AND -> -1;
      case FIRST -> NONE;
      case MIN -> operand == Lane.I32 ? Integer.MAX_VALUE : Long.MAX_VALUE;
      case MAX -> operand == Lane.I32 ? Integer.MIN_VALUE : Long.MIN_VALUE;
    };
  }
}
