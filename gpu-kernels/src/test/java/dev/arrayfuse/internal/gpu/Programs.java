package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Builds programs straight from the IR, to reach what no expression may yet lower to. Each domain
/// gets one loop, at the end of its parent's; only stores may use a loop's results.
final class Programs {
  final Builder ir = new Builder();
  private final List<Source.Input> inputs = new ArrayList<>();
  private final List<Sink.Store> stores = new ArrayList<>();

  /// A new input, read in that domain.
  Value read(Domain domain, Source.Part part, Storage storage, Value start) {
    inputs.add(
        new Source.Input(inputs.size(), domain.isRows() ? List.of() : List.of(0), part, storage));
    return ir.read(domain, inputs.getLast(), start);
  }

  Value column(Source.Part part, Storage storage) {
    return read(ir.rows(), part, storage, ir.i32(0));
  }

  /// Returns the result's index.
  int store(Domain over, Value keep, Value value) {
    stores.add(new Sink.Store(over, keep, value, value.lane().storage()));
    return stores.size() - 1;
  }

  int store(Domain over, Value value) {
    return store(over, ir.bool(true), value);
  }

  Program program() {
    return new Program(loop(ir.call()), inputs, stores);
  }

  private Loop loop(Domain domain) {
    List<Step> steps = new ArrayList<>();
    List<Value> results = new ArrayList<>();
    List<Sink> sinks = new ArrayList<>();
    for (Value value : ir.values()) {
      if (value.node() instanceof Node.Result result) {
        if (result.sink().over().equals(domain)) {
          results.add(value);
          sinks.add(result.sink());
        }
      } else if (value.domain().equals(domain)) {
        steps.add(new Step.Compute(value));
      }
    }
    stores.stream().filter(store -> store.over().equals(domain)).forEach(sinks::add);
    Stream.concat(ir.values().stream().map(Value::domain), stores.stream().map(Sink::over))
        .filter(inner -> !inner.isCall() && inner.parent().equals(domain))
        .distinct()
        .forEach(inner -> steps.add(loop(inner)));
    return new Loop(
        domain, steps, sinks.stream().distinct().toList(), List.of(), results, List.of());
  }
}
