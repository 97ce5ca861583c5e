package dev.arrayfuse.internal.parity.random;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Text;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Writes values as Spark SQL.
public final class Literals {
  private Literals() {}

  /// An expression of exactly that type, which is safe as an operand.
  public static String of(DataType type, @Nullable Object value) {
    return switch (value) {
      case null -> "CAST(NULL AS " + type.sql() + ")";
      case Boolean flag -> flag.toString();
      case Text text -> text(type, text);
      case BigDecimal number -> Rule.cast("'" + number.toPlainString() + "'", type);
      case Number count when !RandomTypes.isNumber(type) -> temporal(type, count.longValue());
      case List<?> values when type instanceof DataType.Struct(List<Field> fields) ->
          Rule.call(
              "named_struct",
              IntStream.range(0, fields.size())
                  .mapToObj(i -> named(fields.get(i), of(fields.get(i).type(), values.get(i))))
                  .toArray(String[]::new));
      case List<?> entries when type instanceof DataType.MapOf map -> map(map, entries);
      case Byte number -> signed(number + "Y");
      case Short number -> signed(number + "S");
      case Integer number -> signed(number.toString());
      case Long number -> signed(number + "L");
      case Float number -> real(type, number, "F");
      case Double number -> real(type, number, "D");
      case List<?> elements when elements.isEmpty() -> "CAST(array() AS " + type.sql() + ")";
      case List<?> elements ->
          elements.stream()
              .map(element -> of(RandomTypes.elementOf(type), element))
              .collect(Collectors.joining(", ", "array(", ")"));
      default -> throw new IllegalArgumentException("no literal is written for " + type.sql());
    };
  }

  static String struct(List<Field> fields, Function<Field, String> value) {
    return Rule.call(
        "named_struct",
        fields.stream().map(field -> named(field, value.apply(field))).toArray(String[]::new));
  }

  private static String named(Field field, String value) {
    return text(Simple.STRING, Text.of(field.name())) + ", " + value;
  }

  private static String map(DataType.MapOf type, List<?> entries) {
    String[] pairs =
        entries.stream()
            .map(entry -> (List<?>) entry)
            .map(pair -> of(type.key(), pair.getFirst()) + ", " + of(type.value(), pair.getLast()))
            .toArray(String[]::new);
    return pairs.length == 0 ? Rule.cast("map()", type) : Rule.call("map", pairs);
  }

  private static String text(DataType type, Text text) {
    String binary = "X'" + HexFormat.of().formatHex(text.bytes()) + "'";
    String string = text.toString();
    if (type == Simple.BINARY) {
      return binary;
    }
    return Text.of(string).equals(text) && string.chars().noneMatch(Character::isISOControl)
        ? "'" + string.replace("\\", "\\\\").replace("'", "\\'") + "'"
        : Rule.cast(binary, type);
  }

  /// From its days, months or microseconds.
  private static String temporal(DataType type, long count) {
    if (type instanceof DataType.Interval interval) {
      return Rule.cast(
          interval.isYearMonth()
              ? "INTERVAL '" + count + "' MONTH"
              : "INTERVAL '" + BigDecimal.valueOf(count, 6).toPlainString() + "' SECOND",
          type);
    }
    if (type == Simple.TIMESTAMP_NTZ) {
      LocalDateTime time =
          LocalDateTime.ofInstant(Instant.EPOCH.plus(count, ChronoUnit.MICROS), ZoneOffset.UTC);
      return "TIMESTAMP_NTZ '" + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) + "'";
    }
    return type == Simple.DATE
        ? "DATE '" + LocalDate.ofEpochDay(count) + "'"
        : "timestamp_micros(" + count + "L)";
  }

  /// Spark checks a literal's digits against the exact bounds of its type, which the shortest form
  /// of the greatest float exceeds. And a literal has no negative zero.
  private static String real(DataType type, Number number, String suffix) {
    double value = number.doubleValue();
    boolean plain = Math.abs(value) < Float.MAX_VALUE && Double.compare(value, -0.0) != 0;
    return plain ? signed(number + suffix) : "CAST('" + number + "' AS " + type.sql() + ")";
  }

  private static String signed(String literal) {
    return literal.startsWith("-") ? "(" + literal + ")" : literal;
  }
}
