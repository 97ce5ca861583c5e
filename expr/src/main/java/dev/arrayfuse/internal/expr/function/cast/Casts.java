package dev.arrayfuse.internal.expr.function.cast;

import static dev.arrayfuse.internal.expr.function.table.Conditions.CAST_OVERFLOW;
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

  private Casts() {}

  /// The method for those types. Where a string meets an integer, a float, a boolean, a date or a
  /// timestamp, it boxes neither.
  public static Implementation between(DataType from, DataType to) {
    Implementation cast = method(Casts::cast);
    if (from == Simple.STRING) {
      cast =
          switch (to) {
            case Simple.BOOLEAN -> method(NumberTexts::toBoolean);
            case Simple.TINYINT, Simple.SMALLINT, Simple.INT, Simple.BIGINT ->
                method(NumberTexts::toInteger);
            case Simple.FLOAT, Simple.DOUBLE -> method(NumberTexts::toFloating);
            case Decimal _ -> method(NumberTexts::toDecimal);
            case Simple.DATE, Simple.TIMESTAMP, Simple.TIMESTAMP_NTZ -> method(TemporalCasts::read);
            default -> cast;
          };
    } else if (to == Simple.STRING && (from == Simple.BOOLEAN || Types.isInteger(from))) {
      cast = method(NumberTexts::ofBoolean).or(method(NumberTexts::ofInteger));
    }
    return cast.lowersTo(Intrinsic.CAST);
  }

  public static @Nullable Object cast(Site site, Object value, Outcome outcome) {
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
    return switch (site.result()) {
      case Simple.BOOLEAN -> NumberTexts.toBoolean(site, text, outcome);
      case Simple.FLOAT -> (float) NumberTexts.toFloating(site, text, outcome);
      case Simple.DOUBLE -> NumberTexts.toFloating(site, text, outcome);
      case Decimal _ -> NumberTexts.toDecimal(site, text, outcome);
      default -> Types.box(NumberTexts.toInteger(site, text, outcome), site.result());
    };
  }
}
