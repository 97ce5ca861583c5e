package dev.arrayfuse.internal.hof.lower.value;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Storage;
import org.jspecify.annotations.Nullable;

/// How SQL's types are held in the IR.
public final class IrTypes {

  private IrTypes() {}

  /// The lane of a type that is no array, map, struct or wide decimal.
  public static Lane lane(DataType type) {
    return isText(type) ? Lane.TEXT : storage(type).lane();
  }

  /// The storage of a type whose lane is not `TEXT`.
  public static Storage storage(DataType type) {
    return switch (type) {
      case Simple.VOID, Simple.BOOLEAN -> Storage.BIT;
      case Simple.TINYINT -> Storage.I8;
      case Simple.SMALLINT -> Storage.I16;
      case Simple.INT, Simple.DATE -> Storage.I32;
      case Simple.BIGINT, Simple.TIMESTAMP, Simple.TIMESTAMP_NTZ -> Storage.I64;
      case Simple.FLOAT -> Storage.F32;
      case Simple.DOUBLE -> Storage.F64;
      case DataType.Decimal _ -> Storage.I64;
      case DataType.Interval interval -> interval.isYearMonth() ? Storage.I32 : Storage.I64;
      default -> throw new Unlowerable("values of type " + type.sql() + " have no vectorized form");
    };
  }

  /// Whether it is a boolean, an integer, a float or `VOID`: what the arithmetic intrinsics are
  /// lowered for.
  public static boolean isPlain(DataType type) {
    return switch (type) {
      case Simple.VOID, Simple.BOOLEAN, Simple.FLOAT, Simple.DOUBLE -> true;
      case Simple.TINYINT, Simple.SMALLINT, Simple.INT, Simple.BIGINT -> true;
      default -> false;
    };
  }

  public static boolean isText(DataType type) {
    return type == Simple.STRING || type == Simple.BINARY;
  }

  public static boolean isWideDecimal(DataType type) {
    return type instanceof DataType.Decimal decimal && decimal.precision() > Storage.I64_DIGITS;
  }

  /// An array's element or a map's entry, or else null.
  public static @Nullable DataType element(DataType type) {
    return switch (type) {
      case DataType.Array(DataType element) -> element;
      case DataType.MapOf map -> Types.entries(map).element();
      default -> null;
    };
  }
}
