package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/// The first pass over a level in which each of its steps can run.
///
/// A scan is known one pass after its addend. A loop over the rows' elements runs between two
/// passes over the rows.
final class Passes {
  private final Map<Value, Integer> values = new HashMap<>();
  private final Map<Sink.Store, Integer> stores = new HashMap<>();
  private final IdentityHashMap<Loop, Integer> loops = new IdentityHashMap<>();

  Passes(Loop level) {
    for (Step step : level.steps()) {
      if (step instanceof Loop inner && inner.domain().isRows()) {
        continue;
      }
      int ready = ready(StepInputs.of(step));
      switch (step) {
        case Step.Compute(Value value) ->
            values.put(value, value.node() instanceof Node.Scan ? ready + 1 : ready);
        case Loop inner -> {
          int done = level.domain().isRows() ? ready + 1 : ready;
          loops.put(inner, ready);
          inner.results().forEach(result -> values.put(result, done));
          StepInputs.filledBy(inner).forEach(store -> stores.put(store, done));
        }
      }
    }
  }

  /// What an outer level computes is there from pass 0.
  int of(Value value) {
    return values.getOrDefault(value, 0);
  }

  /// The pass of the inner loop that fills the store.
  int of(Sink.Store store) {
    return stores.getOrDefault(store, 0);
  }

  /// The pass after which an inner loop has all that it reads.
  int of(Loop inner) {
    return loops.getOrDefault(inner, 0);
  }

  private int ready(StepInputs uses) {
    return Math.max(
        uses.values().stream().mapToInt(this::of).max().orElse(0),
        uses.stores().stream().mapToInt(this::of).max().orElse(0));
  }
}
