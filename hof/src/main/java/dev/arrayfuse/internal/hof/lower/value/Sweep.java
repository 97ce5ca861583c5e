package dev.arrayfuse.internal.hof.lower.value;

import dev.arrayfuse.internal.hof.ir.Arrangement;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/// One consumer's walk over an array. Its sinks see only the slots that are kept.
public record Sweep(
    Builder ir, Attribution attribution, Domain domain, Contents.Slot slot, Origin origin) {
  /// The passes and the back ends recurse over nested loops, on the caller's stack.
  private static final int DEEPEST = 256;

  public Sweep {
    if (domain.depth() > DEEPEST) {
      throw new Unlowerable("its loops would nest more than " + DEEPEST + " deep");
    }
  }

  public Value index() {
    return ir.index(domain);
  }

  public Value keep() {
    return slot.keep();
  }

  public Lowered element() {
    return slot.element();
  }

  public Value any(Value condition) {
    return reduce(Reduction.ANY, ir.and(keep(), condition));
  }

  public Value first(Value condition) {
    return reduce(Reduction.FIRST, ir.and(keep(), condition));
  }

  public Value count(Value condition) {
    return reduce(Reduction.COUNT, ir.and(keep(), condition));
  }

  /// Combines the integers for which `included` is true.
  public Value combine(Reduction reduction, Value included, Value operand) {
    return reduce(reduction, orIdentity(reduction, included, operand));
  }

  /// The list of the `REF`s.
  public Value list(Value objects) {
    return combine(Reduction.LIST, ir.bool(true), objects);
  }

  /// The address of a hash table or an order of the slots' indexes.
  public Value arrange(Arrangement arrangement, Value valid, List<Value> key) {
    return attribution.add(
        ir.arrange(new Sink.Arrange(domain, arrangement, keep(), valid, key)), origin);
  }

  /// The same walk, with sinks that see the dropped slots too.
  public Sweep unfiltered() {
    return new Sweep(ir, attribution, domain, new Contents.Slot(ir.bool(true), element()), origin);
  }

  public Value firstOverflow(Value start, Value included, Value addend, Storage range) {
    return attribution.add(
        ir.firstOverflow(domain, start, orIdentity(Reduction.SUM, included, addend), range),
        origin);
  }

  /// An ordered fold. A dropped slot leaves the state as it is.
  public List<Value> fold(List<Value> starts, UnaryOperator<List<Value>> step) {
    List<Value> results =
        ir.fold(
            domain,
            starts,
            states -> {
              List<Value> next = step.apply(states);
              return IntStream.range(0, states.size())
                  .mapToObj(i -> ir.select(keep(), next.get(i), states.get(i)))
                  .toList();
            });
    results.forEach(result -> attribution.add(result, origin));
    return results;
  }

  public Sink.Store store(Value included, Value value, Storage storage) {
    Sink.Store store = new Sink.Store(domain, ir.and(keep(), included), value, storage);
    attribution.add(store, origin);
    return store;
  }

  private Value orIdentity(Reduction reduction, Value included, Value operand) {
    Value narrow = reduction == Reduction.SUM ? ir.narrowed(operand) : null;
    if (narrow != null) {
      // Widening last lets a back end do it as it adds.
      return ir.convert(orIdentity(reduction, included, narrow), operand.lane());
    }
    Value identity = ir.constant(operand.lane(), reduction.identity(operand.lane()));
    return ir.select(ir.and(keep(), included), operand, identity);
  }

  private Value reduce(Reduction reduction, Value operand) {
    return attribution.add(ir.reduce(domain, reduction, operand), origin);
  }
}
