package dev.arrayfuse.internal.expr.function.cast;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.number.Decimals;

/// Which casts Spark allows.
public final class CastRules {
  private CastRules() {}

  public static boolean allows(DataType from, DataType to, Mode mode) {
    if (from.equals(to) || from == Simple.VOID || to == Simple.STRING) {
      return true;
    }
    if (!Types.isNested(from) && !Types.isNested(to)) {
      return isStandard(from, to) || (mode == Mode.LEGACY && isLegacyOnly(from, to));
    }
    if (from instanceof MapOf a
        && to instanceof MapOf b
        && mode != Mode.ANSI
        && mayGiveNull(a.key(), b.key())) {
      return false;
    }
    return Types.pairwise(from, to, (a, b) -> allows(a, b, mode));
  }

  /// Whether Spark expects that a legacy cast can make a null, which the key of a map must not be.
  public static boolean mayGiveNull(DataType from, DataType to) {
    if (from.equals(to) || from == Simple.VOID || to == Simple.STRING) {
      return false;
    }
    if (from == Simple.STRING) {
      return to != Simple.BINARY;
    }
    if (from == Simple.DATE || to == Simple.DATE) {
      return from != Simple.TIMESTAMP && to != Simple.TIMESTAMP;
    }
    if (to instanceof Decimal decimal) {
      return !alwaysFits(from, decimal);
    }
    boolean isFractional = Types.isFloating(from) || from instanceof Decimal;
    return (isFractional && Types.isInteger(to))
        || (Types.isFloating(from) && to == Simple.TIMESTAMP)
        || (from == Simple.TIMESTAMP && Types.isInteger(to) && to != Simple.BIGINT);
  }

  private static boolean alwaysFits(DataType from, Decimal to) {
    if (from instanceof Decimal decimal) {
      return Decimals.holds(to, decimal)
          || to.precision() - to.scale() > decimal.precision() - decimal.scale();
    }
    return from == Simple.BOOLEAN
        ? to.precision() > to.scale()
        : Types.isInteger(from) && Decimals.holds(to, Decimals.holding(from));
  }

  private static boolean isStandard(DataType from, DataType to) {
    if (from == Simple.STRING) {
      return to != Simple.VOID;
    }
    if (from instanceof Interval) {
      return Types.areLikeIntervals(from, to) || isExact(to);
    }
    if (to instanceof Interval) {
      return isExact(from);
    }
    return (isNumberOrBoolean(from) && isNumberOrBoolean(to))
        || (Types.isDateOrTimestamp(from) && Types.isDateOrTimestamp(to))
        || (Types.isNumeric(from) && to == Simple.TIMESTAMP)
        || (from == Simple.TIMESTAMP && Types.isNumeric(to));
  }

  private static boolean isLegacyOnly(DataType from, DataType to) {
    return (Types.isInteger(from) && to == Simple.BINARY)
        || (from == Simple.BOOLEAN && to == Simple.TIMESTAMP)
        || ((from == Simple.DATE || from == Simple.TIMESTAMP) && isNumberOrBoolean(to));
  }

  private static boolean isNumberOrBoolean(DataType type) {
    return Types.isNumeric(type) || type == Simple.BOOLEAN;
  }

  private static boolean isExact(DataType type) {
    return Types.isInteger(type) || type instanceof Decimal;
  }
}
