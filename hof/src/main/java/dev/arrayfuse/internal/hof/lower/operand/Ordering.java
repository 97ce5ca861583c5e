package dev.arrayfuse.internal.hof.lower.operand;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.text.Texts;
import dev.arrayfuse.internal.hof.lower.value.ArrayAccess;
import dev.arrayfuse.internal.hof.lower.value.Choices;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Fields;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Sweep;
import dev.arrayfuse.internal.hof.lower.value.WideDecimal;
import dev.arrayfuse.internal.hof.math.Int128;
import java.util.List;

/// Spark's order: NaN equals itself and is above all else, the two zeros are equal, and arrays and
/// structs compare element by element with nulls first.
public final class Ordering {
  /// How two values that are not null compare. What nothing uses is never computed.
  public record Order(Value less, Value equal, Value atMost) {}

  private final Builder ir;
  private final ArrayAccess arrays;
  private final Choices choices;
  private final Texts texts;

  Ordering(Builder ir, ArrayAccess arrays, Choices choices, Texts texts) {
    this.texts = texts;
    this.ir = ir;
    this.arrays = arrays;
    this.choices = choices;
  }

  public Value isNan(Value number) {
    return ir.not(ir.eq(number, number));
  }

  public Order compare(Lowered left, Lowered right) {
    return switch (left) {
      case Scalar scalar when scalar.value().lane() == Lane.TEXT ->
          compareTexts(scalar, (Scalar) right);
      case Scalar scalar -> compare(scalar.value(), ((Scalar) right).value());
      case WideDecimal(Int128 a, _, _) -> {
        Int128 b = ((WideDecimal) right).unscaled();
        yield new Order(a.isLess(b), a.isEqual(b), ir.not(b.isLess(a)));
      }
      case Fields struct -> compare(struct.fields(), ((Fields) right).fields());
      case Elements array -> compare(array.contents(), ((Elements) right).contents());
    };
  }

  /// As `<=>` and the elements of arrays compare.
  public Order compareWithNulls(Lowered left, Lowered right) {
    Order values = compare(left, right);
    Order presence = compare(left.valid(), right.valid());
    Value both = ir.and(left.valid(), right.valid());
    return new Order(
        ir.select(both, values.less(), presence.less()),
        ir.select(both, values.equal(), presence.equal()),
        ir.select(both, values.atMost(), presence.atMost()));
  }

  /// `greatest` or `least` of two values: a null is skipped, and the first wins a tie.
  public Lowered extreme(boolean greatest, Lowered first, Lowered second) {
    Lowered better =
        first instanceof Scalar a && second instanceof Scalar b && a.value().lane().isInteger()
            ? Scalar.of(ir, ir.apply(greatest ? Op.MAX : Op.MIN, a.value(), b.value()))
            : choices.select(beats(greatest, second, first), second, first);
    Lowered result =
        choices.select(first.valid(), choices.select(second.valid(), better, first), second);
    Value valid = ir.or(first.valid(), second.valid());
    return result.with(valid, ir.or(first.failed(), second.failed()));
  }

  public Value beats(boolean greatest, Lowered challenger, Lowered holder) {
    return (greatest ? compare(holder, challenger) : compare(challenger, holder)).less();
  }

  /// The greatest or least of a sweep's candidates that are not null, found in any order.
  ///
  /// @param lastWins which of `0.0` and `-0.0` wins, by position
  public Scalar extreme(boolean greatest, Sweep sweep, Scalar candidate, boolean lastWins) {
    Value x = candidate.value();
    Reduction reduction = greatest ? Reduction.MAX : Reduction.MIN;
    Value best =
        switch (x.lane()) {
          case BOOL ->
              greatest
                  ? sweep.any(choices.is(candidate, true))
                  : ir.not(sweep.any(choices.is(candidate, false)));
          case I32, I64 -> sweep.combine(reduction, candidate.valid(), x);
          case F32, F64 -> extremeFloat(reduction, sweep, candidate, lastWins);
          case TEXT, REF -> throw new IllegalArgumentException(x.lane() + " is compared in order");
        };
    return new Scalar(best, sweep.any(candidate.valid()), ir.bool(false));
  }

  /// An integer of a float's width that sorts, and is equal, as the float is.
  public Value sortKey(Value number) {
    Value bits = ir.apply(Op.BITCAST, number);
    Lane lane = bits.lane();
    Value mirrored = ir.sub(ir.number(lane, lane.storage().min()), bits);
    Value ordered = ir.select(ir.lt(bits, ir.number(lane, 0)), mirrored, bits);
    return ir.select(isNan(number), ir.number(lane, lane.storage().max()), ordered);
  }

  /// Reduces integer keys that sort as the floats do. Both zeros have the key 0, so a second
  /// reduction finds the sign of the zero that wins: it is the low bit beside each zero's index.
  private Value extremeFloat(Reduction reduction, Sweep sweep, Scalar candidate, boolean lastWins) {
    Value x = candidate.value();
    Value bits = ir.apply(Op.BITCAST, x);
    Lane lane = bits.lane();
    Value zero = ir.number(lane, 0);
    Value signBit = ir.number(lane, lane.storage().min());
    Value negative = ir.lt(bits, zero);
    Value key = sortKey(x);
    Value best = sweep.combine(reduction, candidate.valid(), key);

    // Moved to the middle of the signed range, twice the index cannot overflow.
    Value place = ir.apply(Op.SHL, ir.sub(sweep.index(), ir.i32(1 << 30)), ir.i32(1));
    Value placeAndSign = ir.or(place, ir.select(negative, ir.i32(1), ir.i32(0)));
    Value isZero = ir.and(candidate.valid(), ir.eq(key, zero));
    Value winner = sweep.combine(lastWins ? Reduction.MAX : Reduction.MIN, isZero, placeAndSign);
    Value negativeZero = ir.and(ir.eq(best, zero), ir.eq(ir.and(winner, ir.i32(1)), ir.i32(1)));
    return ir.apply(
        Op.BITCAST, ir.select(ir.or(ir.lt(best, zero), negativeZero), ir.sub(signBit, best), best));
  }

  private Order compare(Value a, Value b) {
    return switch (a.lane()) {
      case BOOL ->
          new Order(ir.and(ir.not(a), b), ir.not(ir.apply(Op.XOR, a, b)), ir.or(ir.not(a), b));
      case TEXT, REF -> throw new IllegalArgumentException(a.lane() + " is no number");
      case I32, I64 -> new Order(ir.lt(a, b), ir.eq(a, b), ir.le(a, b));
      case F32, F64 ->
          new Order(
              // An IEEE comparison with NaN is false, so each negation covers a NaN on the right
              // too.
              b.isConstant() && isNan(b).isConstant(0)
                  ? ir.lt(a, b)
                  : ir.and(ir.not(isNan(a)), ir.not(ir.le(b, a))),
              ir.or(ir.eq(a, b), ir.and(isNan(a), isNan(b))),
              ir.or(ir.le(a, b), isNan(b)));
    };
  }

  private Order compareTexts(Scalar left, Scalar right) {
    Value both = ir.and(left.valid(), right.valid());
    Order order = compare(texts.compare(left.value(), right.value(), both), ir.i32(0));
    return new Order(order.less(), texts.equal(left.value(), right.value()), order.atMost());
  }

  private Order compare(List<Lowered> left, List<Lowered> right) {
    Value less = ir.bool(false);
    Value equal = ir.bool(true);
    for (int i = 0; i < left.size(); i++) {
      Order field = compareWithNulls(left.get(i), right.get(i));
      less = ir.or(less, ir.and(equal, field.less()));
      equal = ir.and(equal, field.equal());
    }
    return new Order(less, equal, ir.or(less, equal));
  }

  private Order compare(Contents left, Contents right) {
    Domain scope = left.level().inner(right.level());
    Value leftSize = arrays.size(left);
    Value rightSize = arrays.size(right);
    Contents common =
        new Contents(
            ir.apply(Op.MIN, leftSize, rightSize),
            scope,
            false,
            Origin.NONE,
            index -> new Slot(ir.bool(true), arrays.item(left, index)));
    Sweep sweep =
        arrays.sweep(common, scope, new Origin(null, 0, List.of(left.origin(), right.origin())));
    Order pair = compareWithNulls(sweep.element(), arrays.item(right, sweep.index()));
    Value difference = sweep.first(ir.not(pair.equal()));
    Value same = ir.eq(difference, ir.i32(Reduction.NONE));
    Value less =
        ir.select(same, ir.lt(leftSize, rightSize), ir.eq(sweep.first(pair.less()), difference));
    Value equal = ir.and(same, ir.eq(leftSize, rightSize));
    return new Order(less, equal, ir.or(less, equal));
  }
}
