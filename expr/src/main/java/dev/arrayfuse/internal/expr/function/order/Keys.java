package dev.arrayfuse.internal.expr.function.order;

import dev.arrayfuse.internal.expr.Interrupts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Values as the keys of hash tables, where NaN equals NaN and the zeros are equal.
public final class Keys {
  /// An array or a struct. Being comparable keeps a table fast even when hashes collide.
  private record Compound(List<?> value) implements Comparable<Compound> {
    @Override
    public int compareTo(Compound other) {
      return Comparisons.compare(value, other.value);
    }
  }

  private Keys() {}

  /// An object that equals another's exactly when Spark takes the two values for the same.
  public static @Nullable Object of(@Nullable Object value) {
    Object normal = normalized(value);
    return normal instanceof List<?> list ? new Compound(list) : normal;
  }

  public static Set<@Nullable Object> setOf(List<?> values) {
    Set<@Nullable Object> keys = HashSet.newHashSet(values.size());
    for (Object value : values) {
      Interrupts.check();
      keys.add(of(value));
    }
    return keys;
  }

  /// The value with `0.0` for every `-0.0` in it.
  public static @Nullable Object normalized(@Nullable Object value) {
    return switch (value) {
      case Double number when number == 0 -> 0d;
      case Float number when number == 0 -> 0f;
      case List<?> list -> {
        Interrupts.check();
        List<@Nullable Object> copy = new ArrayList<>(list.size());
        for (Object element : list) {
          copy.add(normalized(element));
        }
        yield copy;
      }
      case null, default -> value;
    };
  }
}
