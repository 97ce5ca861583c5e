package dev.arrayfuse.internal.runtime.bind;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Text;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Copies the Java value of a parameter, or of a user's function, into the form that [Expr.Literal]
/// documents.
public final class JavaValues {
  private static final long MICROS_PER_SECOND = 1_000_000;

  private final String subject;
  private final DataType whole;

  /// @param subject how an error speaks of the value
  JavaValues(String subject, DataType whole) {
    this.subject = subject;
    this.whole = whole;
  }

  /// A literal of the parameter's type is taken as it is.
  public static @Nullable Object boxed(@Nullable Object value, Field parameter) {
    return value instanceof Expr.Literal literal && literal.type().equals(parameter.type())
        ? literal.value()
        : new JavaValues("Parameter :" + parameter.name(), parameter.type()).convert(value);
  }

  @Nullable Object convert(@Nullable Object value) {
    return convert(value, whole);
  }

  private @Nullable Object convert(@Nullable Object value, DataType type) {
    if (value == null) {
      return null;
    }
    Object converted;
    try {
      converted =
          switch (type) {
            case DataType.Array(DataType element) -> array(value, element);
            case DataType.Struct(List<Field> fields) -> struct(value, fields);
            case DataType.MapOf map ->
                value instanceof Map<?, ?> entries ? map(entries, map) : null;
            default -> scalar(value, type);
          };
    } catch (ArithmeticException | NumberFormatException inexact) {
      converted = null;
    }
    if (converted == null) {
      throw invalid(
          "%s cannot hold the %s %s"
              .formatted(type.sql(), value.getClass().getSimpleName(), value));
    }
    return converted;
  }

  private SqlException invalid(String cause) {
    return new SqlException(
        "INVALID_PARAMETER_VALUE",
        "%s is of type %s, and %s.".formatted(subject, whole.sql(), cause));
  }

  private @Nullable Object array(Object value, DataType element) {
    Object array = value instanceof Collection<?> collection ? collection.toArray() : value;
    if (!array.getClass().isArray()) {
      return null;
    }
    List<@Nullable Object> elements = new ArrayList<>();
    for (int i = 0; i < Array.getLength(array); i++) {
      elements.add(convert(Array.get(array, i), element));
    }
    return Collections.unmodifiableList(elements);
  }

  /// From a list of all the fields, or from a map by name, in which a missing field is null.
  private @Nullable Object struct(Object value, List<Field> fields) {
    List<@Nullable Object> values = new ArrayList<>();
    if (value instanceof Map<?, ?> byName) {
      List<String> names = fields.stream().map(Field::name).toList();
      for (Object name : byName.keySet()) {
        if (!(name instanceof String text && names.contains(text))) {
          throw invalid("`" + name + "` is none of the fields " + names);
        }
      }
      fields.forEach(field -> values.add(convert(byName.get(field.name()), field.type())));
    } else if (value instanceof List<?> inOrder && inOrder.size() == fields.size()) {
      fields.forEach(field -> values.add(convert(inOrder.get(values.size()), field.type())));
    } else {
      return null;
    }
    return Collections.unmodifiableList(values);
  }

  private Object map(Map<?, ?> given, DataType.MapOf type) {
    List<Object> entries = new ArrayList<>();
    Set<Object> keys = new HashSet<>();
    for (Map.Entry<?, ?> entry : given.entrySet()) {
      Object key = convert(entry.getKey(), type.key());
      if (key == null || !keys.add(key)) {
        throw invalid(
            key == null
                ? "a map's key cannot be null"
                : "a map has the key " + entry.getKey() + " twice");
      }
      entries.add(Arrays.asList(key, convert(entry.getValue(), type.value())));
    }
    return Collections.unmodifiableList(entries);
  }

  /// Null, or an exception, unless the type holds the value. As in Spark, nanoseconds are dropped.
  private static @Nullable Object scalar(Object value, DataType type) {
    return switch (value) {
      case Boolean _ when type == Simple.BOOLEAN -> value;
      case Number number -> number(number, type);
      case CharSequence text when type == Simple.STRING -> Text.of(text.toString());
      case byte[] bytes when type == Simple.BINARY -> Text.wrap(bytes.clone());
      case LocalDate date when type == Simple.DATE -> Math.toIntExact(date.toEpochDay());
      case Instant instant when type == Simple.TIMESTAMP ->
          micros(instant.getEpochSecond(), instant.getNano());
      case OffsetDateTime time -> scalar(time.toInstant(), type);
      case ZonedDateTime time -> scalar(time.toInstant(), type);
      case LocalDateTime time when type == Simple.TIMESTAMP_NTZ ->
          scalar(time.toInstant(ZoneOffset.UTC), Simple.TIMESTAMP);
      case Period period when type instanceof Interval interval && interval.isYearMonth() -> {
        int months = Math.toIntExact(period.toTotalMonths());
        yield period.withYears(0).withMonths(0).isZero() && months % step(interval) == 0
            ? months
            : null;
      }
      case Duration duration when type instanceof Interval interval && !interval.isYearMonth() -> {
        long micros = micros(duration.toSeconds(), duration.toNanosPart());
        yield micros % step(interval) == 0 ? micros : null;
      }
      default -> null;
    };
  }

  private static long micros(long seconds, int nanos) {
    return BigDecimal.valueOf(seconds)
        .movePointRight(6)
        .add(BigDecimal.valueOf(nanos / 1000))
        .longValueExact();
  }

  /// The months or microseconds between two neighbouring values.
  private static long step(Interval type) {
    return switch (type.end()) {
      case YEAR -> 12;
      case MONTH, SECOND -> 1;
      case DAY -> 86_400 * MICROS_PER_SECOND;
      case HOUR -> 3600 * MICROS_PER_SECOND;
      case MINUTE -> 60 * MICROS_PER_SECOND;
    };
  }

  /// Exactly or, for a float, to the nearest.
  private static @Nullable Object number(Number number, DataType type) {
    if (type == Simple.DOUBLE) {
      return number.doubleValue();
    }
    if (type == Simple.FLOAT) {
      boolean overflows =
          Float.isInfinite(number.floatValue()) && Double.isFinite(number.doubleValue());
      return overflows ? null : number.floatValue();
    }
    BigDecimal exact = new BigDecimal(number.toString());
    return switch (type) {
      case Simple.TINYINT -> exact.byteValueExact();
      case Simple.SMALLINT -> exact.shortValueExact();
      case Simple.INT -> exact.intValueExact();
      case Simple.BIGINT -> exact.longValueExact();
      case DataType.Decimal(int precision, int scale) -> {
        // Tested first, since to rescale 1e300000000 takes minutes.
        long whole = (long) exact.precision() - exact.scale();
        boolean isInRange = exact.signum() == 0 || (whole <= precision - scale && whole > -scale);
        yield isInRange ? exact.setScale(scale, RoundingMode.UNNECESSARY) : null;
      }
      default -> null;
    };
  }
}
