package dev.arrayfuse.internal.runtime.place;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Top;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import dev.arrayfuse.internal.hof.hash.LookupTable;
import dev.arrayfuse.internal.hof.lower.value.Target;
import dev.arrayfuse.internal.runtime.bind.HeldLookup;
import dev.arrayfuse.internal.runtime.bind.Lifetime;
import dev.arrayfuse.internal.runtime.bind.Parameters;
import dev.arrayfuse.internal.runtime.compile.LateOutputs;
import dev.arrayfuse.internal.runtime.compile.Query;
import dev.arrayfuse.internal.runtime.exec.CostEstimate;
import dev.arrayfuse.internal.runtime.exec.Evaluation;
import dev.arrayfuse.internal.runtime.exec.FusedFragment;
import dev.arrayfuse.internal.runtime.exec.InputBatch;
import dev.arrayfuse.internal.runtime.exec.MarkedRows;
import dev.arrayfuse.internal.runtime.exec.PhysicalPlan;
import dev.arrayfuse.internal.runtime.exec.ResultRows;
import dev.arrayfuse.internal.runtime.exec.RowRange;
import dev.arrayfuse.internal.runtime.exec.SecondOpinion;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Runs each range of rows by the plan that the options, or for `AUTO` the cost model, choose. It
/// owns what a projector's views, calls and streams share: kernels, lookup tables and counters.
public final class Dispatcher {
  private final Query whole;

  /// What runs for every row: the whole query, unless some outputs wait for the best rows.
  private final Query query;

  private final @Nullable Ranking ranking;
  private final PhysicalPlanner planner;
  private final @Nullable Device device;
  private final PhysicalPlan usual;
  private final CostEstimate cost;
  private final @Nullable Offload offload;
  private final @Nullable DictionaryPlans dictionaries;
  private final @Nullable HostPlan forDoubts;
  private final Parameters unbound;
  private final Map<String, LookupTable> tables = new LinkedHashMap<>();
  private final Lifetime lifetime = new Lifetime("The projector", this::free);

  /// @param given the device to use, or null for the best there is
  public Dispatcher(Query whole, @Nullable Device given) {
    Backend backend = whole.options().backend();
    Top top = whole.projection().top();
    LateOutputs split = top == null ? null : LateOutputs.of(whole, top);
    this.whole = whole;
    this.query = split == null ? whole : split.scan();
    this.planner =
        new PhysicalPlanner(
            query, backend == Backend.GPU ? Target.DEVICE : Target.HOST, new Meter());
    this.device = backend == Backend.GPU && given == null ? Devices.best() : given;
    this.usual =
        switch (backend) {
          case REFERENCE -> planner.onReference();
          case CPU, AUTO -> planner.onCpu();
          case GPU -> planner.onDevice(Objects.requireNonNull(device));
        };
    this.cost = usual.cost();
    this.offload =
        backend == Backend.AUTO && query.hasWork()
            ? new Offload(planner, cost, query.options().workers(), given)
            : null;
    this.dictionaries =
        backend == Backend.CPU || backend == Backend.AUTO
            ? new DictionaryPlans(query, planner, cost.slots())
            : null;
    this.forDoubts =
        backend == Backend.GPU && planner.hasDoubts()
            ? new HostPlan(query, Set.of(), planner)
            : null;
    this.ranking = split == null ? null : new Ranking(split, planner);
    this.unbound =
        new Parameters(
            query.projection().parameters(),
            backend == Backend.REFERENCE ? List.of() : planner.constants(),
            query.options().timeZone());
    try {
      usual
          .fused()
          .filter(fragment -> fragment.backend() == Backend.CPU)
          .forEach(FusedFragment::executable);
      for (Map.Entry<String, LookupTable> named : HeldLookup.tables(query.options()).entrySet()) {
        named.getValue().retain();
        tables.put(named.getKey(), named.getValue());
      }
    } catch (RuntimeException e) {
      free();
      throw e;
    }
  }

  /// The rows of the range that pass the filter and do not fail.
  public ResultRows evaluate(RowRange range) {
    Interrupts.check();
    return range.rows() == 0
        ? Evaluation.empty(query, range.memory())
        : Evaluation.survivors(query, range, mark(range));
  }

  /// The computed outputs for all the rows of the range, of which there is at least one.
  public MarkedRows mark(RowRange range) {
    PhysicalPlan offloaded = offload == null ? null : offload.choose(range);
    if (offload != null && offloaded != null) {
      try {
        MarkedRows rows = run(offloaded, range);
        offload.succeeded();
        return rows;
      } catch (DeviceException e) {
        offload.failed(e);
      }
    }
    MarkedRows rows = dictionaries == null ? null : dictionaries.run(range, this::run);
    rows = rows != null ? rows : run(usual, range);
    return forDoubts == null
        ? rows
        : SecondOpinion.of(
            range, rows, query.inputs()::isUsed, doubted -> runOnHost(forDoubts, doubted));
  }

  private MarkedRows runOnHost(HostPlan host, RowRange range) {
    meter().fellBack(Explanation.DOUBTED);
    return run(host.plan(), range.with(host.adapt(range.input(), range.memory())));
  }

  private MarkedRows run(PhysicalPlan plan, RowRange range) {
    long start = System.nanoTime();
    MarkedRows rows = plan.run(range);
    meter().ran(plan, System.nanoTime() - start);
    if (plan.usesDevice()) {
      plan.fused().forEach(fragment -> Devices.noteWork(fragment.engine()));
    }
    return rows;
  }

  /// The size of a stream's morsels if rows like the input's should go to a device, or else 0.
  ///
  /// @param cpuSeconds what the stream so far is estimated to take one core
  public double deviceMorselBytes(InputBatch input, double cpuSeconds) {
    if (offload != null) {
      return offload.morselBytes(input, cpuSeconds);
    }
    return device != null && usual.usesDevice() ? DeviceCosts.deviceMorselBytes(cost, device) : 0;
  }

  public String explain() {
    long streamed = meter().tally().bytesNotResident().sum();
    return Explanation.of(query, tables, usual, offload)
        + (ranking == null ? "" : ranking.explain())
        + (forDoubts == null ? "" : "\nThe CPU computes " + Explanation.DOUBTED + ".\n")
        + (streamed == 0
            ? ""
            : "\nPart of a resident table does not fit the device's budget, so it streams for each query.\n");
  }

  public String kernelSource(@Nullable Device given) {
    Device target = given != null ? given : device != null ? device : Devices.bestOrModel();
    return planner.groups(target).isEmpty()
        ? ""
        : target.source(planner.fragment(target, planner.eligible(target)).program());
  }

  public Query query() {
    return whole;
  }

  /// Null unless only the best rows are wanted. [#evaluate] then gives candidates for it.
  public @Nullable Ranking ranking() {
    return ranking;
  }

  /// The only plan or, for `AUTO`, the one without a device.
  public PhysicalPlan usual() {
    return usual;
  }

  /// That of all the fragments together.
  public CostEstimate cost() {
    return cost;
  }

  /// The parameters, before any has a value.
  public Parameters unbound() {
    return unbound;
  }

  public Meter meter() {
    return planner.meter();
  }

  public Lifetime lifetime() {
    return lifetime;
  }

  private void free() {
    tables.values().forEach(LookupTable::release);
    planner.close();
    if (ranking != null) {
      ranking.close();
    }
    if (dictionaries != null) {
      dictionaries.close();
    }
    if (forDoubts != null) {
      forDoubts.close();
    }
  }
}
