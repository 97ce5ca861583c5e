package dev.arrayfuse.internal.hof.ir;

/// The type of a value in a register. `TINYINT` and `SMALLINT` are computed as `I32`.
public enum Lane {
  BOOL,
  I32,
  I64,
  F32,
  F64;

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
    };
  }
}
