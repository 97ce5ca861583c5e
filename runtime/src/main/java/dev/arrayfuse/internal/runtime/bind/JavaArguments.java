package dev.arrayfuse.internal.runtime.bind;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.user.UserMethod;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The inverse of [JavaValues]: copies a value for a user's function, which may keep or change it.
final class JavaArguments {
  private JavaArguments() {}

  /// The class of the values that [#of] gives.
  static Class<?> classOf(DataType type) {
    return switch (type) {
      case Simple.STRING -> String.class;
      case Simple.BINARY -> byte[].class;
      case Simple.DATE -> LocalDate.class;
      case Simple.TIMESTAMP -> Instant.class;
      case Simple.TIMESTAMP_NTZ -> LocalDateTime.class;
      case Interval interval -> interval.isYearMonth() ? Period.class : Duration.class;
      case DataType.MapOf _ -> Map.class;
      default -> MethodType.methodType(UserMethod.carrier(type)).wrap().returnType();
    };
  }

  static @Nullable Object of(DataType type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (type) {
      case Simple.STRING -> value.toString();
      case Simple.BINARY -> ((Text) value).bytes().clone();
      case Simple.DATE -> LocalDate.ofEpochDay((Integer) value);
      case Simple.TIMESTAMP -> instant((Long) value);
      case Simple.TIMESTAMP_NTZ -> LocalDateTime.ofInstant(instant((Long) value), ZoneOffset.UTC);
      case Interval interval ->
          interval.isYearMonth()
              ? Period.ofMonths((Integer) value).normalized()
              : Duration.of((Long) value, ChronoUnit.MICROS);
      case DataType.Array _, DataType.Struct _ -> parts(type, (List<?>) value);
      case DataType.MapOf(DataType key, DataType item) -> {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Object entry : (List<?>) value) {
          List<?> pair = (List<?>) entry;
          map.put(of(key, pair.getFirst()), of(item, pair.getLast()));
        }
        yield map;
      }
      default -> value;
    };
  }

  private static List<@Nullable Object> parts(DataType type, List<?> values) {
    List<DataType> types = Types.children(type);
    List<@Nullable Object> parts = new ArrayList<>(values.size());
    for (Object value : values) {
      parts.add(of(types.get(type instanceof DataType.Array ? 0 : parts.size()), value));
    }
    return parts;
  }

  private static Instant instant(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }
}
