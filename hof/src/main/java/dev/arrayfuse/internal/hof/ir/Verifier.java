package dev.arrayfuse.internal.hof.ir;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Checks what back ends rely on. They read memory unchecked, so a program that breaks a rule must
/// never reach one.
public final class Verifier {
  private final Program program;
  private final Set<Source> readable;
  private final Set<Sink.Store> filled = new HashSet<>();

  private Verifier(Program program) {
    this.program = program;
    readable = new HashSet<>(program.inputs());
  }

  /// Verifies a program.
  ///
  /// @throws IllegalStateException with the rule that the planner broke
  public static void verify(Program program) {
    new Verifier(program).verify();
  }

  private void verify() {
    require(
        program.call().domain().isCall(),
        "the outermost loop is the call",
        program.call().domain());
    require(
        program.call().steps().getLast() instanceof Loop last && last.domain().isRows(),
        "the rows come last",
        "the call");
    verify(program.call(), Set.of());
    program
        .results()
        .forEach(store -> require(filled.contains(store), "each result is filled", store));
  }

  private void verify(Loop loop, Set<Value> outer) {
    Domain domain = loop.domain();
    loop.captures()
        .forEach(
            value -> require(outer.contains(value), "a capture is defined before its loop", value));
    Set<Value> known = new HashSet<>(loop.captures());
    Set<Sink> sinks = new HashSet<>(loop.sinks());
    Value length = domain.lengthOrNull();
    require(
        length == null || (known.contains(length) && length.lane() == Lane.I32),
        "a length is a captured I32",
        domain);
    for (Step step : loop.steps()) {
      switch (step) {
        case Step.Compute(Value value) -> {
          require(value.domain().equals(domain), "a value is computed in its own domain", value);
          require(known.containsAll(value.operands()), "operands are defined first", value);
          require(isWellFormed(value, sinks), "operands fit their node", value);
          require(known.add(value), "a value is defined once", value);
        }
        case Loop inner -> {
          require(
              inner.domain().parent().equals(domain),
              "a loop is inside its parent",
              inner.domain());
          verify(inner, known);
          Set<Sink> innerSinks = new HashSet<>(inner.sinks());
          for (Value result : inner.results()) {
            require(
                result.node() instanceof Node.Result(Sink sink, _) && innerSinks.contains(sink),
                "a result has a sink",
                result);
            known.add(result);
          }
        }
      }
    }
    for (Sink sink : loop.sinks()) {
      require(sink.over().equals(domain), "a sink is fed in its own domain", sink);
      require(known.containsAll(sink.operands()), "a sink's operands are defined", sink);
      require(isWellFormed(sink), "operands fit their sink", sink);
      if (sink instanceof Sink.Store store) {
        require(filled.add(store), "a store is filled once", store);
        if (!domain.isRows() && domain.parent().isRows()) {
          readable.add(store);
        }
      }
    }
  }

  private boolean isWellFormed(Value value, Set<Sink> sinks) {
    return switch (value.node()) {
      case Node.Constant _ -> value.domain().isCall();
      case Node.Index _ -> !value.domain().isCall();
      case Node.Read(Source source, Value start) ->
          readable.contains(source)
              && start.lane() == Lane.I32
              && start.domain().depth() < value.domain().depth();
      case Node.Gather(Source source, Value position) ->
          readable.contains(source) && position.lane() == Lane.I32;
      case Node.Apply(Op op, List<Value> operands) -> Signatures.fit(op, operands);
      case Node.Invoke invoke ->
          invoke.guard().lane() == Lane.BOOL && invoke.routine().takes(lanes(invoke.arguments()));
      case Node.Span _ -> lanes(value.parts()).equals(List.of(Lane.I64, Lane.I32));
      case Node.Reported reported -> reported.invocation().node() instanceof Node.Invoke;
      case Node.Scan(Value addend) -> addend.lane() == Lane.I32 || addend.lane() == Lane.BOOL;
      case Node.Find(Value table, List<Value> key) ->
          isKey(key)
              && (table.source() instanceof Source.Input
                  || arrangement(table) == Arrangement.TABLE);
      case Node.Listed(Value list, Value position) ->
          position.lane() == Lane.I32
              && arrangement(list) != null
              && arrangement(list) != Arrangement.STRINGS;
      case Node.State state -> sinks.contains(state.fold());
      case Node.Result _ -> false;
    };
  }

  private static boolean isWellFormed(Sink sink) {
    int depth = sink.over().depth();
    return switch (sink) {
      case Sink.Reduce(Domain over, Reduction reduction, Value operand) ->
          !over.isRows()
              && (reduction.takesBooleans()
                  ? operand.lane() == Lane.BOOL
                  : reduction == Reduction.LIST
                      ? operand.lane() == Lane.REF
                      : operand.lane().isInteger());
      case Sink.FirstOverflow(_, Value start, Value addend, Storage range) ->
          start.domain().depth() < depth
              && start.lane() == range.lane()
              && addend.lane() == range.lane();
      case Sink.Store(_, Value keep, Value value, Storage storage) ->
          keep.lane() == Lane.BOOL
              && (value.lane() == Lane.TEXT
                  ? storage == Storage.I8
                  : value.lane() == storage.lane());
      case Sink.Arrange(Domain over, _, Value keep, Value valid, List<Value> key) ->
          !over.isRows() && keep.lane() == Lane.BOOL && valid.lane() == Lane.BOOL && isKey(key);
      case Sink.Fold fold ->
          fold.starts().stream().allMatch(start -> start.domain().depth() < depth)
              && lanes(fold.starts()).equals(lanes(fold.steps()));
    };
  }

  private static boolean isKey(List<Value> key) {
    return lanes(key).equals(List.of(Lane.I64)) || lanes(key).equals(List.of(Lane.I64, Lane.I32));
  }

  private static @Nullable Arrangement arrangement(Value address) {
    if (address.node() instanceof Node.Apply(Op op, List<Value> choice) && op == Op.SELECT) {
      Arrangement then = arrangement(choice.get(1));
      return then == arrangement(choice.getLast()) ? then : null;
    }
    return address.node() instanceof Node.Result(Sink.Arrange sink, _) ? sink.arrangement() : null;
  }

  private static List<Lane> lanes(List<Value> values) {
    return values.stream().map(Value::lane).toList();
  }

  private static void require(boolean holds, String rule, Object subject) {
    if (!holds) {
      throw new IllegalStateException("The planner broke the rule that " + rule + ": " + subject);
    }
  }
}
