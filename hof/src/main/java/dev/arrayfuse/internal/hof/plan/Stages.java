package dev.arrayfuse.internal.hof.plan;

import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.List;

/// How many loops must finish, one after the other, before a value is known.
///
/// A value has one such stage for each domain around it, which counts only the loops directly
/// inside that domain. So a lambda with a loop of its own still runs in the same stage as its
/// neighbours.
final class Stages {
  private final List<int[]> stages = new ArrayList<>();

  /// Takes in the values that are new since the last call.
  void extend(List<Value> values) {
    for (Value value : values.subList(stages.size(), values.size())) {
      int[] own = new int[value.domain().depth() + 1];
      Sink finished = value.finishedSink();
      for (Value dependency : value.operands()) {
        int[] other = stages.get(dependency.id());
        for (int depth = 0; depth < other.length; depth++) {
          own[depth] = Math.max(own[depth], other[depth]);
        }
      }
      if (finished != null) {
        int parent = finished.over().depth() - 1;
        for (int depth = 0; depth <= parent; depth++) {
          own[depth] = Math.max(own[depth], of(finished, depth) + (depth == parent ? 1 : 0));
        }
      }
      stages.add(own);
    }
  }

  int of(Value value, int depth) {
    int[] own = stages.get(value.id());
    return depth < own.length ? own[depth] : 0;
  }

  /// The earliest stage, among the loops inside the domain at that depth, that can feed the sink.
  int of(Sink sink, int depth) {
    return sink.dependencies().stream()
        .mapToInt(dependency -> of(dependency, depth))
        .max()
        .orElse(0);
  }
}
