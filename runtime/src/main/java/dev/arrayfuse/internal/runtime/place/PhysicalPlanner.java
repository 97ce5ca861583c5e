package dev.arrayfuse.internal.runtime.place;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.cpu.CpuEngine;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Escapes;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.Engine;
import dev.arrayfuse.internal.hof.hash.Table;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.hof.lower.value.ConstantInput;
import dev.arrayfuse.internal.hof.lower.value.Target;
import dev.arrayfuse.internal.hof.plan.Part;
import dev.arrayfuse.internal.hof.plan.Plan;
import dev.arrayfuse.internal.runtime.compile.Query;
import dev.arrayfuse.internal.runtime.exec.CostEstimate;
import dev.arrayfuse.internal.runtime.exec.Fragment;
import dev.arrayfuse.internal.runtime.exec.FusedFragment;
import dev.arrayfuse.internal.runtime.exec.PhysicalPlan;
import dev.arrayfuse.internal.runtime.exec.ReferenceFragment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Knows which back end can run which output, and makes the physical plans. It owns their
/// fragments.
final class PhysicalPlanner implements AutoCloseable {
  private record FragmentKey(Engine engine, List<Integer> outputs) {}

  private final Projection projection;
  private final Query query;
  private final List<Integer> computed;
  private final Target target;
  private final Meter meter;
  private final Map<FragmentKey, FusedFragment> fragments = new HashMap<>();
  private @Nullable Plan plan;
  private @Nullable Engine cpu;

  PhysicalPlanner(Query query, Target target, Meter meter) {
    this.target = target;
    this.meter = meter;
    this.query = query;
    this.projection = query.projection();
    this.computed = projection.computed();
  }

  Meter meter() {
    return meter;
  }

  private synchronized Plan plan() {
    if (plan == null) {
      plan = query.lower(target);
    }
    return plan;
  }

  List<ConstantInput> constants() {
    return query.hasWork() ? plan().constants() : List.of();
  }

  List<DataType.Field> parameters() {
    return projection.parameters();
  }

  boolean hasDoubts() {
    return query.hasWork() && plan().hasDoubts();
  }

  private synchronized Engine cpu() {
    if (cpu == null) {
      cpu = new CpuEngine();
    }
    return cpu;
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
        .or(() -> lacking(plan().part(List.of()).program(), engine))
        .map(reason -> "in the filter, " + reason);
  }

  private static Optional<String> lacking(Program program, Engine engine) {
    return program.call().withInner().stream()
        .flatMap(loop -> loop.steps().stream())
        .filter(Step.Compute.class::isInstance)
        .flatMap(step -> engine.lacks(((Step.Compute) step).value()).stream())
        .findFirst();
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
    return query.hasWork() && computed.isEmpty() && filterRefusal(engine).isEmpty()
        ? List.of(List.of())
        : List.of();
  }

  PhysicalPlan onReference() {
    return new PhysicalPlan(
        query.hasWork() ? List.of(referenceFragment(computed)) : List.of(), List.of());
  }

  /// Everything on the CPU.
  synchronized PhysicalPlan onCpu() {
    List<Fragment> chosen = new ArrayList<>();
    List<String> fallbacks = new ArrayList<>();
    if (query.hasWork()) {
      addHostFragments(computed, chosen, fallbacks);
    }
    return new PhysicalPlan(chosen, fallbacks);
  }

  /// All that the device can run on it, and the rest on the CPU as a fallback.
  synchronized PhysicalPlan onDevice(Device device) {
    if (!query.hasWork()) {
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
    PhysicalPlan placed = groups(device).isEmpty() ? onCpu() : split(device, eligible(device));
    for (Fragment fragment : placed.fragments()) {
      if (!query.options().fallback()
          && fragment.backend() == Backend.CPU
          && fragment.lambdas() > 0) {
        throw refusal(fallbacks);
      }
    }
    fallbacks.addAll(placed.fallbacks());
    return new PhysicalPlan(placed.fragments(), fallbacks);
  }

  /// The same plan, with the CPU taking some of the device's rows.
  synchronized PhysicalPlan shared(PhysicalPlan plan) {
    return new PhysicalPlan(
        plan.fragments().stream()
            .map(
                fragment ->
                    fragment instanceof FusedFragment fused && fused.backend() == Backend.GPU
                        ? fused.sharedWith(cpu())
                        : fragment)
            .toList(),
        plan.fallbacks());
  }

  /// Those outputs, which may be none, on the device, and the others on the CPU.
  synchronized PhysicalPlan split(Device device, List<Integer> onDevice) {
    List<Fragment> chosen = new ArrayList<>(List.of(fragment(device, onDevice)));
    List<String> fallbacks = new ArrayList<>();
    List<Integer> others = without(computed, new HashSet<>(onDevice));
    if (!others.isEmpty()) {
      addHostFragments(others, chosen, fallbacks);
    }
    return new PhysicalPlan(chosen, fallbacks);
  }

  private void addHostFragments(
      List<Integer> outputs, List<Fragment> chosen, List<String> fallbacks) {
    Map<Integer, String> refusals = refusals(cpu());
    refusals.keySet().retainAll(new HashSet<>(outputs));
    refusals.forEach(
        (output, reason) -> fallbacks.add(fallback(name(output), "in fused code", reason)));
    if (outputs.isEmpty()) {
      filterRefusal(cpu())
          .ifPresent(why -> fallbacks.add(fallback("the filter", "in fused code", why)));
    }
    if (!fallbacks.isEmpty() && !query.options().fallback()) {
      throw refusal(fallbacks);
    }
    List<Integer> fused = without(outputs, refusals.keySet());
    if (!fused.isEmpty() || fallbacks.isEmpty()) {
      chosen.add(fragment(cpu(), fused));
    }
    if (!fallbacks.isEmpty()) {
      chosen.add(referenceFragment(List.copyOf(refusals.keySet())));
    }
  }

  /// The fragment is planned, but not compiled before it runs.
  synchronized FusedFragment fragment(Engine engine, List<Integer> outputs) {
    return fragments.computeIfAbsent(
        new FragmentKey(engine, outputs),
        _ -> {
          Part part = plan().part(outputs);
          return new FusedFragment(
              engine,
              part,
              shapes(part.outputs()),
              CostEstimate.of(part.program(), projection.columns(), this::table),
              projection.generation() == null && outputs.equals(computed) ? projection.top() : null,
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

  private Fragment referenceFragment(List<Integer> outputs) {
    return ReferenceFragment.of(projection, outputs, shapes(outputs));
  }

  private List<Shape> shapes(List<Integer> outputs) {
    return outputs.stream().map(query.outputs()::computedShape).toList();
  }

  private String name(int output) {
    return "`" + Escapes.name(projection.outputs().get(output).name()) + "`";
  }

  private static String fallback(String what, String where, String reason) {
    return what + " cannot run " + where + ": " + reason;
  }

  private RuntimeException refusal(List<String> fallbacks) {
    return new ArrayFuseException(
        "UNSUPPORTED_ON_BACKEND",
        "Fallback is off for the %s back end, and %s"
            .formatted(query.options().backend(), String.join("; ", fallbacks)),
        null);
  }

  private static List<Integer> without(List<Integer> outputs, Set<Integer> excluded) {
    return outputs.stream().filter(output -> !excluded.contains(output)).toList();
  }

  @Override
  public synchronized void close() {
    fragments.values().forEach(FusedFragment::close);
  }
}
