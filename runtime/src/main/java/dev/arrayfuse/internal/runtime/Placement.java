package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.cpu.CpuEngine;
import dev.arrayfuse.internal.expr.Escapes;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.Engine;
import dev.arrayfuse.internal.hof.hash.Table;
import dev.arrayfuse.internal.hof.lower.value.ConstantInput;
import dev.arrayfuse.internal.hof.plan.Part;
import dev.arrayfuse.internal.hof.plan.Plan;
import dev.arrayfuse.internal.hof.plan.Planner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Knows which back end can run which output, and makes the routes. It owns their stages.
final class Placement implements AutoCloseable {
  private record StageKey(Engine engine, List<Integer> outputs) {}

  private final Projection projection;
  private final OutputColumns columns;
  private final Options options;
  private final List<Integer> computed;
  private final Meter meter = new Meter();
  private final Map<StageKey, KernelStage> stages = new HashMap<>();
  private @Nullable Plan plan;
  private @Nullable Engine cpu;

  Placement(Projection projection, OutputColumns columns, Options options) {
    this.projection = projection;
    this.columns = columns;
    this.options = options;
    this.computed = OutputColumns.computed(projection);
  }

  Meter meter() {
    return meter;
  }

  private synchronized Plan plan() {
    if (plan == null) {
      plan = Planner.plan(projection, options.minGroup(), options.backend() == Backend.GPU);
    }
    return plan;
  }

  List<ConstantInput> constants() {
    return hasWork() ? plan().constants() : List.of();
  }

  private synchronized Engine cpu() {
    if (cpu == null) {
      cpu = new CpuEngine();
    }
    return cpu;
  }

  /// Whether anything is left to do once the bare columns have passed through.
  boolean hasWork() {
    return !computed.isEmpty() || projection.filter() != null;
  }

  /// Why the engine cannot compute each output that it cannot.
  synchronized Map<Integer, String> refusals(Engine engine) {
    Map<Integer, String> reasons = new TreeMap<>();
    Optional<String> ofFilter = filterRefusal(engine);
    if (ofFilter.isPresent()) {
      computed.forEach(output -> reasons.put(output, ofFilter.get()));
    } else {
      reasons.putAll(plan().lacking(engine));
      reasons.putAll(plan().unlowered());
    }
    return reasons;
  }

  private Optional<String> filterRefusal(Engine engine) {
    if (projection.filter() == null) {
      return Optional.empty();
    }
    return plan()
        .unloweredFilter()
        .or(() -> Loops.lacking(plan().part(List.of()).program(), engine))
        .map(reason -> "in the filter, " + reason);
  }

  /// The outputs that the engine can compute.
  List<Integer> eligible(Engine engine) {
    return without(computed, refusals(engine).keySet());
  }

  /// The sets of those outputs that share loops. The filter alone is an empty one.
  synchronized List<List<Integer>> groups(Engine engine) {
    List<Integer> eligible = eligible(engine);
    if (!eligible.isEmpty()) {
      return plan().groups(eligible);
    }
    return hasWork() && computed.isEmpty() && filterRefusal(engine).isEmpty()
        ? List.of(List.of())
        : List.of();
  }

  Route onReference() {
    return new Route(hasWork() ? List.of(referenceStage(computed)) : List.of(), List.of());
  }

  /// Everything on the CPU.
  synchronized Route onCpu() {
    List<Stage> route = new ArrayList<>();
    List<String> fallbacks = new ArrayList<>();
    if (hasWork()) {
      addHostStages(computed, route, fallbacks);
    }
    return new Route(List.copyOf(route), List.copyOf(fallbacks));
  }

  /// All that the device can run on it, and the rest on the CPU as a fallback.
  synchronized Route onDevice(Device device) {
    if (!hasWork()) {
      return onCpu();
    }
    List<String> fallbacks = new ArrayList<>();
    refusals(device)
        .forEach(
            (output, reason) -> fallbacks.add(fallback(name(output), "on the device", reason)));
    if (computed.isEmpty()) {
      filterRefusal(device)
          .ifPresent(why -> fallbacks.add(fallback("the filter", "on the device", why)));
    }
    Route route = groups(device).isEmpty() ? onCpu() : split(device, eligible(device));
    for (Stage stage : route.stages()) {
      if (!options.fallback() && stage.backend() == Backend.CPU && stage.lambdas() > 0) {
        throw refusal(fallbacks);
      }
    }
    fallbacks.addAll(route.fallbacks());
    return new Route(route.stages(), List.copyOf(fallbacks));
  }

  /// Those outputs, which may be none, on the device, and the others on the CPU.
  synchronized Route split(Device device, List<Integer> onDevice) {
    List<Stage> route = new ArrayList<>(List.of(stage(device, onDevice)));
    List<String> fallbacks = new ArrayList<>();
    List<Integer> others = without(computed, new HashSet<>(onDevice));
    if (!others.isEmpty()) {
      addHostStages(others, route, fallbacks);
    }
    return new Route(List.copyOf(route), List.copyOf(fallbacks));
  }

  private void addHostStages(List<Integer> outputs, List<Stage> route, List<String> fallbacks) {
    Map<Integer, String> refusals = refusals(cpu());
    refusals.keySet().retainAll(new HashSet<>(outputs));
    refusals.forEach(
        (output, reason) -> fallbacks.add(fallback(name(output), "in fused code", reason)));
    if (outputs.isEmpty()) {
      filterRefusal(cpu())
          .ifPresent(why -> fallbacks.add(fallback("the filter", "in fused code", why)));
    }
    if (!fallbacks.isEmpty() && !options.fallback()) {
      throw refusal(fallbacks);
    }
    List<Integer> fused = without(outputs, refusals.keySet());
    if (!fused.isEmpty() || fallbacks.isEmpty()) {
      route.add(stage(cpu(), fused));
    }
    if (!fallbacks.isEmpty()) {
      route.add(referenceStage(List.copyOf(refusals.keySet())));
    }
  }

  /// The stage is planned, but not compiled before it runs.
  synchronized KernelStage stage(Engine engine, List<Integer> outputs) {
    return stages.computeIfAbsent(
        new StageKey(engine, outputs),
        _ -> {
          Part part = plan().part(outputs);
          return new KernelStage(
              engine,
              part,
              shapes(part.outputs()),
              Work.of(part.program(), projection.columns(), this::table),
              meter.tally());
        });
  }

  /// The hash table in a slot, if the plan knows it.
  private @Nullable Table table(int slot) {
    int constant = slot - projection.columns().size() - projection.parameters().size();
    return constant >= 0
            && plan().constants().get(constant) instanceof ConstantInput.Hashed(Table table)
        ? table
        : null;
  }

  private Stage referenceStage(List<Integer> outputs) {
    return new ReferenceStage(projection, outputs, shapes(outputs));
  }

  private List<Shape> shapes(List<Integer> outputs) {
    return outputs.stream().map(columns::computedShape).toList();
  }

  private String name(int output) {
    return "`" + Escapes.name(projection.outputs().get(output).name()) + "`";
  }

  private static String fallback(String what, String where, String reason) {
    return what + " cannot run " + where + ": " + reason;
  }

  private RuntimeException refusal(List<String> fallbacks) {
    return Errors.unsupported(
        "Fallback is off for the %s back end, and %s"
            .formatted(options.backend(), String.join("; ", fallbacks)));
  }

  private static List<Integer> without(List<Integer> outputs, Set<Integer> excluded) {
    return outputs.stream().filter(output -> !excluded.contains(output)).toList();
  }

  @Override
  public synchronized void close() {
    stages.values().forEach(KernelStage::close);
  }
}
