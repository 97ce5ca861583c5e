package dev.arrayfuse.internal.hof.lower.value;

import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Remembers which higher-order functions feed each sink, so that a loop can say what runs in it.
public final class Attribution {
  private final Map<Sink, Set<Origin>> origins = new HashMap<>();

  void add(Sink sink, Origin origin) {
    origins.computeIfAbsent(sink, _ -> new LinkedHashSet<>()).add(origin);
  }

  /// Returns `result`, which may have been simplified to a value that needs no sink.
  Value add(Value result, Origin origin) {
    if (result.node() instanceof Node.Result(Sink sink, _)) {
      add(sink, origin);
    }
    return result;
  }

  /// Notes that `merged` does the work of `sink`.
  public void inherit(Value merged, Sink sink) {
    for (Origin origin : List.copyOf(origins.getOrDefault(sink, Set.of()))) {
      add(merged, origin);
    }
  }

  /// The text of the functions behind those sinks, producers first.
  public List<String> lambdas(List<Sink> sinks) {
    Set<Origin> seen = new HashSet<>();
    Set<String> lambdas = new LinkedHashSet<>();
    for (Sink sink : sinks) {
      Deque<Origin> pending = new ArrayDeque<>(origins.getOrDefault(sink, Set.of()));
      List<String> consumersFirst = new ArrayList<>();
      while (!pending.isEmpty()) {
        Origin origin = pending.removeLast();
        if (seen.add(origin)) {
          if (origin.lambda() != null) {
            consumersFirst.add(origin.lambda());
          }
          pending.addAll(origin.sources());
        }
      }
      lambdas.addAll(consumersFirst.reversed());
    }
    return List.copyOf(lambdas);
  }
}
