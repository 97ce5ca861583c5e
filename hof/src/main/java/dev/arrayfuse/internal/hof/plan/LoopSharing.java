package dev.arrayfuse.internal.hof.plan;

import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Sink.Store;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Finds the outputs that are linked, directly or through others, by a domain of elements that both
/// walk.
final class LoopSharing {
  /// For each value, whether it depends on a loop.
  private final boolean[] looped;

  /// The first output that was seen to need each such value or domain.
  private final Map<Object, Integer> owners = new HashMap<>();

  /// A union-find forest over the outputs.
  private final Map<Integer, Integer> parents = new LinkedHashMap<>();

  LoopSharing(List<Value> values) {
    looped = new boolean[values.size()];
    for (Value value : values) {
      looped[value.id()] =
          isOfElements(value.domain())
              || value.node() instanceof Node.Result
              || value.dependencies().stream().anyMatch(dependency -> looped[dependency.id()]);
    }
  }

  void add(int output, List<Value> roots, List<Store> stores) {
    parents.put(output, output);
    stores.forEach(store -> claimDomain(store.over(), output));
    Deque<Value> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      Value value = pending.pop();
      if (looped[value.id()] && claim(value, output)) {
        claimDomain(
            value.node() instanceof Node.Result result ? result.sink().over() : value.domain(),
            output);
        pending.addAll(value.dependencies());
      }
    }
  }

  List<List<Integer>> groups() {
    Map<Integer, List<Integer>> groups = new LinkedHashMap<>();
    for (int output : List.copyOf(parents.keySet())) {
      groups.computeIfAbsent(root(output), _ -> new ArrayList<>()).add(output);
    }
    return List.copyOf(groups.values());
  }

  private void claimDomain(Domain domain, int output) {
    if (isOfElements(domain)) {
      claim(domain, output);
    }
  }

  /// Returns whether the output is the first to need it. Otherwise it joins the one that was.
  private boolean claim(Object needed, int output) {
    Integer owner = owners.putIfAbsent(needed, output);
    if (owner != null) {
      parents.put(root(output), root(owner));
    }
    return owner == null;
  }

  private int root(int output) {
    int root = output;
    while (parents.getOrDefault(root, root) != root) {
      root = parents.getOrDefault(root, root);
    }
    parents.put(output, root);
    return root;
  }

  private static boolean isOfElements(Domain domain) {
    return !domain.isCall() && !domain.isRows();
  }
}
