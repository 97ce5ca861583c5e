package dev.arrayfuse.internal.hof.lower.value;

import dev.arrayfuse.internal.hof.ir.Arrangement;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/// Walks, counts and indexes arrays, and decides when one is worth building.
public final class ArrayAccess {
  public interface SlotFunction {
    Slot apply(Lowered element, Value keep, Value index);
  }

  private final Builder ir;
  private final Attribution attribution;
  private final Map<Contents, Contents> built = new HashMap<>();

  private final Map<Contents, Supplier<Value>> counts = new HashMap<>();

  private record Flattened(Contents nested, Value fits) {}

  private final Map<Contents, Flattened> flattened = new HashMap<>();

  public ArrayAccess(Builder ir, Attribution attribution) {
    this.ir = ir;
    this.attribution = attribution;
  }

  /// A walk over the contents for each position of `scope`, on behalf of `consumer`.
  public Sweep sweep(Contents contents, Domain scope, Origin consumer) {
    Domain domain = ir.domain(scope.inner(contents.level()), contents.length(), consumer.variant());
    return new Sweep(ir, attribution, domain, contents.at(ir.index(domain)), consumer);
  }

  /// A walk by something that is not a higher-order function.
  public Sweep sweep(Contents contents, Domain scope) {
    Contents source = hoisted(contents, scope);
    return sweep(source, scope, source.origin());
  }

  /// A second walk, only for the parents where it is `wanted`.
  public Sweep again(Contents contents, Sweep first, Value wanted) {
    Domain domain =
        ir.domain(
            first.domain().parent(),
            ir.select(wanted, contents.length(), ir.i32(0)),
            first.origin().variant());
    return new Sweep(
        ir,
        attribution,
        domain,
        contents.at(ir.index(domain)),
        wanted.isConstant(1) ? first.origin() : Origin.NONE);
  }

  /// Notes that `flat` has the elements of the arrays in `nested`, where it `fits` the limit.
  public void flattens(Contents flat, Contents nested, Value fits) {
    flattened.put(flat, new Flattened(nested, fits));
  }

  /// A walk that only feeds stores. Unlike the others, it may be a loop inside a loop.
  public Sweep sweepToStore(Contents contents, Domain scope) {
    return flattened.containsKey(contents)
        ? sweepToStore(contents, scope, ir.bool(true))
        : sweep(contents, scope);
  }

  /// What does not fit is skipped: it could take hours to store nothing.
  private Sweep sweepToStore(Contents contents, Domain scope, Value fits) {
    Flattened flat = flattened.get(contents);
    if (flat == null) {
      Contents source = hoisted(contents, scope);
      Value length = ir.select(fits, source.length(), ir.i32(0));
      return sweep(
          new Contents(length, source.level(), source.isSparse(), source.origin(), source::at),
          scope,
          source.origin());
    }
    Sweep outer = sweepToStore(flat.nested(), scope, ir.and(fits, flat.fits()));
    Sweep inner = sweepToStore(((Elements) outer.element()).contents(), outer.domain());
    return new Sweep(
        ir,
        attribution,
        inner.domain(),
        new Slot(ir.and(outer.keep(), inner.keep()), inner.element()),
        new Origin(null, 0, List.of(outer.origin(), inner.origin())));
  }

  /// A walk over the rows.
  public Sweep rows() {
    return overIndexes(ir.rows(), Origin.NONE);
  }

  /// A walk over the indexes below `length`, for each position of `scope`.
  public Sweep count(Value length, Domain scope) {
    return count(length, scope, Origin.NONE);
  }

  public Sweep count(Value length, Domain scope, Origin consumer) {
    return overIndexes(
        ir.domain(scope.inner(length.domain()), length, consumer.variant()), consumer);
  }

  private Sweep overIndexes(Domain domain, Origin origin) {
    return new Sweep(
        ir, attribution, domain, new Slot(ir.bool(true), Scalar.of(ir, ir.index(domain))), origin);
  }

  /// The array of a function of each slot and its index. The function may drop its slot, and gives
  /// a failure, of the element or of the decision, in the element.
  ///
  /// @param scope the innermost domain that the function captures
  public Elements map(
      Elements source, Domain scope, boolean drops, Origin origin, SlotFunction function) {
    Contents input = source.contents();
    Map<Value, Value> failures = new HashMap<>();
    Contents output =
        new Contents(
            input.length(),
            scope.inner(input.level()),
            drops || input.isSparse(),
            origin,
            index -> {
              Slot before = input.at(index);
              Slot after = function.apply(before.element(), before.keep(), index);
              Lowered element = after.element();
              failures.put(index, element.failed());
              return new Slot(
                  ir.and(before.keep(), after.keep()),
                  element.with(element.valid(), ir.bool(false)));
            });
    Sweep sweep = sweep(input, output.level(), origin);
    output.at(sweep.index());
    Value anyFailed = sweep.any(Objects.requireNonNull(failures.get(sweep.index())));
    Value failed = source.emptyWhenNull() ? anyFailed : ir.and(source.valid(), anyFailed);
    return new Elements(
        output, source.valid(), ir.or(source.failed(), failed), source.emptyWhenNull());
  }

  /// The slots of one array, and then those of another.
  public Contents joined(Contents first, Contents second) {
    Value cut = first.length();
    // No table holds as many as the greatest length, so such a row is refused.
    Value length =
        ir.add(cut, ir.apply(Op.MIN, second.length(), ir.sub(ir.i32(Integer.MAX_VALUE), cut)));
    return new Contents(
        length,
        first.level().inner(second.level()),
        first.isSparse() || second.isSparse(),
        new Origin(null, 0, List.of(first.origin(), second.origin())),
        index -> {
          Value isFirst = ir.lt(index, cut);
          Slot before = first.at(index);
          Slot after = second.at(ir.sub(index, cut));
          return new Slot(
              ir.select(isFirst, before.keep(), after.keep()),
              new Choices(ir).select(isFirst, before.element(), after.element()));
        });
  }

  /// Notes a way to count the contents that is cheaper where their elements are not wanted.
  public void countBy(Contents contents, Supplier<Value> count) {
    counts.put(contents, count);
  }

  /// As [#size], for a caller that does not walk the contents.
  public Value sizeAlone(Contents contents) {
    return counts.getOrDefault(contents, () -> size(contents)).get();
  }

  public Value size(Contents contents) {
    return contents.isSparse()
        ? sweep(contents, contents.level()).count(ir.bool(true))
        : contents.length();
  }

  /// Whether the array has an element with that index. The first needs no count.
  public Value has(Contents contents, Value index) {
    return contents.isSparse() && index.isConstant(0)
        ? ir.isFound(sweep(contents, contents.level()).first(ir.bool(true)))
        : ir.and(ir.le(ir.i32(0), index), ir.lt(index, size(contents)));
  }

  /// The index that an element has in the array, given the index of its slot.
  public Value rank(Contents contents, Value index) {
    if (!contents.isSparse()) {
      return index;
    }
    if (index.node() instanceof Node.Index && contents.level().depth() < index.domain().depth()) {
      return ir.scan(index.domain(), contents.at(index).keep());
    }
    Sweep sweep = sweep(contents, index.domain(), contents.origin());
    return sweep.count(ir.lt(sweep.index(), index));
  }

  /// The element with that index, or garbage if there is none.
  public Lowered item(Contents contents, Value index) {
    boolean inStep = !contents.isSparse() && walks(index, contents.length(), contents.level());
    Contents source = inStep ? contents : hoisted(contents, index.domain());
    if (!source.isSparse()) {
      return source.at(index).element();
    }
    if (source.origin().arrangements() > 0 && index.domain().depth() > source.level().depth()) {
      // It is on the CPU anyway, where an order of equal keys saves a walk for each index.
      Value slots =
          sweep(source, source.level(), source.origin())
              .arrange(Arrangement.ASCENDING, ir.bool(true), List.of(ir.i64(0)));
      return source.at(ir.listed(slots, index)).element();
    }
    Sweep sweep = sweep(source, index.domain(), source.origin());
    Value isWanted =
        index.isConstant(0) ? ir.bool(true) : ir.eq(rank(source, sweep.index()), index);
    return source.at(sweep.first(isWanted)).element();
  }

  /// Whether there is a slot at that index. For a walk, which has only such, it is whether there
  /// are any: that still holds where a value is hoisted out of the walk.
  public Value hasSlot(Contents contents, Value index) {
    return hasSlot(contents.length(), contents.level(), index);
  }

  private Value hasSlot(Value length, Domain level, Value index) {
    return walks(index, length, level)
        ? ir.lt(ir.i32(0), length)
        : ir.and(ir.le(ir.i32(0), index), ir.lt(index, length));
  }

  /// `source[start + index]`, for an array of that length.
  public Value load(Source source, Value start, Value length, Value index) {
    return walks(index, length, start.domain())
        ? ir.read(index.domain(), source, start)
        : ir.gather(source, ir.add(start, index));
  }

  /// The contents, built first if `scope` would otherwise compute them again for each element of a
  /// row.
  public Contents hoisted(Contents contents, Domain scope) {
    return scope.depth() > ir.rows().depth() ? built(contents, scope) : contents;
  }

  /// The contents as a later loop reads them from memory. They stay as they are if they are in
  /// memory already, or if they are not scalars that exist once per row, which is all that a store
  /// can give back.
  public Contents built(Contents contents, Domain scope) {
    if (contents.origin().chain() == 0
        || !contents.level().encloses(ir.rows())
        || !ir.rows().encloses(scope)) {
      return contents;
    }
    Contents known = built.get(contents);
    if (known == null) {
      known = build(contents);
      built.put(contents, known);
    }
    return known;
  }

  private Contents build(Contents contents) {
    Sweep sweep = sweep(contents, ir.rows(), contents.origin());
    if (!(sweep.element() instanceof Scalar element) || isCheapText(element.value())) {
      return contents;
    }
    Value size = size(contents);
    Value start = ir.scan(ir.rows(), size);
    List<Sink.Store> parts =
        element.value().parts().stream()
            .map(part -> sweep.store(ir.bool(true), part, part.lane().storage()))
            .toList();
    Sink.Store validity =
        sweep.store(ir.bool(true), element.valid(), element.valid().lane().storage());
    return new Contents(
        size,
        ir.rows(),
        false,
        Origin.NONE,
        index -> {
          Value valid =
              element.valid().isConstant() ? element.valid() : load(validity, start, size, index);
          Value value = load(parts.getFirst(), start, size, index);
          if (parts.size() > 1) {
            // The strings of other rows may have been written over.
            Value length = load(parts.getLast(), start, size, index);
            value = ir.span(value, ir.select(hasSlot(size, ir.rows(), index), length, ir.i32(0)));
          }
          return new Slot(ir.bool(true), new Scalar(value, valid, ir.bool(false)));
        });
  }

  /// Whether it is a string that is only found, and so costs little to find again. One that a
  /// routine computes is built as its address and length.
  private static boolean isCheapText(Value value) {
    return value.node() instanceof Node.Span(Value address, Value length)
        && (length.isConstant() || !(address.node() instanceof Node.Invoke));
  }

  /// Whether `index` runs over exactly `length` positions, in a loop inside `level`.
  private static boolean walks(Value index, Value length, Domain level) {
    Domain domain = index.domain();
    return index.node() instanceof Node.Index
        && !domain.isRows()
        && domain.length().equals(length)
        && level.depth() < domain.depth();
  }
}
