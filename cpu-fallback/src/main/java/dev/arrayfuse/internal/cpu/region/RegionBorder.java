package dev.arrayfuse.internal.cpu.region;

import dev.arrayfuse.internal.cpu.fused.Specializer;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Finds where a loop's [Region] begins.
public final class RegionBorder {
  /// A longer calculation would not fit one generated loop, so the primitives do its first part.
  private static final int LONGEST_CALCULATION = 100;

  /// All the inputs are alive at once.
  private static final int MOST_INPUTS = 64;

  private static final int MOST_VALUES = 2000;

  private RegionBorder() {}

  /// The values that the primitives must compute before a region can give `wanted`, unless that
  /// region would be too large.
  public static Optional<List<Value>> of(Loop loop, List<Value> wanted) {
    if (loop.steps().size() > MOST_VALUES) {
      return Optional.empty();
    }
    Set<Value> plain = plainValues(loop);
    List<Value> border = new ArrayList<>();
    Set<Value> seen = new HashSet<>();
    Deque<Value> pending = new ArrayDeque<>(wanted);
    while (!pending.isEmpty()) {
      Value value = pending.pop();
      if (!seen.add(value) || !value.domain().equals(loop.domain())) {
        continue;
      }
      if (plain.contains(value)) {
        pending.addAll(value.operands());
      } else if (!(value.node() instanceof Node.Index)) {
        border.add(value);
      }
    }
    return border.size() <= MOST_INPUTS ? Optional.of(border) : Optional.empty();
  }

  /// The values that a generated loop could compute. Their size counts only the operations on
  /// numbers: those on booleans are mostly of validity and failure, and usually vanish.
  private static Set<Value> plainValues(Loop loop) {
    Map<Value, BitSet> calculations = new HashMap<>();
    for (Step step : loop.steps()) {
      if (step instanceof Step.Compute(Value value)
          && value.node() instanceof Node.Apply apply
          && Specializer.takes(apply)) {
        BitSet calculation = new BitSet();
        calculation.set(calculations.size(), value.lane() != Lane.BOOL);
        for (Value operand : apply.operands()) {
          BitSet earlier = calculations.get(operand);
          if (earlier != null) {
            calculation.or(earlier);
          }
        }
        if (calculation.cardinality() <= LONGEST_CALCULATION) {
          calculations.put(value, calculation);
        }
      }
    }
    return calculations.keySet();
  }
}
