package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// What a step needs at hand. Unlike [Value#dependencies], it does not look inside a store.
record Uses(List<Value> values, List<Sink.Store> stores) {
  static Uses of(Step step) {
    Uses uses = new Uses(new ArrayList<>(), new ArrayList<>());
    uses.add(step);
    return uses;
  }

  static List<Value> operands(Value value) {
    return switch (value.node()) {
      case Node.Constant _, Node.Index _, Node.State _, Node.Result _ -> List.of();
      case Node.Read read -> List.of(read.start());
      case Node.Gather gather -> List.of(gather.position());
      case Node.Apply apply -> apply.operands();
      case Node.Scan scan -> List.of(scan.addend());
      case Node.Invoke _, Node.Reported _ ->
          throw new IllegalArgumentException("a device cannot call Java: " + value);
    };
  }

  /// The stores that a loop or its inner loops fill.
  static Stream<Sink.Store> filledBy(Loop loop) {
    return Stream.concat(
        loop.sinks().stream().filter(Sink.Store.class::isInstance).map(Sink.Store.class::cast),
        loop.inner().stream().flatMap(Uses::filledBy));
  }

  private void add(Step step) {
    switch (step) {
      case Step.Compute(Value value) -> {
        values.addAll(operands(value));
        if (value.node() instanceof Node.Read read) {
          add(read.source());
        } else if (value.node() instanceof Node.Gather gather) {
          add(gather.source());
        }
      }
      case Loop loop -> {
        values.add(loop.domain().length());
        loop.steps().forEach(this::add);
        loop.sinks().forEach(sink -> values.addAll(sink.operands()));
      }
    }
  }

  private void add(Source source) {
    if (source instanceof Sink.Store store) {
      stores.add(store);
    }
  }
}
