package dev.arrayfuse.internal.parity.random;

import dev.arrayfuse.internal.expr.DataType;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Writes values as Spark SQL.
public final class Literals {
  private Literals() {}

  /// An expression of exactly that type, which is safe as an operand.
  public static String of(DataType type, @Nullable Object value) {
    return switch (value) {
      case null -> "CAST(NULL AS " + type.sql() + ")";
      case Boolean flag -> flag.toString();
      case Byte number -> signed(number + "Y");
      case Short number -> signed(number + "S");
      case Integer number -> signed(number.toString());
      case Long number -> signed(number + "L");
      case Float number -> real(type, number, "F");
      case Double number -> real(type, number, "D");
      case List<?> elements when elements.isEmpty() -> "CAST(array() AS " + type.sql() + ")";
      case List<?> elements ->
          elements.stream()
              .map(element -> of(Types.elementOf(type), element))
              .collect(Collectors.joining(", ", "array(", ")"));
      default -> throw new IllegalArgumentException("no literal is written for " + type.sql());
    };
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
