package dev.arrayfuse.internal.hof.plan;

import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.hof.ir.Loop;
import java.util.HashSet;
import java.util.Set;

/// Plans a projection, once, for every back end.
public final class Planner {
  private Planner() {}

  /// Lowers the projection.
  ///
  /// @param minGroup the fewest lambdas that share a loop; 0 for no grouping or chaining
  public static Plan plan(Projection projection, int minGroup) {
    return plan(projection, minGroup, false);
  }

  /// As [#plan(Projection, int)].
  ///
  /// @param forDevice whether to scan the arrays that only the CPU could hash
  public static Plan plan(Projection projection, int minGroup, boolean forDevice) {
    return Stacks.deep(
        () -> {
          Plan plan = new Plan(projection, _ -> minGroup == 0, forDevice);
          if (minGroup <= 2 || plan.unloweredFilter().isPresent()) {
            return plan;
          }
          Set<String> alone = new HashSet<>();
          collectSmallGroups(plan.part(plan.lowered()).program().call(), minGroup, alone);
          return alone.isEmpty() ? plan : new Plan(projection, alone::contains, forDevice);
        });
  }

  private static void collectSmallGroups(Loop loop, int minGroup, Set<String> alone) {
    if (loop.lambdas().size() > 1 && loop.lambdas().size() < minGroup) {
      alone.addAll(loop.lambdas());
    }
    loop.inner().forEach(inner -> collectSmallGroups(inner, minGroup, alone));
  }
}
