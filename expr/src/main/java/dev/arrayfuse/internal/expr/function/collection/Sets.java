package dev.arrayfuse.internal.expr.function.collection;

import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.function.order.Keys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Arrays as sets. A result keeps the order of first appearance, and has no `-0.0`.
public final class Sets {
  private Sets() {}

  /// The first index of each value, for [#indexOf].
  public static Map<?, Integer> indexes(List<?> array) {
    Map<@Nullable Object, Integer> indexes = HashMap.newHashMap(array.size());
    for (int i = 0; i < array.size(); i++) {
      indexes.putIfAbsent(Keys.of(array.get(i)), i);
    }
    return indexes;
  }

  public static int indexOf(Map<?, Integer> indexes, Object value, int ifAbsent) {
    return indexes.getOrDefault(Keys.of(value), ifAbsent);
  }

  public static List<?> distinct(List<?> array) {
    return appendUnseen(new ArrayList<>(), array, HashSet.newHashSet(array.size()));
  }

  static List<?> union(List<?> a, List<?> b) {
    Set<@Nullable Object> seen = HashSet.newHashSet(Math.max(a.size(), b.size()));
    return appendUnseen(appendUnseen(new ArrayList<>(), a, seen), b, seen);
  }

  static List<?> except(List<?> a, List<?> b) {
    return appendUnseen(new ArrayList<>(), a, Keys.setOf(b));
  }

  static List<?> intersect(List<?> a, List<?> b) {
    Set<@Nullable Object> wanted = Keys.setOf(b);
    List<@Nullable Object> common = new ArrayList<>();
    for (Object element : a) {
      if (wanted.remove(Keys.of(element))) {
        common.add(Keys.normalized(element));
      }
    }
    return common;
  }

  static boolean overlap(List<?> a, List<?> b, Outcome outcome) {
    if (a.isEmpty() || b.isEmpty()) {
      return false;
    }
    boolean isFirstShorter = a.size() < b.size();
    Set<@Nullable Object> keys = Keys.setOf(isFirstShorter ? a : b);
    boolean sawNull = keys.remove(null);
    for (Object element : isFirstShorter ? b : a) {
      if (keys.contains(Keys.of(element))) {
        return true;
      }
      sawNull |= element == null;
    }
    if (sawNull) {
      outcome.setNull();
    }
    return false;
  }

  private static List<@Nullable Object> appendUnseen(
      List<@Nullable Object> result, List<?> array, Set<@Nullable Object> seen) {
    for (Object element : array) {
      Interrupts.check();
      if (seen.add(Keys.of(element))) {
        result.add(Keys.normalized(element));
      }
    }
    return result;
  }
}
