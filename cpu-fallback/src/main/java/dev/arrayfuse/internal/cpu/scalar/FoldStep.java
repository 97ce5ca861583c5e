package dev.arrayfuse.internal.cpu.scalar;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Sink.Fold;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/// One step of a fold, simplified for the boolean inputs that are uniform. On null-free data that
/// leaves most slots of validity and failure unchanged, and so untouched.
///
/// @param states each slot before the step
/// @param next each slot after it
/// @param inputs as the fold's, but constant where they are uniform
/// @param needed all that the changed slots depend on, operands first
record FoldStep(List<Value> states, List<Value> next, List<Value> inputs, List<Value> needed) {

  /// @param uniform a bit for each input that is a constant
  /// @param values those constants
  static FoldStep of(Fold fold, List<Value> foldInputs, long uniform, long values) {
    Builder ir = new Builder();
    List<Value> states = new ArrayList<>();
    for (Value start : fold.starts()) {
      states.add(ir.unknown(ir.rows(), states.size(), start.lane()));
    }
    Map<Value, Value> rebuilt = new HashMap<>();
    for (int i = 0; i < foldInputs.size(); i++) {
      Value input = foldInputs.get(i);
      rebuilt.put(
          input,
          i < Long.SIZE && (uniform >>> i & 1) != 0
              ? ir.bool((values >>> i & 1) != 0)
              : ir.unknown(ir.rows(), states.size() + i, input.lane()));
    }
    for (Value value : fold.carried()) {
      rebuilt.put(
          value,
          value.node() instanceof Node.Apply apply
              ? ir.apply(apply.op(), find(ir, apply.operands(), rebuilt).toArray(Value[]::new))
              : states.get(((Node.State) value.node()).slot()));
    }
    List<Value> next = find(ir, fold.steps(), rebuilt);
    Set<Value> needed = new HashSet<>();
    for (int slot = 0; slot < next.size(); slot++) {
      if (!next.get(slot).equals(states.get(slot))) {
        needed.addAll(List.of(states.get(slot), next.get(slot)));
      }
    }
    for (Value value : ir.values().reversed()) {
      if (needed.contains(value) && value.node() instanceof Node.Apply apply) {
        needed.addAll(apply.operands());
      }
    }
    return new FoldStep(
        states,
        next,
        find(ir, foldInputs, rebuilt),
        ir.values().stream().filter(needed::contains).toList());
  }

  IntStream changedSlots() {
    return IntStream.range(0, states.size()).filter(i -> !next.get(i).equals(states.get(i)));
  }

  long operations() {
    return needed.stream().filter(value -> value.node() instanceof Node.Apply).count();
  }

  private static List<Value> find(Builder ir, List<Value> values, Map<Value, Value> rebuilt) {
    return values.stream()
        .map(
            value ->
                value.node() instanceof Node.Constant(long bits)
                    ? ir.constant(value.lane(), bits)
                    : Objects.requireNonNull(rebuilt.get(value)))
        .toList();
  }
}
