package dev.arrayfuse.internal.expr.function.collection;

import static dev.arrayfuse.internal.expr.function.table.Conditions.DUPLICATED_MAP_KEY;
import static dev.arrayfuse.internal.expr.function.table.Conditions.MAP_LENGTHS_DIFFER;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.order.Comparisons;
import dev.arrayfuse.internal.expr.function.order.Keys;
import dev.arrayfuse.internal.expr.function.table.Conditions;
import dev.arrayfuse.internal.expr.function.table.RecordedOutcome;
import dev.arrayfuse.internal.expr.function.text.Regexes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The methods that check or match the keys of maps. A map is the list of its entries.
final class Maps {
  private Maps() {}

  static List<?> of(@Nullable Object[] keysAndValues, Outcome outcome) {
    List<List<?>> entries = new ArrayList<>(keysAndValues.length / 2);
    for (int i = 0; i < keysAndValues.length; i += 2) {
      entries.add(Arrays.asList(keysAndValues[i], keysAndValues[i + 1]));
    }
    return fromEntries(entries, outcome);
  }

  static List<?> fromArrays(List<?> keys, List<?> values, Outcome outcome) {
    if (keys.size() != values.size()) {
      outcome.fail(
          MAP_LENGTHS_DIFFER, "There are %s keys but %s values.", keys.size(), values.size());
      return List.of();
    }
    return fromEntries(Structs.zip(new Object[] {keys, values}), outcome);
  }

  static List<?> concat(Object[] maps, Outcome outcome) {
    List<@Nullable Object> entries = new ArrayList<>();
    for (Object map : maps) {
      entries.addAll((List<?>) map);
    }
    return fromEntries(entries, outcome);
  }

  /// Null if an entry is, whatever is wrong with the others.
  static List<?> fromEntries(List<?> entries, Outcome outcome) {
    for (Object entry : entries) {
      if (entry == null) {
        outcome.setNull();
        return List.of();
      }
    }
    Set<@Nullable Object> seen = HashSet.newHashSet(entries.size());
    for (Object entry : entries) {
      Object key = key(entry);
      if (key == null) {
        Conditions.failOnNullKey(outcome);
        break;
      }
      if (!seen.add(Keys.of(key))) {
        outcome.fail(DUPLICATED_MAP_KEY, "The map has the key %s twice.", key);
        break;
      }
    }
    return entries;
  }

  /// Both separators are regular expressions.
  static List<?> fromString(Text text, Text betweenEntries, Text afterKey, Outcome outcome) {
    List<List<?>> entries = new ArrayList<>();
    RecordedOutcome report = new RecordedOutcome();
    for (Text entry : Regexes.split(text, betweenEntries, -1, report).toList()) {
      List<@Nullable Text> parts =
          Regexes.split(Objects.requireNonNull(entry), afterKey, 2, report).toList();
      if (!parts.isEmpty()) {
        entries.add(Arrays.asList(parts.getFirst(), parts.size() < 2 ? null : parts.getLast()));
      }
    }
    if (report.forwardFailure(outcome)) {
      return List.of();
    }
    return fromEntries(entries, outcome);
  }

  static @Nullable Object get(List<?> map, Object key, Outcome outcome) {
    for (Object entry : map) {
      if (Comparisons.equal(key(entry), key)) {
        return Lists.result(value(entry), outcome);
      }
    }
    return Lists.result(null, outcome);
  }

  static boolean containsKey(List<?> map, Object key) {
    return map.stream().anyMatch(entry -> Comparisons.equal(key(entry), key));
  }

  /// A struct of the key and both its values for each key of either map, the first's first.
  static List<?> match(List<?> left, List<?> right) {
    Map<@Nullable Object, List<@Nullable Object>> byKey = new LinkedHashMap<>();
    for (Object entry : left) {
      byKey.putIfAbsent(
          Keys.of(key(entry)), Arrays.asList(Keys.normalized(key(entry)), value(entry), null));
    }
    // A cast can leave a key twice in a map, and then the first counts.
    Set<@Nullable Object> seen = HashSet.newHashSet(right.size());
    for (Object entry : right) {
      Object key = Keys.of(key(entry));
      if (seen.add(key)) {
        byKey
            .computeIfAbsent(key, _ -> Arrays.asList(Keys.normalized(key(entry)), null, null))
            .set(2, value(entry));
      }
    }
    return new ArrayList<>(byKey.values());
  }

  private static @Nullable Object key(Object entry) {
    return ((List<?>) entry).getFirst();
  }

  private static @Nullable Object value(Object entry) {
    return ((List<?>) entry).getLast();
  }
}
