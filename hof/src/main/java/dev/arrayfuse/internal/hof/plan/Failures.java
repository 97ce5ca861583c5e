package dev.arrayfuse.internal.hof.plan;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.value.Attribution;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Joins the outputs' failures into one bit per row.
final class Failures {
  private record Pass(Domain domain, int stage) {}

  private Failures() {}

  /// The `OR` of the failures, with one reduction for each loop and not one for each lambda. The
  /// reference evaluator finds out which output it was.
  static Value anyOf(Builder ir, Attribution attribution, Stages stages, List<Value> failures) {
    Map<Pass, List<Sink.Reduce>> byLoop = new LinkedHashMap<>();
    Set<Value> seen = new HashSet<>();
    Deque<Value> pending = new ArrayDeque<>(failures);
    Value any = ir.bool(false);
    while (!pending.isEmpty()) {
      Value failure = pending.pop();
      if (!seen.add(failure)) {
        continue;
      }
      switch (failure.node()) {
        case Node.Apply apply when apply.op() == Op.OR -> apply.operands().forEach(pending::push);
        case Node.Result(Sink.Reduce reduce, _) when reduce.reduction() == Reduction.ANY ->
            byLoop
                .computeIfAbsent(
                    new Pass(reduce.over(), stages.of(reduce, reduce.over().depth() - 1)),
                    _ -> new ArrayList<>())
                .add(reduce);
        default -> any = ir.or(any, failure);
      }
    }
    for (Map.Entry<Pass, List<Sink.Reduce>> group : byLoop.entrySet()) {
      Value element =
          group.getValue().stream().map(Sink.Reduce::operand).reduce(ir.bool(false), ir::or);
      Value merged = ir.reduce(group.getKey().domain(), Reduction.ANY, element);
      group.getValue().forEach(reduce -> attribution.inherit(merged, reduce));
      any = ir.or(any, merged);
    }
    return any;
  }
}
