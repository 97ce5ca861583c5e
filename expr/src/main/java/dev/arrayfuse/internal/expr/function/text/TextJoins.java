package dev.arrayfuse.internal.expr.function.text;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextBuilder;
import dev.arrayfuse.internal.expr.TextList;
import dev.arrayfuse.internal.expr.TextView;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The string functions that join. Each measures first, so that it builds nothing that is too
/// large.
public final class TextJoins {
  private TextJoins() {}

  public static TextView concat(TextView[] parts, Outcome outcome) {
    return join(parts, 0, Text.EMPTY, outcome);
  }

  /// `concat_ws` of a separator and strings.
  static TextView concatWs(@Nullable TextView[] values, Outcome outcome) {
    TextView separator = values[0];
    return separator == null ? none(outcome) : join(values, 1, separator, outcome);
  }

  /// `concat_ws` of a separator and one array.
  static TextView concatArrayWs(
      @Nullable TextView separator, @Nullable TextList parts, Outcome outcome) {
    return separator == null
        ? none(outcome)
        : parts == null ? Text.EMPTY : join(parts, separator, outcome);
  }

  /// `concat_ws` of a separator, and strings and arrays in any order.
  static TextView concatMixedWs(@Nullable Object[] values, Outcome outcome) {
    List<@Nullable Object> flat = new ArrayList<>();
    for (Object value : values) {
      if (value instanceof List<?> array) {
        flat.addAll(array);
      } else {
        flat.add(value);
      }
    }
    return concatWs(flat.toArray(TextView[]::new), outcome);
  }

  /// `array_join`, which skips the nulls.
  public static TextView join(TextList parts, TextView separator, Outcome outcome) {
    return joinReplacing(parts, separator, null, outcome);
  }

  /// `array_join` with what stands for a null.
  public static TextView joinReplacing(
      TextList parts, TextView separator, @Nullable TextView replacement, Outcome outcome) {
    long size = -separator.length();
    for (int i = 0; i < parts.size(); i++) {
      size += size(orElse(parts.get(i), replacement), separator);
    }
    if (Strings.isTooLarge(size, outcome)) {
      return Text.EMPTY;
    }
    TextBuilder joined = outcome.newText();
    boolean isFirst = true;
    for (int i = 0; i < parts.size(); i++) {
      isFirst = append(joined, orElse(parts.get(i), replacement), separator, isFirst);
    }
    return joined.finish();
  }

  private static TextView join(
      @Nullable TextView[] parts, int from, TextView separator, Outcome outcome) {
    long size = -separator.length();
    for (int i = from; i < parts.length; i++) {
      size += size(parts[i], separator);
    }
    if (Strings.isTooLarge(size, outcome)) {
      return Text.EMPTY;
    }
    TextBuilder joined = outcome.newText();
    boolean isFirst = true;
    for (int i = from; i < parts.length; i++) {
      isFirst = append(joined, parts[i], separator, isFirst);
    }
    return joined.finish();
  }

  private static long size(@Nullable TextView part, TextView separator) {
    return part == null ? 0 : (long) part.length() + separator.length();
  }

  /// Returns whether the next part is still the first.
  private static boolean append(
      TextBuilder joined, @Nullable TextView part, TextView separator, boolean isFirst) {
    if (part == null) {
      return isFirst;
    }
    if (!isFirst && separator.length() > 0) {
      joined.append(separator);
    }
    joined.append(part);
    return false;
  }

  private static @Nullable TextView orElse(@Nullable TextView part, @Nullable TextView other) {
    return part != null ? part : other;
  }

  private static TextView none(Outcome outcome) {
    outcome.setNull();
    return Text.EMPTY;
  }
}
