package dev.arrayfuse.internal.hof.ir;

import dev.arrayfuse.internal.expr.TextList;
import dev.arrayfuse.internal.expr.TextView;

/// The type of a value in a register. `TINYINT` and `SMALLINT` are computed as `I32`.
public enum Lane {
  BOOL,
  I32,
  I64,
  F32,
  F64,
  /// A string or a binary, which is always a [Node.Span]. It has no register of its own, and its
  /// only operation is `SELECT`.
  TEXT,
  /// A Java object: a boxed value that a scalar method takes or returns, or an accumulator of no
  /// fixed size. Only the CPU has this lane. Its constants are 0 for null and [Reduction#SKIPPED],
  /// and its only operation is `SELECT`.
  REF;

  /// The lane of a Java method's parameter. A list of strings is its address.
  static Lane of(Class<?> type) {
    return switch (type.isPrimitive() ? type.getName() : "") {
      case "boolean" -> BOOL;
      case "byte", "short", "int" -> I32;
      case "long" -> I64;
      case "float" -> F32;
      case "double" -> F64;
      default -> type == TextView.class ? TEXT : type == TextList.class ? I64 : REF;
    };
  }

  public boolean isInteger() {
    return this == I32 || this == I64;
  }

  public boolean isFloat() {
    return this == F32 || this == F64;
  }

  /// The storage that holds this lane without narrowing it.
  public Storage storage() {
    return switch (this) {
      case BOOL -> Storage.BIT;
      case I32 -> Storage.I32;
      case I64 -> Storage.I64;
      case F32 -> Storage.F32;
      case F64 -> Storage.F64;
      case REF, TEXT -> throw new IllegalStateException(this + " has no storage");
    };
  }
}
