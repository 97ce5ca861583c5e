package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;

/// Functions of an array that is not null. Each result has the validity and failure of the function
/// alone.
final class ArrayFunctions {
  private final Builder ir;
  private final Arrays arrays;
  private final Ordering ordering;

  ArrayFunctions(Builder ir, Arrays arrays, Ordering ordering) {
    this.ir = ir;
    this.arrays = arrays;
    this.ordering = ordering;
  }

  Lowered item(Contents contents, Value index, Mode mode) {
    Value inBounds = ir.and(ir.le(ir.i32(0), index), ir.lt(index, arrays.size(contents)));
    Lowered item = arrays.item(contents, index);
    return mode == Mode.ANSI
        ? item.with(item.valid(), ir.not(inBounds))
        : item.with(ir.and(inBounds, item.valid()), ir.bool(false));
  }

  Lowered elementAt(Contents contents, Value ordinal, Mode mode) {
    Value index =
        ir.select(
            ir.lt(ir.i32(0), ordinal),
            ir.sub(ordinal, ir.i32(1)),
            ir.add(arrays.size(contents), ordinal));
    Lowered item = item(contents, index, mode);
    return mode == Mode.LEGACY ? item.with(item.valid(), ir.eq(ordinal, ir.i32(0))) : item;
  }

  Scalar contains(Contents contents, Lowered wanted) {
    if (contents.length().node() instanceof Node.Constant(long length)
        && contents.origin().chain() == 0) {
      return containsUnrolled(contents, (int) length, wanted);
    }
    Sweep sweep = arrays.sweep(contents, wanted.level());
    Lowered element = sweep.element();
    Value found = sweep.any(ir.and(element.valid(), ordering.compare(element, wanted).equal()));
    Sweep once = arrays.sweep(contents, contents.level());
    return foundOrUnknown(found, once.any(ir.not(once.element().valid())));
  }

  private Scalar containsUnrolled(Contents contents, int length, Lowered wanted) {
    Value found = ir.bool(false);
    Value hasNull = ir.bool(false);
    for (int i = 0; i < length; i++) {
      Contents.Slot slot = contents.at(ir.i32(i));
      Lowered element = slot.element();
      found =
          ir.or(
              found,
              ir.and(
                  ir.and(slot.keep(), element.valid()), ordering.compare(element, wanted).equal()));
      hasNull = ir.or(hasNull, ir.and(slot.keep(), ir.not(element.valid())));
    }
    return foundOrUnknown(found, hasNull);
  }

  private Scalar foundOrUnknown(Value found, Value hasNull) {
    return new Scalar(found, ir.or(found, ir.not(hasNull)), ir.bool(false));
  }

  Lowered extreme(boolean greatest, Contents contents) {
    Sweep sweep = arrays.sweep(contents, contents.level());
    Lowered element = sweep.element();
    if (element instanceof Scalar scalar) {
      return ordering.extreme(greatest, sweep, scalar, false);
    }
    // An array cannot be an accumulator, but the index of the best one so far can.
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
    return contents.at(best).element().with(ir.not(ir.eq(best, none)), ir.bool(false));
  }
}
