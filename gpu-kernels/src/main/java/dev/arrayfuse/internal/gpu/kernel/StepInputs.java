package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// What a step needs at hand. Unlike [Value#dependencies], it does not look inside a store.
record StepInputs(List<Value> values, List<Sink.Store> stores) {
  static StepInputs of(Step step) {
    StepInputs uses = new StepInputs(new ArrayList<>(), new ArrayList<>());
    uses.add(step);
    return uses;
  }

  /// The stores that a loop or its inner loops fill.
  static Stream<Sink.Store> filledBy(Loop loop) {
    return Stream.concat(
        loop.sinks().stream().filter(Sink.Store.class::isInstance).map(Sink.Store.class::cast),
        loop.inner().stream().flatMap(StepInputs::filledBy));
  }

  private void add(Step step) {
    switch (step) {
      case Step.Compute(Value value) -> {
        values.addAll(value.operands());
        if (value.source() instanceof Sink.Store store) {
          stores.add(store);
        }
      }
      case Loop loop -> {
        values.add(loop.domain().length());
        loop.steps().forEach(this::add);
        loop.sinks().forEach(sink -> values.addAll(sink.operands()));
      }
    }
  }
}
