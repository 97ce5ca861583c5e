package dev.arrayfuse.internal.perf.workload;

import java.util.ArrayList;
import java.util.List;

/// A projection over [Rows#SCHEMA] that is hard to plan: as a tree, it doubles with each output.
public final class Diamonds {
  private Diamonds() {}

  /// Each output joins two transforms of the one before.
  public static List<String> select(int count) {
    List<String> select = new ArrayList<>(List.of("a AS d0"));
    for (int i = 1; i <= count; i++) {
      select.add(
          """
          zip_with(transform(d%s, x -> x + k), transform(d%<s, x -> x * 3), \
          (p, q) -> (p + q) %% 1000) AS d%s"""
              .formatted(i - 1, i));
    }
    return select;
  }
}
