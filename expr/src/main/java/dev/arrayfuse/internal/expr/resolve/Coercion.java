package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.cast.CastRules;
import dev.arrayfuse.internal.expr.function.number.Decimals;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Spark's rules for which types convert to which. A null result means that there is no such type.
record Coercion(boolean ansi) {
  private static final Coercion LEGACY = new Coercion(false);

  private static final List<DataType> NUMBERS =
      List.of(
          Simple.TINYINT, Simple.SMALLINT, Simple.INT, Simple.BIGINT, Simple.FLOAT, Simple.DOUBLE);

  private enum Reach {
    TIGHTEST,
    WIDER,
    WIDER_WITH_STRINGS
  }

  /// Whether the types differ in nothing but the names of fields.
  static boolean sameShape(DataType a, DataType b) {
    return Types.isNested(a) ? Types.pairwise(a, b, Coercion::sameShape) : a.equals(b);
  }

  /// Whether an argument that a parameter does not accept is cast to its preferred type.
  boolean castsImplicitly(DataType type, Takes parameter) {
    return switch (parameter) {
      case ANY, ARRAY -> false;
      case POSITION -> type == Simple.TINYINT || type == Simple.SMALLINT;
      case INTEGER, INTEGER_OR_BOOLEAN, ARRAY_OR_NULL -> type == Simple.VOID;
      default -> castsImplicitly(type, parameter.preferred());
    };
  }

  boolean castsImplicitly(DataType type, DataType target) {
    if (type.equals(target) || type == Simple.VOID) {
      return true;
    }
    if (Types.isNested(type) || Types.isNested(target)) {
      return (ansi || !(type instanceof Struct))
          && Types.pairwise(type, target, this::castsImplicitly);
    }
    if (type == Simple.STRING) {
      return (target == Simple.BOOLEAN || target instanceof Interval)
          ? ansi
          : target != Simple.VOID;
    }
    return target == Simple.STRING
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
    return other == Simple.VOID || other instanceof Interval || Types.isNested(other)
        ? Simple.STRING
        : other;
  }

  /// The narrowest type that both widen to, without Spark's lossy rules for decimals and strings.
  @Nullable DataType tightest(DataType a, DataType b) {
    return common(a, b, Reach.TIGHTEST);
  }

  @Nullable DataType wider(DataType a, DataType b, boolean withStrings) {
    return common(a, b, withStrings ? Reach.WIDER_WITH_STRINGS : Reach.WIDER);
  }

  /// The one type of a collection's elements and a value. Spark finds it by the legacy rules in
  /// both modes, and then needs an implicit cast to it from each.
  @Nullable DataType ofElements(DataType a, DataType b, boolean isTightest) {
    DataType common = isTightest ? LEGACY.tightest(a, b) : LEGACY.wider(a, b, false);
    return common != null
            && Stream.of(a, b)
                .allMatch(type -> sameShape(type, common) || castsImplicitly(type, common))
        ? common
        : null;
  }

  /// [#wider] is not associative, so the order of the values matters. Legacy mode takes the strings
  /// first.
  @Nullable DataType widest(List<Expr> values, boolean withStrings) {
    Set<DataType> types = new LinkedHashSet<>();
    for (Expr value : values) {
      if (!ansi && withStrings && Types.leaf(value.type()) == Simple.STRING) {
        types.add(value.type());
      }
    }
    for (Expr value : values) {
      types.add(value.type());
    }
    DataType widest = Simple.VOID;
    for (DataType type : types) {
      widest = wider(widest, type, withStrings);
      if (widest == null) {
        return null;
      }
    }
    return widest;
  }

  private @Nullable DataType common(DataType a, DataType b, Reach reach) {
    if (a.equals(b) || b == Simple.VOID) {
      return a;
    }
    if (a == Simple.VOID) {
      return b;
    }
    if (Types.isNumeric(a) && Types.isNumeric(b)) {
      return ofNumbers(a, b, reach);
    }
    if (Types.isDateOrTimestamp(a) && Types.isDateOrTimestamp(b)) {
      return a == Simple.TIMESTAMP || b == Simple.TIMESTAMP
          ? Simple.TIMESTAMP
          : Simple.TIMESTAMP_NTZ;
    }
    if (reach == Reach.WIDER_WITH_STRINGS && (a == Simple.STRING || b == Simple.STRING)) {
      return withString(a == Simple.STRING ? b : a);
    }
    return switch (a) {
      case Interval left when Types.areLikeIntervals(a, b) -> left.union((Interval) b);
      case Array left when b instanceof Array right -> {
        DataType element = common(left.element(), right.element(), reach);
        yield element == null ? null : new Array(element);
      }
      case MapOf left when b instanceof MapOf right -> ofMaps(left, right, reach);
      case Struct left when b instanceof Struct right ->
          ofStructs(left.fields(), right.fields(), reach);
      default -> null;
    };
  }

  private @Nullable DataType ofNumbers(DataType a, DataType b, Reach reach) {
    if (NUMBERS.contains(a) && NUMBERS.contains(b)) {
      DataType wider = NUMBERS.indexOf(a) > NUMBERS.indexOf(b) ? a : b;
      return ansi && wider == Simple.FLOAT ? Simple.DOUBLE : wider;
    }
    if (Types.isFloating(a) || Types.isFloating(b)) {
      return reach == Reach.TIGHTEST ? null : Simple.DOUBLE;
    }
    Decimal wider = Decimals.wider(Decimals.holding(a), Decimals.holding(b));
    if (reach != Reach.TIGHTEST) {
      return wider;
    }
    DataType integer = Types.isInteger(a) ? a : b;
    boolean holdsInteger =
        Types.isInteger(integer) && Decimals.holds(wider, Decimals.holding(integer));
    return holdsInteger && (wider.equals(a) || wider.equals(b)) ? wider : null;
  }

  private @Nullable DataType ofMaps(MapOf a, MapOf b, Reach reach) {
    DataType key = common(a.key(), b.key(), reach);
    DataType value = common(a.value(), b.value(), reach);
    if (key == null
        || value == null
        || CastRules.mayGiveNull(a.key(), key)
        || CastRules.mayGiveNull(b.key(), key)) {
      return null;
    }
    return new MapOf(key, value);
  }

  private @Nullable DataType ofStructs(List<Field> a, List<Field> b, Reach reach) {
    if (a.size() != b.size()) {
      return null;
    }
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < a.size(); i++) {
      DataType type = common(a.get(i).type(), b.get(i).type(), reach);
      if (type == null || !a.get(i).name().equalsIgnoreCase(b.get(i).name())) {
        return null;
      }
      fields.add(new Field(a.get(i).name(), type));
    }
    return new Struct(fields);
  }

  private @Nullable DataType withString(DataType other) {
    if (Types.isNested(other) || other == Simple.VOID) {
      return null;
    }
    if (!ansi) {
      return other == Simple.BOOLEAN || other == Simple.BINARY ? null : Simple.STRING;
    }
    if (Types.isNumeric(other)) {
      return Types.isInteger(other) ? Simple.BIGINT : Simple.DOUBLE;
    }
    return other instanceof Interval ? null : other;
  }
}
