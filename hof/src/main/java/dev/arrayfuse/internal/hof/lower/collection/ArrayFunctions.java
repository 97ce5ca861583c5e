package dev.arrayfuse.internal.hof.lower.collection;

import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.operand.Ordering;
import dev.arrayfuse.internal.hof.lower.value.ArrayAccess;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Fields;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Sweep;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Functions of an array that is not null. Each result has the validity and failure of the function
/// alone.
public final class ArrayFunctions {
  private final Builder ir;
  private final ArrayAccess arrays;
  private final Ordering ordering;

  public ArrayFunctions(Builder ir, ArrayAccess arrays, Ordering ordering) {
    this.ir = ir;
    this.arrays = arrays;
    this.ordering = ordering;
  }

  public Lowered item(Contents contents, Value index, Mode mode) {
    Value inBounds = arrays.has(contents, index);
    Lowered item = arrays.item(contents, index);
    return mode == Mode.ANSI
        ? item.with(item.valid(), ir.not(inBounds))
        : item.with(ir.and(inBounds, item.valid()), ir.bool(false));
  }

  public Lowered elementAt(Contents contents, Value ordinal, Mode mode) {
    Value index =
        ir.select(
            ir.lt(ir.i32(0), ordinal),
            ir.sub(ordinal, ir.i32(1)),
            ir.add(arrays.size(contents), ordinal));
    Lowered item = item(contents, index, mode);
    return mode == Mode.LEGACY ? item.with(item.valid(), ir.eq(ordinal, ir.i32(0))) : item;
  }

  /// The structs of the arrays' elements, as many as the longest has.
  public Elements zip(List<Contents> given) {
    // Another length is another loop, which would compute a source's chain again.
    boolean isOneLoop = given.stream().map(Contents::length).distinct().count() == 1;
    List<Contents> sources =
        given.stream()
            .map(
                source ->
                    isOneLoop || source.origin().chain() < Origin.LONGEST_REPEATED_CHAIN
                        ? source
                        : arrays.built(source, source.level()))
            .toList();
    List<Value> sizes = sources.stream().map(arrays::size).toList();
    Value length = sizes.stream().reduce((a, b) -> ir.apply(Op.MAX, a, b)).orElseThrow();
    Contents zipped =
        new Contents(
            length,
            sources.stream().map(Contents::level).reduce(ir.call(), Domain::inner),
            false,
            new Origin(null, 0, sources.stream().map(Contents::origin).toList()),
            index -> {
              List<Lowered> fields = new ArrayList<>();
              for (int i = 0; i < sources.size(); i++) {
                Lowered item = arrays.item(sources.get(i), index);
                Value present =
                    sizes.get(i).equals(length) ? ir.bool(true) : ir.lt(index, sizes.get(i));
                fields.add(item.with(ir.and(present, item.valid()), ir.bool(false)));
              }
              return new Contents.Slot(
                  ir.bool(true), new Fields(fields, ir.bool(true), ir.bool(false)));
            });
    return new Elements(zipped, ir.bool(true), ir.bool(false), true);
  }

  /// Null unless the array can be read at any index, as in [#reverse].
  public @Nullable Elements slice(Contents array, Value start, Value length) {
    Contents source = indexable(array);
    if (source == null) {
      return null;
    }
    Value zero = ir.i32(0);
    Value from = ir.add(start, ir.select(ir.lt(zero, start), ir.i32(-1), source.length()));
    Value left = ir.select(ir.lt(from, zero), zero, ir.sub(source.length(), from));
    Value count = ir.apply(Op.MAX, ir.apply(Op.MIN, length, left), zero);
    return new Elements(
        reindexed(source, count, from.domain(), index -> ir.add(from, index)),
        ir.bool(true),
        ir.or(ir.eq(start, zero), ir.lt(length, zero)),
        true);
  }

  public @Nullable Elements reverse(Contents array) {
    Contents source = indexable(array);
    return source == null
        ? null
        : new Elements(
            reindexed(
                source,
                source.length(),
                source.level(),
                index -> ir.sub(ir.sub(source.length(), ir.i32(1)), index)),
            ir.bool(true),
            ir.bool(false),
            true);
  }

  /// Its lambdas must not run again for each index that they are read at.
  private @Nullable Contents indexable(Contents array) {
    Contents source = arrays.built(array, array.level());
    return source.isSparse() || source.origin().chain() > 0 ? null : source;
  }

  private static Contents reindexed(
      Contents source, Value length, Domain level, UnaryOperator<Value> place) {
    return new Contents(
        length,
        source.level().inner(level),
        false,
        source.origin(),
        index -> source.at(place.apply(index)));
  }

  public Lowered extreme(boolean greatest, Contents contents) {
    Sweep sweep = arrays.sweep(contents, contents.level());
    Lowered element = sweep.element();
    if (element instanceof Scalar scalar && scalar.value().lane() != Lane.TEXT) {
      return ordering.extreme(greatest, sweep, scalar, false);
    }
    // The index of the best one so far is a cheaper accumulator than its value.
    Value none = ir.i32(-1);
    Value best =
        sweep
            .fold(
                List.of(none),
                state -> {
                  Value holder = state.getFirst();
                  Value wins =
                      ir.or(
                          ir.eq(holder, none),
                          ordering.beats(greatest, element, contents.at(holder).element()));
                  return List.of(ir.select(ir.and(element.valid(), wins), sweep.index(), holder));
                })
            .getFirst();
    Lowered winner = contents.at(best).element();
    return winner.with(ir.and(ir.not(ir.eq(best, none)), winner.valid()), ir.bool(false));
  }
}
