package dev.arrayfuse.internal.expr.function.collection;

import static dev.arrayfuse.internal.expr.function.table.Conditions.INVALID_ARRAY_INDEX;
import static dev.arrayfuse.internal.expr.function.table.Conditions.INVALID_ELEMENT_INDEX;
import static dev.arrayfuse.internal.expr.function.table.Conditions.INVALID_INDEX_OF_ZERO;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.function.order.Comparisons;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The functions that build an array or look into one.
public final class Lists {
  private static final String OUT_OF_BOUNDS =
      "The index %s is out of bounds. The array has %s elements. For NULL instead, use `%s`.";

  private Lists() {}

  static List<?> of(@Nullable Object[] elements) {
    return Arrays.asList(elements.clone());
  }

  static int size(List<?> array) {
    return array.size();
  }

  static @Nullable Object item(Site site, List<?> array, int index, Outcome outcome) {
    if (index < 0 || index >= array.size()) {
      site.failOrNull(outcome, INVALID_ARRAY_INDEX, OUT_OF_BOUNDS, index, array.size(), "get");
      return null;
    }
    return result(array.get(index), outcome);
  }

  static @Nullable Object elementAt(Site site, List<?> array, int index, Outcome outcome) {
    int size = array.size();
    if (index == 0) {
      failOnIndexZero(outcome);
      return null;
    }
    if (index > size || index < -size) {
      site.failOrNull(outcome, INVALID_ELEMENT_INDEX, OUT_OF_BOUNDS, index, size, "try_element_at");
      return null;
    }
    return result(array.get(index > 0 ? index - 1 : size + index), outcome);
  }

  static boolean contains(List<?> array, Object value, Outcome outcome) {
    boolean sawNull = false;
    for (Object element : array) {
      if (Comparisons.equal(element, value)) {
        return true;
      }
      sawNull |= element == null;
    }
    if (sawNull) {
      outcome.setNull();
    }
    return false;
  }

  static void failOnIndexZero(Outcome outcome) {
    outcome.fail(
        INVALID_INDEX_OF_ZERO,
        "The index 0 is invalid. The first element has index 1, and the last -1.");
  }

  static long position(List<?> array, Object value) {
    for (int i = 0; i < array.size(); i++) {
      if (Comparisons.equal(array.get(i), value)) {
        return i + 1L;
      }
    }
    return 0;
  }

  static @Nullable Object min(List<?> array, Outcome outcome) {
    return result(extreme(array, -1), outcome);
  }

  static @Nullable Object max(List<?> array, Outcome outcome) {
    return result(extreme(array, 1), outcome);
  }

  /// The first of equal values wins, which tells `0.0` from `-0.0`.
  private static @Nullable Object extreme(List<?> array, int direction) {
    Object best = null;
    for (Object element : array) {
      if (element != null && (best == null || Comparisons.compare(element, best) * direction > 0)) {
        best = element;
      }
    }
    return best;
  }

  static @Nullable Object result(@Nullable Object value, Outcome outcome) {
    if (value == null) {
      outcome.setNull();
    }
    return value;
  }

  static List<?> sortZerosApart(List<?> floats) {
    return floats.stream().sorted().toList();
  }

  public static @Nullable Object greatest(@Nullable Object[] values, Outcome outcome) {
    return max(Arrays.asList(values), outcome);
  }

  public static @Nullable Object least(@Nullable Object[] values, Outcome outcome) {
    return min(Arrays.asList(values), outcome);
  }
}
