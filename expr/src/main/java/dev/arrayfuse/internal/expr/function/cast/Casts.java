package dev.arrayfuse.internal.expr.function.cast;

import static dev.arrayfuse.internal.expr.function.table.Conditions.CAST_INVALID_INPUT;
import static dev.arrayfuse.internal.expr.function.table.Conditions.CAST_OVERFLOW;
import static dev.arrayfuse.internal.expr.function.table.Conditions.DECIMAL_OUT_OF_SUPPORTED_RANGE;
import static dev.arrayfuse.internal.expr.function.table.Implementation.method;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.number.Decimals;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// `CAST` and `TRY_CAST`.
public final class Casts {
  /// The resolver gives it its result type and its mode.
  public static final Implementation CAST = method(Casts::cast).lowersTo(Intrinsic.CAST);

  private Casts() {}

  static @Nullable Object cast(Site site, Object value, Outcome outcome) {
    DataType from = site.parameters().getFirst();
    DataType to = site.result();
    if (value instanceof List<?> nested) {
      return to == Simple.STRING
          ? NestedText.of(site, nested, outcome)
          : NestedCasts.cast(site, nested, outcome);
    }
    if (from.equals(to)) {
      return value;
    }
    if (Types.isTemporal(from) || Types.isTemporal(to)) {
      return TemporalCasts.cast(site, value, outcome);
    }
    return switch (value) {
      case Text text ->
          to == Simple.STRING || to == Simple.BINARY ? text : fromString(site, text, outcome);
      case Boolean truth ->
          to == Simple.STRING
              ? Text.of(truth.toString())
              : fromNumber(site, truth ? 1 : 0, outcome);
      default -> fromNumber(site, (Number) value, outcome);
    };
  }

  private static @Nullable Object fromNumber(Site site, Number value, Outcome outcome) {
    return switch (site.result()) {
      case Simple.BOOLEAN -> value.doubleValue() != 0;
      case Simple.STRING ->
          Text.of(
              value instanceof BigDecimal decimal && site.isStrict()
                  ? decimal.toPlainString()
                  : value.toString());
      case Simple.BINARY -> toBytes(value, site.parameters().getFirst());
      case Simple.FLOAT -> value.floatValue();
      case Simple.DOUBLE -> value.doubleValue();
      case Decimal _ -> toDecimal(site, value, outcome);
      default -> toInteger(site, value, outcome);
    };
  }

  private static @Nullable BigDecimal toDecimal(Site site, Number value, Outcome outcome) {
    if (value instanceof BigDecimal decimal) {
      return Decimals.fit(site, decimal, outcome);
    }
    if (!Double.isFinite(value.doubleValue())) {
      outcome.setNull();
      return null;
    }
    boolean isFloating = value instanceof Float || value instanceof Double;
    return Decimals.fit(
        site,
        isFloating
            ? BigDecimal.valueOf(value.doubleValue())
            : BigDecimal.valueOf(value.longValue()),
        outcome);
  }

  /// Big-endian, in the width of the integer's type.
  private static Text toBytes(Number value, DataType integer) {
    byte[] bytes = new byte[(Long.bitCount(Types.max(integer)) + 1) / Byte.SIZE];
    for (int i = 0; i < bytes.length; i++) {
      bytes[bytes.length - 1 - i] = (byte) (value.longValue() >> (i * Byte.SIZE));
    }
    return Text.wrap(bytes);
  }

  private static Number toInteger(Site site, Number value, Outcome outcome) {
    DataType type = site.result();
    if (site.isStrict() && !fits(value, type)) {
      outcome.fail(
          CAST_OVERFLOW,
          "The value %s of the type %s cannot be cast to %s due to an overflow. Use try_cast to"
              + " get NULL instead.",
          value,
          site.parameters().getFirst().sql(),
          type.sql());
    }
    // A float saturates at the bounds of INT before it wraps into a narrower type.
    return Types.box(type == Simple.BIGINT ? value.longValue() : value.intValue(), type);
  }

  private static boolean fits(Number value, DataType integer) {
    return switch (value) {
      case BigDecimal decimal -> Decimals.fits(decimal, integer);
      case Float _, Double _ -> {
        double max = (double) Types.max(integer);
        yield Math.floor(value.doubleValue()) <= max && Math.ceil(value.doubleValue()) >= -max - 1;
      }
      default -> Types.fits(value.longValue(), integer);
    };
  }

  private static @Nullable Object fromString(Site site, Text text, Outcome outcome) {
    Object value = ScalarReader.parse(text, site.result(), site.isStrict());
    if (value == null) {
      site.failOrNull(
          outcome,
          CAST_INVALID_INPUT,
          "The value '%s' of the type STRING cannot be cast to %s because it is malformed. Use"
              + " try_cast to get NULL instead.",
          text,
          site.result().sql());
    }
    if (!(value instanceof BigDecimal decimal)) {
      return value;
    }
    if (decimal.signum() != 0
        && (long) decimal.precision() - decimal.scale() > Decimals.MAX_PRECISION) {
      site.failOrNull(
          outcome,
          DECIMAL_OUT_OF_SUPPORTED_RANGE,
          "The value '%s' has more than 38 digits before the point.",
          text);
      return null;
    }
    return Decimals.fit(site, decimal, outcome);
  }
}
