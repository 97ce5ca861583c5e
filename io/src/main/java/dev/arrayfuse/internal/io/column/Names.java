package dev.arrayfuse.internal.io.column;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import org.apache.arrow.vector.types.pojo.Field;

/// Matches columns and struct fields by name: without regard to case, but an exact match first.
public final class Names {
  /// The position of a field that nothing matches.
  public static final int ABSENT = -1;

  /// The position of a field whose name is no other's exactly, and fits in more than one way.
  public static final int AMBIGUOUS = -2;

  private Names() {}

  /// What all the spellings of a name share.
  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /// For each wanted field, its position among `own`. Fields of one name match in their order.
  public static int[] match(List<Field> wanted, List<Field> own) {
    Map<String, Queue<Integer>> exact = new HashMap<>();
    for (int i = 0; i < own.size(); i++) {
      exact.computeIfAbsent(own.get(i).getName(), _ -> new ArrayDeque<>()).add(i);
    }
    int[] positions = new int[wanted.size()];
    Arrays.fill(positions, ABSENT);
    Map<String, Integer> suitors = new HashMap<>();
    for (int i = 0; i < positions.length; i++) {
      Queue<Integer> named = exact.get(wanted.get(i).getName());
      if (named == null || named.isEmpty()) {
        suitors.merge(fold(wanted.get(i).getName()), 1, Integer::sum);
      } else {
        positions[i] = named.remove();
      }
    }
    Map<String, Integer> unclaimed = new HashMap<>();
    exact.forEach(
        (name, left) -> left.forEach(i -> unclaimed.merge(fold(name), i, (_, _) -> AMBIGUOUS)));
    for (int i = 0; i < positions.length; i++) {
      String folded = fold(wanted.get(i).getName());
      Integer position = unclaimed.get(folded);
      if (positions[i] == ABSENT && position != null) {
        positions[i] = suitors.getOrDefault(folded, 0) > 1 ? AMBIGUOUS : position;
      }
    }
    return positions;
  }
}
