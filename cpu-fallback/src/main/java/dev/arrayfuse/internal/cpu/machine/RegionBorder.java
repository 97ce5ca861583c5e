package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.fused.Specializer;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Finds where a loop's [Region] begins.
final class RegionBorder {
  /// A longer calculation would not fit one generated loop, so the primitives do its first part.
  private static final int LONGEST_CALCULATION = 48;

  /// All the inputs are alive at once.
  private static final int MOST_INPUTS = 64;

  private static final int MOST_VALUES = 2000;

  private RegionBorder() {}

  /// The values that the primitives must compute before a region can give `wanted`, unless that
  /// region would be too large.
  static Optional<List<Value>> of(Loop loop, List<Value> wanted) {
    Map<Value, Integer> lengths = plainValues(loop);
    List<Value> border = new ArrayList<>();
    Set<Value> seen = new HashSet<>();
    Deque<Value> pending = new ArrayDeque<>(wanted);
    while (!pending.isEmpty()) {
      Value value = pending.pop();
      if (!seen.add(value) || !value.domain().equals(loop.domain())) {
        continue;
      }
      if (lengths.containsKey(value)) {
        pending.addAll(value.operands());
      } else if (!(value.node() instanceof Node.Index)) {
        border.add(value);
      }
    }
    return border.size() <= MOST_INPUTS && seen.size() <= MOST_VALUES
        ? Optional.of(border)
        : Optional.empty();
  }

  /// Each value that a generated loop could compute, with the operations on numbers that it takes.
  /// Those on booleans are mostly of validity and failure, and usually vanish.
  private static Map<Value, Integer> plainValues(Loop loop) {
    Map<Value, Integer> lengths = new HashMap<>();
    for (Step step : loop.steps()) {
      if (step instanceof Step.Compute(Value value)
          && value.node() instanceof Node.Apply apply
          && Specializer.takes(apply)) {
        int length = value.lane() == Lane.BOOL ? 0 : 1;
        for (Value operand : apply.operands()) {
          int more = lengths.getOrDefault(operand, 0);
          length = value.lane() == Lane.BOOL ? Math.max(length, more) : length + more;
        }
        if (length <= LONGEST_CALCULATION) {
          lengths.put(value, length);
        }
      }
    }
    return lengths;
  }
}
