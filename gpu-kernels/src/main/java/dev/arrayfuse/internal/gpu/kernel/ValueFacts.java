package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/// What decides where each value of a program is computed.
final class ValueFacts {
  /// About the operations that a write to memory and a read from it are worth.
  private static final int CHEAP = 6;

  /// The same for a row's work-item, whose reads of a column lie far from its neighbours'.
  private static final int CHEAP_IN_A_FOLD = 64;

  private static final int COSTLY = CHEAP_IN_A_FOLD + 1;

  private final Map<Value, Integer> costs = new HashMap<>();
  private final Set<Value> ordered = new HashSet<>();

  ValueFacts(Loop call) {
    visit(call);
  }

  /// Whether a later stage had better compute it again than keep it in a column.
  boolean isCheap(Value value) {
    return costs.getOrDefault(value, COSTLY) <= CHEAP;
  }

  /// Whether a fold had better compute it than have the elements exploded for it.
  boolean suitsAFold(Value value) {
    return costs.getOrDefault(value, COSTLY) <= CHEAP_IN_A_FOLD;
  }

  /// Whether it depends on the state of a fold over a row's elements, and so cannot be exploded.
  boolean isOrdered(Value value) {
    return ordered.contains(value);
  }

  private void visit(Loop loop) {
    for (Step step : loop.steps()) {
      switch (step) {
        case Step.Compute(Value value) -> {
          costs.put(value, Math.min(COSTLY, cost(value)));
          noteOrder(value);
        }
        case Loop inner -> {
          visit(inner);
          inner.results().forEach(this::noteOrder);
        }
      }
    }
  }

  private void noteOrder(Value value) {
    int depth = value.domain().depth();
    if ((depth == 2 && value.node() instanceof Node.State)
        || (depth >= 2 && value.dependencies().stream().anyMatch(ordered::contains))) {
      ordered.add(value);
    }
  }

  private int cost(Value value) {
    return switch (value.node()) {
      case Node.Constant _, Node.Index _ -> 0;
      case Node.Scan _ -> 2;
      case Node.Read _ -> 2;
      case Node.Gather _ -> 1 + operandCost(value);
      case Node.Apply apply -> isSlow(apply) ? COSTLY : 1 + operandCost(value);
      case Node.State _,
          Node.Result _,
          Node.Invoke _,
          Node.Reported _,
          Node.Span _,
          Node.Find _,
          Node.Listed _ ->
          COSTLY;
    };
  }

  private static boolean isSlow(Node.Apply apply) {
    Value last = apply.operands().getLast();
    return apply.op() == Op.SQRT
        || ((apply.op() == Op.DIV || apply.op() == Op.REM)
            && !(last.isConstant() && last.lane().isInteger()));
  }

  private int operandCost(Value value) {
    int sum = 0;
    for (Value operand : value.operands()) {
      int cost = operand.isConstant() ? 0 : costs.getOrDefault(operand, COSTLY);
      sum += operand.domain().equals(value.domain()) ? cost : Math.min(cost, 1);
    }
    return sum;
  }
}
