package dev.arrayfuse.internal.hof.ir;

import java.util.ArrayList;
import java.util.List;

/// One pass over a domain.
///
/// @param steps in an order that defines each value before its use. The [Node.Result]s of an inner
///   loop are defined by that loop, and have no step of their own.
/// @param sinks those over this domain, fed at each position after the steps
/// @param captures the values of outer domains that the loop or its inner loops use, its length
///   among them
/// @param results the values of the parent that this loop defines
/// @param lambdas the text of each higher-order function that runs in this loop itself
public record Loop(
    Domain domain,
    List<Step> steps,
    List<Sink> sinks,
    List<Value> captures,
    List<Value> results,
    List<String> lambdas)
    implements Step {
  /// The loops that run directly inside this one, in order.
  public List<Loop> inner() {
    return steps.stream().filter(Loop.class::isInstance).map(Loop.class::cast).toList();
  }

  /// This loop and all those within it, outer ones first.
  public List<Loop> withInner() {
    List<Loop> loops = new ArrayList<>(List.of(this));
    for (int i = 0; i < loops.size(); i++) {
      loops.addAll(loops.get(i).inner());
    }
    return loops;
  }
}
