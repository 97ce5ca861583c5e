package dev.arrayfuse.internal.expr.function.collection;

import static dev.arrayfuse.internal.expr.function.table.Conditions.INVALID_LENGTH;
import static dev.arrayfuse.internal.expr.function.table.Conditions.INVALID_START;
import static dev.arrayfuse.internal.expr.function.table.Conditions.SIZE_LIMIT;

import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Weight;
import dev.arrayfuse.internal.expr.function.order.Comparisons;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The functions that cut, join and reorder arrays.
final class Splices {
  private Splices() {}

  static List<?> concat(Object[] arrays, Outcome outcome) {
    return flatten(Arrays.asList(arrays), outcome);
  }

  static List<?> flatten(List<?> arrays, Outcome outcome) {
    long length = 0;
    for (Object array : arrays) {
      if (array == null) {
        outcome.setNull();
        return List.of();
      }
      length += ((List<?>) array).size();
    }
    if (isTooLong(length, SIZE_LIMIT, outcome)) {
      return List.of();
    }
    if (!arrays.isEmpty()
        && arrays.getFirst() instanceof List<?> head
        && head.size() >= Math.max(Extended.SHORTEST, length - head.size())) {
      return new Extended(head, joined(arrays.subList(1, arrays.size()), length - head.size()));
    }
    return joined(arrays, length);
  }

  private static List<?> joined(List<?> arrays, long length) {
    List<@Nullable Object> all = new ArrayList<>((int) length);
    for (Object array : arrays) {
      all.addAll((List<?>) array);
    }
    return all;
  }

  static List<?> slice(List<?> array, int start, int length, Outcome outcome) {
    if (start == 0) {
      outcome.fail(
          INVALID_START, "A slice cannot start at 0. The first element is 1, and the last -1.");
      return List.of();
    }
    if (length < 0) {
      outcome.fail(INVALID_LENGTH, "The length of a slice cannot be negative, as %s is.", length);
      return List.of();
    }
    int from = start > 0 ? start - 1 : array.size() + start;
    if (from < 0 || from >= array.size()) {
      return List.of();
    }
    // A copy, since a view of a view in an accumulator would nest once for each element.
    return new ArrayList<>(array.subList(from, from + Math.min(length, array.size() - from)));
  }

  /// A position past either end pads the array with nulls.
  static List<?> insert(
      @Nullable List<?> array,
      @Nullable Integer position,
      @Nullable Object element,
      Outcome outcome) {
    if (array == null || position == null) {
      outcome.setNull();
      return List.of();
    }
    if (position == 0) {
      Lists.failOnIndexZero(outcome);
      return List.of();
    }
    long length = Math.max(array.size() + 1L, Math.abs((long) position));
    if (isTooLong(length, SIZE_LIMIT, outcome)) {
      return List.of();
    }
    if (array.size() >= Extended.SHORTEST && (position == -1 || position == array.size() + 1)) {
      return new Extended(array, Collections.singletonList(element));
    }
    List<@Nullable Object> result = new ArrayList<>((int) length);
    result.addAll(array);
    result.addAll(
        position > 0 ? array.size() : 0,
        Collections.nCopies((int) length - 1 - array.size(), null));
    result.add(position > 0 ? position - 1 : (int) length + position, element);
    return result;
  }

  /// What the element holds counts too, or a repeat of a repeat would get past the limit.
  static List<?> repeat(
      Site site, @Nullable Object element, @Nullable Integer count, Outcome outcome) {
    if (count == null) {
      outcome.setNull();
      return List.of();
    }
    long each =
        count <= 1
            ? 1
            : 1 + Weight.of(element, site.parameters().getFirst(), Limits.ARRAY_LENGTH / count);
    return isTooLong(each * count, SIZE_LIMIT, outcome)
        ? List.of()
        : Collections.nCopies(Math.max(count, 0), element);
  }

  static List<?> reverse(List<?> array) {
    List<?> copy = new ArrayList<>(array);
    Collections.reverse(copy);
    return copy;
  }

  /// Stable. A null is the least.
  static List<?> sort(List<?> array, boolean isAscending) {
    Comparator<@Nullable Object> order = Comparisons::compare;
    return sorted(array, isAscending ? order : order.reversed());
  }

  static List<?> sortNullsLast(List<?> array) {
    return sorted(array, Comparator.nullsLast(Comparisons::compare));
  }

  /// Fails the call if an array of that length is past the limit.
  static boolean isTooLong(long length, String condition, Outcome outcome) {
    if (length > Limits.ARRAY_LENGTH) {
      outcome.fail(
          condition,
          "The array would have more than the limit of %,d elements.",
          Limits.ARRAY_LENGTH);
    }
    return length > Limits.ARRAY_LENGTH;
  }

  private static List<?> sorted(List<?> array, Comparator<@Nullable Object> order) {
    List<?> copy = new ArrayList<>(array);
    copy.sort(
        (a, b) -> {
          Interrupts.check();
          return order.compare(a, b);
        });
    return copy;
  }
}
