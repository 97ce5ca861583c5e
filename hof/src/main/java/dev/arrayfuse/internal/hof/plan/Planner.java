package dev.arrayfuse.internal.hof.plan;

import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.lower.value.Target;
import java.util.HashSet;
import java.util.Set;

/// Plans a projection, once, for every back end.
public final class Planner {
  private Planner() {}

  /// Lowers the projection.
  ///
  /// @param minGroup the fewest lambdas that share a loop; 0 for no grouping or chaining
  public static Plan plan(Projection projection, int minGroup) {
    return plan(projection, minGroup, Target.HOST);
  }

  public static Plan plan(Projection projection, int minGroup, Target target) {
    return Stacks.deep(
        () -> {
          Plan plan = new Plan(projection, _ -> minGroup == 0, target);
          if (minGroup <= 2 || plan.unloweredFilter().isPresent()) {
            return plan;
          }
          Set<String> alone = new HashSet<>();
          collectSmallGroups(plan.part(plan.lowered()).program().call(), minGroup, alone);
          return alone.isEmpty() ? plan : new Plan(projection, alone::contains, target);
        });
  }

  private static void collectSmallGroups(Loop loop, int minGroup, Set<String> alone) {
    if (loop.lambdas().size() > 1 && loop.lambdas().size() < minGroup) {
      alone.addAll(loop.lambdas());
    }
    loop.inner().forEach(inner -> collectSmallGroups(inner, minGroup, alone));
  }
}
