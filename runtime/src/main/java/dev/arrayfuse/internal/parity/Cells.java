package dev.arrayfuse.internal.parity;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Compares and prints the values that Arrow's `getObject` gives. Results are read that way, and
/// not with this project's own readers, so that a fault in those cannot hide itself.
final class Cells {
  private static final int MOST_ELEMENTS = 24;

  private Cells() {}

  /// Floats must have the same bits, except that any NaN equals any other.
  static boolean same(@Nullable Object a, @Nullable Object b) {
    if (a instanceof List<?> left && b instanceof List<?> right) {
      return left.size() == right.size() && commonPrefix(left, right) == left.size();
    }
    if (a instanceof Map<?, ?> left && b instanceof Map<?, ?> right) {
      return left.keySet().equals(right.keySet())
          && left.keySet().stream().allMatch(key -> same(left.get(key), right.get(key)));
    }
    return Objects.deepEquals(a, b);
  }

  /// The first element that differs, for lists too long to be shown whole.
  static String whereDifferent(@Nullable Object a, @Nullable Object b) {
    if (a instanceof List<?> left && b instanceof List<?> right) {
      int index = commonPrefix(left, right);
      if (index >= MOST_ELEMENTS && index < Math.min(left.size(), right.size())) {
        return ", where element %s is %s and not %s"
            .formatted(index, show(left.get(index)), show(right.get(index)));
      }
    }
    return "";
  }

  static String show(@Nullable Object value) {
    return switch (value) {
      case null -> "null";
      case byte[] bytes -> "X'" + HexFormat.of().formatHex(bytes) + "'";
      case List<?> list ->
          list.stream()
              .limit(MOST_ELEMENTS)
              .map(Cells::show)
              .collect(
                  Collectors.joining(
                      ", ",
                      "[",
                      list.size() > MOST_ELEMENTS ? ", ... " + list.size() + " in all]" : "]"));
      case Map<?, ?> fields ->
          fields.entrySet().stream()
              .map(field -> field.getKey() + ": " + show(field.getValue()))
              .collect(Collectors.joining(", ", "{", "}"));
      default -> value.toString();
    };
  }

  private static int commonPrefix(List<?> left, List<?> right) {
    int length = 0;
    while (length < Math.min(left.size(), right.size())
        && same(left.get(length), right.get(length))) {
      length++;
    }
    return length;
  }
}
