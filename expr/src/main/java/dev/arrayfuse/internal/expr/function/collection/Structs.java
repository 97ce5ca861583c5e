package dev.arrayfuse.internal.expr.function.collection;

import dev.arrayfuse.internal.expr.Outcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The methods of the intrinsics that only move values about.
public final class Structs {
  private Structs() {}

  static @Nullable Object field(List<?> struct, int ordinal, Outcome outcome) {
    return Lists.result(struct.get(ordinal), outcome);
  }

  public static Object retype(Object value) {
    return value;
  }

  static List<?> zip(Object[] arrays) {
    int length = 0;
    for (Object array : arrays) {
      length = Math.max(length, ((List<?>) array).size());
    }
    List<List<?>> structs = new ArrayList<>(length);
    for (int i = 0; i < length; i++) {
      @Nullable Object[] fields = new Object[arrays.length];
      for (int j = 0; j < arrays.length; j++) {
        List<?> array = (List<?>) arrays[j];
        fields[j] = i < array.size() ? array.get(i) : null;
      }
      structs.add(Arrays.asList(fields));
    }
    return structs;
  }
}
