package dev.arrayfuse.internal.runtime.place;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.hash.Table;
import dev.arrayfuse.internal.hof.lower.value.ConstantInput;
import dev.arrayfuse.internal.hof.lower.value.Leaf;
import dev.arrayfuse.internal.hof.lower.value.Target;
import dev.arrayfuse.internal.runtime.bind.Arguments;
import dev.arrayfuse.internal.runtime.bind.Parameters;
import dev.arrayfuse.internal.runtime.compile.Query;
import dev.arrayfuse.internal.runtime.exec.InputBatch;
import dev.arrayfuse.internal.runtime.exec.PhysicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/// Another plan of a query than its usual one, on the CPU. It has constants of its own.
final class HostPlan implements AutoCloseable {
  private final PhysicalPlanner planner;
  private final PhysicalPlan plan;
  private final int parameters;

  /// For each constant, its place among the usual plan's, or -1.
  private final int[] usualSlots;

  HostPlan(Query query, Set<Leaf> encoded, PhysicalPlanner usual) {
    planner = new PhysicalPlanner(query, new Target(false, encoded), usual.meter());
    plan = planner.onCpu();
    parameters = query.projection().parameters().size();
    usualSlots =
        planner.constants().stream()
            .mapToInt(constant -> usual.constants().indexOf(constant))
            .toArray();
  }

  PhysicalPlan plan() {
    return plan;
  }

  /// For a plan that reads no dictionary.
  InputBatch adapt(InputBatch input, Workspace memory) {
    return adapt(
        input,
        _ -> {
          throw new IllegalStateException("It has no dictionaries");
        },
        memory);
  }

  /// The batch with this plan's arguments.
  ///
  /// @param tables gives what an expression is for each entry of a dictionary
  InputBatch adapt(
      InputBatch input, Function<ConstantInput.Entries, Table> tables, Workspace memory) {
    List<Arguments.Slot> slots = new ArrayList<>();
    for (ConstantInput constant : planner.constants()) {
      int usual = usualSlots[slots.size()];
      slots.add(
          usual >= 0
              ? input.arguments().slot(parameters + usual)
              : constant instanceof ConstantInput.Entries entries
                  ? new Arguments.Slot(null, null, tables.apply(entries))
                  : Parameters.slot(constant, input.arguments()::value, planner.parameters()));
    }
    return input.with(input.arguments().with(parameters, slots, memory));
  }

  @Override
  public void close() {
    planner.close();
  }
}
