package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.Decimals;
import dev.arrayfuse.internal.expr.function.Signature.Takes;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Spark's rules for which types convert to which. A null result means that there is no such type.
record Coercion(boolean ansi) {
  private static final List<DataType> NUMBERS =
      List.of(
          Simple.TINYINT, Simple.SMALLINT, Simple.INT, Simple.BIGINT, Simple.FLOAT, Simple.DOUBLE);

  /// Whether an explicit `CAST` is allowed.
  static boolean canCast(DataType from, DataType to) {
    if (from.equals(to) || from == Simple.VOID || to == Simple.STRING) {
      return true;
    }
    if (from instanceof Array(DataType element)) {
      return to instanceof Array(DataType target) && canCast(element, target);
    }
    return switch (to) {
      case Simple.VOID -> false;
      case Array _, DataType.MapOf _, DataType.Struct _ -> false;
      default -> true;
    };
  }

  /// Whether an argument that a parameter does not accept is cast to its preferred type.
  boolean castsImplicitly(DataType type, Takes parameter) {
    return switch (parameter) {
      case ANY, ARRAY -> false;
      case POSITION -> type == Simple.TINYINT || type == Simple.SMALLINT;
      case INTEGER, INTEGER_OR_BOOLEAN, ARRAY_OR_NULL -> type == Simple.VOID;
      case BOOLEAN -> type == Simple.VOID || (ansi && type == Simple.STRING);
      default -> castsImplicitly(type, parameter.preferred());
    };
  }

  private static boolean castsImplicitly(DataType type, DataType target) {
    return type == Simple.VOID
        || type == Simple.STRING
        || (target == Simple.STRING && !Types.isNested(type))
        || (Types.isNumeric(target) && Types.isNumeric(type))
        || (Types.isDateOrTimestamp(target) && Types.isDateOrTimestamp(type));
  }

  /// What a string becomes when the operator's other operand has the type `other`.
  DataType stringOperand(DataType other, boolean isComparison) {
    if (ansi) {
      DataType promoted = withString(other);
      return promoted == null ? Simple.STRING : promoted;
    }
    if (!isComparison || other instanceof Decimal) {
      return Simple.DOUBLE;
    }
    return other == Simple.VOID || other instanceof Array ? Simple.STRING : other;
  }

  /// The narrowest type that both widen to, without Spark's lossy rules for decimals and strings.
  @Nullable DataType tightest(DataType a, DataType b) {
    if (a.equals(b) || b == Simple.VOID) {
      return a;
    }
    if (a == Simple.VOID) {
      return b;
    }
    if (NUMBERS.contains(a) && NUMBERS.contains(b)) {
      DataType wider = NUMBERS.indexOf(a) > NUMBERS.indexOf(b) ? a : b;
      return ansi && wider == Simple.FLOAT ? Simple.DOUBLE : wider;
    }
    if (a instanceof Array(DataType left) && b instanceof Array(DataType right)) {
      return arrayOf(tightest(left, right));
    }
    if (Types.isInteger(a) && b instanceof Decimal) {
      return tightest(b, a);
    }
    boolean holds =
        a instanceof Decimal decimal
            && Types.isInteger(b)
            && Decimals.holds(decimal, Decimals.holding(b));
    return holds ? a : null;
  }

  @Nullable DataType wider(DataType a, DataType b, boolean withStrings) {
    DataType tightest = tightest(a, b);
    if (tightest != null) {
      return tightest;
    }
    if (a instanceof Array(DataType left) && b instanceof Array(DataType right)) {
      return arrayOf(wider(left, right, withStrings));
    }
    if (Types.isNumeric(a) && Types.isNumeric(b)) {
      return Types.isFloating(a) || Types.isFloating(b)
          ? Simple.DOUBLE
          : Decimals.wider(Decimals.holding(a), Decimals.holding(b));
    }
    if (withStrings && (a == Simple.STRING || b == Simple.STRING)) {
      return withString(a == Simple.STRING ? b : a);
    }
    return null;
  }

  /// @param types in the order in which they were written, since [#wider] is not associative
  @Nullable DataType widest(Set<DataType> types, boolean withStrings) {
    DataType widest = !ansi && types.contains(Simple.STRING) ? Simple.STRING : Simple.VOID;
    for (DataType type : types) {
      widest = wider(widest, type, withStrings);
      if (widest == null) {
        return null;
      }
    }
    return widest;
  }

  private @Nullable DataType withString(DataType other) {
    if (!Types.isNumeric(other)) {
      return ansi && other == Simple.BOOLEAN ? other : null;
    }
    return !ansi ? Simple.STRING : Types.isInteger(other) ? Simple.BIGINT : Simple.DOUBLE;
  }

  private static @Nullable DataType arrayOf(@Nullable DataType element) {
    return element == null ? null : new Array(element);
  }
}
