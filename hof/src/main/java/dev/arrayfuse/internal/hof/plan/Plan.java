package dev.arrayfuse.internal.hof.plan;

import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.hof.backend.Engine;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Sink.Store;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.ir.Verifier;
import dev.arrayfuse.internal.hof.lower.Layout;
import dev.arrayfuse.internal.hof.lower.Lowering;
import dev.arrayfuse.internal.hof.lower.value.Attribution;
import dev.arrayfuse.internal.hof.lower.value.ConstantInput;
import dev.arrayfuse.internal.hof.lower.value.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A lowered projection, from which programs for any subset of its outputs are cut. It is
/// thread-safe.
public final class Plan {
  private final Builder ir = new Builder();
  private final Attribution attribution = new Attribution();
  private final Stages stages = new Stages();
  private final Map<Integer, Lowering.Done> lowered = new LinkedHashMap<>();
  private final Map<Integer, String> unlowered = new LinkedHashMap<>();
  private final Lowering.@Nullable Outcome filter;
  private final Value kept;
  private final boolean hasDoubts;
  private final boolean dropsRows;
  private final List<ConstantInput> constants;

  Plan(Projection projection, Predicate<String> alone, Target target) {
    Lowering lowering = new Lowering(ir, attribution, projection, alone, target);
    filter = projection.filter() == null ? null : lowering.filter(projection.filter());
    kept = lowering.kept();
    dropsRows = filter != null || projection.top() != null;
    for (int output = 0; output < projection.outputs().size(); output++) {
      Projection.Output each = projection.outputs().get(output);
      if (each.passedColumn() < 0) {
        switch (filter instanceof Lowering.Refused ? filter : lowering.output(each)) {
          case Lowering.Done done -> lowered.put(output, done);
          case Lowering.Refused refused -> unlowered.put(output, refused.reason());
        }
      }
    }
    constants = lowering.constants();
    hasDoubts = lowering.hasDoubts();
    stages.extend(ir.values());
  }

  /// The long literals and the tables, which the caller must supply in the slots after the
  /// parameters'.
  public List<ConstantInput> constants() {
    return constants;
  }

  /// Whether it also marks as failed the rows that are beyond it, such as those with a string that
  /// is not ASCII. A plan for the host must then compute the marked rows again.
  public boolean hasDoubts() {
    return hasDoubts;
  }

  /// The outputs that have a form in the kernel IR. A bare column is not computed, so it is never
  /// one of them.
  public List<Integer> lowered() {
    return List.copyOf(lowered.keySet());
  }

  /// False only if no row can fail that output.
  public boolean mayFail(int output) {
    return !lowered.containsKey(output) || !done(output).failed().isConstant(0);
  }

  /// The outputs that only the reference evaluator can compute, with the reason for each.
  public Map<Integer, String> unlowered() {
    return Collections.unmodifiableMap(unlowered);
  }

  /// Why only the reference evaluator can compute the filter. No output is lowered then.
  public Optional<String> unloweredFilter() {
    return filter instanceof Lowering.Refused(String reason)
        ? Optional.of(reason)
        : Optional.empty();
  }

  /// The lowered outputs that the engine cannot run, with the reason for each.
  public synchronized Map<Integer, String> lacking(Engine engine) {
    List<Value> values = ir.values();
    @Nullable Value[] culprits = new Value[values.size()];
    for (Value value : values) {
      Value inherited = culprit(value.dependencies(), culprits);
      culprits[value.id()] =
          (inherited == null || onlyBoxes(inherited)) && engine.lacks(value).isPresent()
              ? value
              : inherited;
    }
    Map<Integer, String> lacking = new LinkedHashMap<>();
    for (int output : lowered.keySet()) {
      Value culprit = culprit(roots(output), culprits);
      if (culprit != null) {
        lacking.put(output, engine.lacks(culprit).orElseThrow());
      }
    }
    return lacking;
  }

  /// Splits lowered outputs into the sets that share loops.
  public synchronized List<List<Integer>> groups(List<Integer> outputs) {
    LoopSharing sharing = new LoopSharing(ir.values());
    for (int output : outputs) {
      sharing.add(output, roots(output), done(output).layout().stores());
    }
    return sharing.groups();
  }

  /// Schedules some lowered outputs, and the filter, as one program.
  public synchronized Part part(List<Integer> outputs) {
    List<Layout> layouts = outputs.stream().map(output -> done(output).layout()).toList();
    Value failure =
        Failures.anyOf(
            ir,
            attribution,
            stages,
            outputs.stream().map(output -> done(output).failed()).toList());
    Store failed = rowBits(ir.or(filterFailure(), ir.and(kept, failure)));
    Store keptRows = dropsRows ? rowBits(kept) : null;
    Set<Store> results = new LinkedHashSet<>();
    layouts.forEach(layout -> results.addAll(layout.stores()));
    results.add(failed);
    if (keptRows != null) {
      results.add(keptRows);
    }
    stages.extend(ir.values());
    Program program = new Scheduler(ir, stages, attribution).schedule(List.copyOf(results));
    Verifier.verify(program);
    return new Part(program, List.copyOf(outputs), layouts, failed, keptRows);
  }

  private Lowering.Done done(int output) {
    return Objects.requireNonNull(lowered.get(output), "the output is not lowered");
  }

  private Value filterFailure() {
    return filter instanceof Lowering.Done done ? done.failed() : ir.bool(false);
  }

  private Store rowBits(Value value) {
    return new Store(ir.rows(), ir.bool(true), value, Storage.BIT);
  }

  /// The values that an output needs.
  private List<Value> roots(int output) {
    List<Value> roots = new ArrayList<>(List.of(done(output).failed(), kept));
    if (filter instanceof Lowering.Done done) {
      roots.add(done.failed());
    }
    done(output).layout().stores().forEach(store -> roots.addAll(store.dependencies()));
    return roots;
  }

  private static @Nullable Value culprit(List<Value> values, @Nullable Value[] culprits) {
    Value best = null;
    for (Value value : values) {
      Value culprit = culprits[value.id()];
      if (culprit != null && (best == null || onlyBoxes(best))) {
        best = culprit;
      }
    }
    return best;
  }

  /// The function that needs an object or a string says more than that value does.
  private static boolean onlyBoxes(Value value) {
    return value.node() instanceof Node.Invoke invoke
        ? invoke.routine().isBoxing()
        : value.lane() == Lane.REF || value.lane() == Lane.TEXT;
  }
}
