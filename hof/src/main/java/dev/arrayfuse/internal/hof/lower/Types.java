package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Storage;

/// How SQL's scalar types are held in the IR.
final class Types {
  private Types() {}

  static Storage storage(DataType type) {
    if (type instanceof Simple simple) {
      Storage storage =
          switch (simple) {
            case VOID, BOOLEAN -> Storage.BIT;
            case TINYINT -> Storage.I8;
            case SMALLINT -> Storage.I16;
            case INT -> Storage.I32;
            case BIGINT -> Storage.I64;
            case FLOAT -> Storage.F32;
            case DOUBLE -> Storage.F64;
            default -> null;
          };
      if (storage != null) {
        return storage;
      }
    }
    throw new Unlowerable("values of type " + type.sql() + " have no vectorized form");
  }

  static Lane lane(DataType type) {
    return storage(type).lane();
  }
}
