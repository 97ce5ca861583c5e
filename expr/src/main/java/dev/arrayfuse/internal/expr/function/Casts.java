package dev.arrayfuse.internal.expr.function;

import static dev.arrayfuse.internal.expr.function.Conditions.CAST_INVALID_INPUT;
import static dev.arrayfuse.internal.expr.function.Conditions.CAST_OVERFLOW;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// `CAST` and `TRY_CAST`.
final class Casts {
  private Casts() {}

  static @Nullable Object cast(Site site, Object value, Outcome outcome) {
    if (Types.isTemporal(site.parameters().getFirst()) || Types.isTemporal(site.result())) {
      return TemporalCasts.cast(site, value, outcome);
    }
    if (site.result() == Simple.STRING) {
      return Text.of(text(value));
    }
    return switch (value) {
      case List<?> array -> fromArray(site, array, outcome);
      case Text text -> fromString(site, text.toString(), outcome);
      case Boolean truth -> fromNumber(site, truth ? 1 : 0, outcome);
      default -> fromNumber(site, (Number) value, outcome);
    };
  }

  static boolean fits(BigDecimal value, DataType integer) {
    BigInteger whole = value.toBigInteger();
    return whole.bitLength() < Long.SIZE && Types.fits(whole.longValue(), integer);
  }

  private static @Nullable Object fromNumber(Site site, Number value, Outcome outcome) {
    return switch (site.result()) {
      case Simple.BOOLEAN -> value.doubleValue() != 0;
      case Simple.FLOAT -> value.floatValue();
      case Simple.DOUBLE -> value.doubleValue();
      case Decimal _ -> {
        if (!Double.isFinite(value.doubleValue())) {
          outcome.setNull();
          yield null;
        }
        boolean isFloat = value instanceof Float;
        String digits = isFloat ? Double.toString(value.doubleValue()) : value.toString();
        yield Decimals.fit(site, new BigDecimal(digits), outcome);
      }
      default -> toInteger(site, value, outcome);
    };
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
      case BigDecimal decimal -> fits(decimal, integer);
      case Float _, Double _ -> {
        double max = (double) Types.max(integer);
        yield Math.floor(value.doubleValue()) <= max && Math.ceil(value.doubleValue()) >= -max - 1;
      }
      default -> Types.fits(value.longValue(), integer);
    };
  }

  private static @Nullable Object fromString(Site site, String text, Outcome outcome) {
    Object value = Texts.parse(text, site.result(), site.isStrict());
    if (value == null) {
      site.failOrNull(
          outcome,
          CAST_INVALID_INPUT,
          "The value '%s' of the type STRING cannot be cast to %s because it is malformed. Use"
              + " try_cast to get NULL instead.",
          text,
          site.result().sql());
    }
    return value instanceof BigDecimal decimal ? Decimals.fit(site, decimal, outcome) : value;
  }

  private static List<?> fromArray(Site site, List<?> array, Outcome outcome) {
    DataType from = ((Array) site.parameters().getFirst()).element();
    DataType to = ((Array) site.result()).element();
    Site each = new Site(List.of(from), to, site.mode(), site.zone());
    List<@Nullable Object> results = new ArrayList<>(array.size());
    for (Object element : array) {
      Report report = new Report();
      Object value = element == null ? null : cast(each, element, report);
      if (site.mode() != Mode.TRY && report.forwardFailure(outcome)) {
        break;
      }
      results.add(report.hasValue() ? value : null);
    }
    return results;
  }

  private static String text(@Nullable Object value) {
    if (value instanceof List<?> array) {
      StringJoiner elements = new StringJoiner(", ", "[", "]");
      array.forEach(element -> elements.add(text(element)));
      return elements.toString();
    }
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : String.valueOf(value);
  }
}
