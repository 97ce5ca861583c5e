package dev.arrayfuse.internal.hof.plan;

import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.value.Attribution;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// Arranges the values that some stores need as a tree of loops: one loop for each domain and
/// stage. A loop only waits for earlier stages, so no cycle can form.
final class Scheduler {
  private static final int LAST_STAGE = Integer.MAX_VALUE;

  /// One of a domain's loops.
  ///
  /// @param apart a fold that has the loop to itself, since it cannot take its elements a row after
  ///   the other
  private record Pass(int stage, @Nullable Sink apart) {}

  private final Builder ir;
  private final Stages stages;
  private final Attribution attribution;
  private final Set<Source.Input> inputs = new LinkedHashSet<>();

  Scheduler(Builder ir, Stages stages, Attribution attribution) {
    this.ir = ir;
    this.stages = stages;
    this.attribution = attribution;
  }

  Program schedule(List<Sink.Store> results) {
    Loop call = loop(ir.call(), List.copyOf(results), List.of());
    return new Program(call, List.copyOf(inputs), results);
  }

  /// @param sinks over the domain or inside it
  /// @param results the values that those sinks define in the parent
  private Loop loop(Domain domain, List<Sink> sinks, List<Value> results) {
    Interrupts.check();
    Needs needs = new Needs(domain, sinks);
    Set<Sink> inner =
        new LinkedHashSet<>(sinks.stream().filter(sink -> !sink.over().equals(domain)).toList());
    inner.addAll(needs.awaited);
    Needs ofInnerLoops = new Needs(domain, inner);
    Set<Value> urgent = new HashSet<>(ofInnerLoops.own);
    Map<Sink, List<Value>> defined = new HashMap<>();
    TreeMap<Integer, List<Step>> steps = new TreeMap<>();
    for (Value value : needs.own) {
      if (value.node() instanceof Node.Result result) {
        defined.computeIfAbsent(result.sink(), _ -> new ArrayList<>()).add(value);
      } else {
        int stage = urgent.contains(value) ? stages.of(value, domain.depth()) : LAST_STAGE;
        steps.computeIfAbsent(stage, _ -> new ArrayList<>()).add(new Step.Compute(value));
        if (value.source() instanceof Source.Input input) {
          inputs.add(input);
        }
      }
    }
    List<Sink> own = sinks.stream().filter(sink -> sink.over().equals(domain)).toList();
    for (var child : innerLoops(domain, inner, ofInnerLoops.awaited).entrySet()) {
      for (var pass : child.getValue().entrySet()) {
        List<Sink> fed = List.copyOf(pass.getValue());
        List<Value> values =
            fed.stream().flatMap(sink -> defined.getOrDefault(sink, List.of()).stream()).toList();
        steps
            .computeIfAbsent(pass.getKey().stage(), _ -> new ArrayList<>())
            .add(loop(child.getKey(), fed, values));
      }
    }
    List<Step> ordered = steps.values().stream().flatMap(List::stream).toList();
    return new Loop(domain, ordered, own, needs.captures, results, attribution.lambdas(own));
  }

  /// Groups sinks by the child domain that they lie in and by stage. One that another loop awaits
  /// runs as early as it can. Any other joins the next loop that its domain has anyway.
  private Map<Domain, Map<Pass, Set<Sink>>> innerLoops(
      Domain domain, Set<Sink> all, Set<Sink> awaited) {
    int depth = domain.depth();
    Map<Domain, Integer> lastStages = new HashMap<>(Map.of(ir.rows(), LAST_STAGE));
    Map<Domain, TreeSet<Integer>> awaitedStages = new HashMap<>();
    all.forEach(
        sink -> lastStages.merge(sink.over().at(depth + 1), stages.of(sink, depth), Math::max));
    awaited.forEach(
        sink ->
            awaitedStages
                .computeIfAbsent(sink.over(), _ -> new TreeSet<>())
                .add(stages.of(sink, depth)));
    Map<Domain, Map<Pass, Set<Sink>>> loops = new LinkedHashMap<>();
    for (Sink sink : all) {
      Domain child = sink.over().at(depth + 1);
      Integer next =
          awaitedStages.getOrDefault(child, new TreeSet<>()).ceiling(stages.of(sink, depth));
      int stage = next != null ? next : lastStages.getOrDefault(child, 0);
      Sink apart = sink instanceof Sink.Fold fold && !fold.isStraightLine() ? fold : null;
      loops
          .computeIfAbsent(child, _ -> new LinkedHashMap<>())
          .computeIfAbsent(new Pass(stage, apart), _ -> new LinkedHashSet<>())
          .add(sink);
    }
    return loops;
  }

  /// What some sinks need of one domain, found without looking past the values that it captures.
  private static final class Needs {
    final List<Value> own = new ArrayList<>();
    final List<Value> captures = new ArrayList<>();

    /// The sinks of its children whose results or contents are used in it.
    final Set<Sink> awaited = new LinkedHashSet<>();

    Needs(Domain domain, Collection<Sink> sinks) {
      Set<Value> seen = new HashSet<>();
      List<Value> users = new ArrayList<>();
      Deque<Value> pending = new ArrayDeque<>();
      sinks.forEach(sink -> pending.addAll(sink.dependencies()));
      while (!pending.isEmpty()) {
        Value value = pending.pop();
        if (!seen.add(value)) {
          continue;
        }
        if (value.domain().depth() < domain.depth()) {
          captures.add(value);
          continue;
        }
        if (value.domain().equals(domain)) {
          own.add(value);
        }
        pending.addAll(value.operands());
        Sink finished = value.finishedSink();
        if (finished != null && finished.over().depth() > domain.depth()) {
          pending.addAll(finished.dependencies());
          users.add(value);
        }
      }
      own.sort(Comparator.comparingInt(Value::id));
      captures.sort(Comparator.comparingInt(Value::id));
      users.sort(Comparator.comparingInt(Value::id));
      for (Value user : users) {
        Sink sink = user.finishedSink();
        if (sink != null && sink.over().parent().equals(domain)) {
          awaited.add(sink);
        }
      }
    }
  }
}
