package dev.arrayfuse.internal.hof.math;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;

/// `StrictMath.pow`: `2^(y log2 |x|)`, with the logarithm and the product carried in two doubles.
///
/// Every special case is a select on a test of `x` or `y`. For a constant operand the builder folds
/// those tests, so `pow(x, 2)` is one multiplication and `pow(2, y)` computes no logarithm.
public final class Power {
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  /// An exponent beyond this takes any base but 1 to zero or infinity, and products stay finite.
  private static final double SATURATING_EXPONENT = 0x1p70;

  /// Just over the square root of 3.
  private static final double SIGNIFICAND_LIMIT = 0x1.bb67ap0;

  /// A number as the sum of a [Real#head] and a much smaller rest.
  private record Split(Real head, Real tail) {
    static Split ofSum(Real large, Real small) {
      Real head = large.plus(small).head();
      return new Split(head, small.minus(head.minus(large)));
    }
  }

  private Power() {}

  /// Takes and gives `F64`s.
  public static Value pow(Builder ir, Value x, Value y) {
    Real base = new Real(ir, x);
    Real exponent = new Real(ir, y);
    Real root = base.plus(0).apply(Op.SQRT).unless(base.is(-INFINITY), INFINITY);
    return general(base, exponent)
        .unless(exponent.is(0.5), root)
        .unless(exponent.is(2), base.squared())
        .unless(exponent.is(-1), base.constant(1).over(base))
        .unless(exponent.is(1), base)
        .unless(exponent.is(0), 1)
        .value();
  }

  private static Real general(Real x, Real y) {
    Builder ir = x.ir();
    Real size = x.apply(Op.ABS);
    Value zero = size.is(0);
    Value extreme = ir.or(zero, size.is(INFINITY));
    Real limit = y.choose(y.below(0), 0, INFINITY).unless(zero, y.choose(y.below(0), INFINITY, 0));
    Real magnitude =
        ofPositive(size, y.clamped(-SATURATING_EXPONENT, SATURATING_EXPONENT))
            .unless(extreme, limit);

    Value negative = ir.lt(x.bits(), ir.i64(0));
    Value whole = isWhole(y);
    Value odd = ir.and(whole, ir.not(isWhole(y.times(0.5))));
    Value complex = ir.and(ir.and(negative, ir.not(whole)), ir.not(extreme));
    Value oneToInfinity = ir.and(size.is(1), y.apply(Op.ABS).is(INFINITY));
    Value nanOperand = ir.not(ir.and(x.is(x), y.is(y)));
    return magnitude
        .unless(ir.and(negative, odd), magnitude.apply(Op.NEG))
        .unless(ir.or(ir.or(complex, oneToInfinity), nanOperand), Double.NaN);
  }

  private static Value isWhole(Real number) {
    return number.apply(Op.FLOOR).is(number);
  }

  private static Real ofPositive(Real x, Real y) {
    Builder ir = x.ir();
    // The ordinary logarithm is too coarse for a huge exponent, where only a base near 1 matters.
    Value huge = y.apply(Op.ABS).atLeast(0x1.00001p31);
    Value delicate = ir.and(huge, ir.and(x.atLeast(0x1.fffffp-1), x.below(0x1.00001p0)));
    Split ordinary = log2(x);
    Split nearOne = log2NearOne(x.minus(1));
    Real head = ordinary.head().unless(delicate, nearOne.head());
    Real tail = ordinary.tail().unless(delicate, nearOne.tail());
    return exp2(y.head().times(head), y.minus(y.head()).times(head).plus(y.times(tail)));
  }

  /// `log2(1 + t)` for a `t` within `2^-20` of zero.
  private static Split log2NearOne(Real t) {
    Real curve =
        t.squared().times(t.times(t.times(0.25).subtractedFrom(1.0 / 3)).subtractedFrom(0.5));
    return Split.ofSum(
        t.times(0x1.715476p0),
        t.times(0x1.4ae0bf85ddf44p-26).minus(curve.times(Exponential.LOG2_E)));
  }

  /// The significand `m` is measured from a centre `c` of 1 or 1.5, as `s = (m - c) / (m + c)`.
  private static Split log2(Real x) {
    Normalized parts = Normalized.of(x, SIGNIFICAND_LIMIT);
    Real m = parts.significand();
    Value upper = m.atLeast(0x1.3988fp0);
    Real centre = x.choose(upper, 1.5, 1);
    Real centreHead = x.choose(upper, 0x1.2b8034p-1, 0);
    Real centreTail = x.choose(upper, 0x1.cfdeb43cfd006p-27, 0);

    Real difference = m.minus(centre);
    Real reciprocal = x.constant(1).over(m.plus(centre));
    Real s = difference.times(reciprocal);
    Real sumHead = roughSum(m, upper);
    Real sumTail = m.minus(sumHead.minus(centre));
    Real sTail =
        reciprocal.times(difference.minus(s.head().times(sumHead)).minus(s.head().times(sumTail)));

    Split series = series(s, sTail);
    // The factor is 2 / (3 ln 2), whole and in two parts.
    Real large = series.head().times(0x1.ec709ep-1);
    Real small =
        series
            .head()
            .times(-0x1.e2fe0145b01f5p-28)
            .plus(series.tail().times(0x1.ec709dc3a03fdp-1))
            .plus(centreTail);
    Real head = large.plus(small).plus(centreHead).plus(parts.exponent()).head();
    return new Split(
        head, small.minus(head.minus(parts.exponent()).minus(centreHead).minus(large)));
  }

  /// About 21 bits of `m` plus its centre, made from the bits of `m` alone.
  private static Real roughSum(Real m, Value upper) {
    Builder ir = m.ir();
    Value halved = ir.apply(Op.USHR, m.bits(), ir.i64(1));
    Value offset = ir.select(upper, ir.i64(0x200CL << 48), ir.i64(0x2008L << 48));
    return m.fromBits(ir.add(halved, offset)).head();
  }

  /// `1.5 ln((1 + s) / (1 - s)) = s (3 + s^2 + ...)`. `sTail` completes the head of `s`.
  private static Split series(Real s, Real sTail) {
    Real square = s.squared();
    Real rest =
        square
            .squared()
            .times(
                square.polynomial(
                    0x1.3333333333303p-1,
                    0x1.b6db6db6fabffp-2,
                    0x1.55555518f264dp-2,
                    0x1.17460a91d4101p-2,
                    0x1.d864a93c9db65p-3,
                    0x1.a7e284a454eefp-3))
            .plus(sTail.times(s.head().plus(s)));
    Real headSquare = s.head().squared();
    Real factorHead = headSquare.plus(3).plus(rest).head();
    Real factorTail = rest.minus(factorHead.minus(3).minus(headSquare));
    return Split.ofSum(
        s.head().times(factorHead), sTail.times(factorHead).plus(factorTail.times(s)));
  }

  /// `2^(high + low)`.
  private static Real exp2(Real high, Real low) {
    Builder ir = high.ir();
    Real sum = low.plus(high);
    Real size = sum.apply(Op.ABS);
    Real whole = Exponential.nearestWhole(sum, size, size.below(0x1.00001p-1));
    Real reduced = high.minus(whole);

    // The fraction times ln 2, as `r + error`.
    Real head = low.plus(reduced).head();
    Real large = head.times(0x1.62e43p-1);
    Real small =
        low.minus(head.minus(reduced))
            .times(0x1.62e42fefa39efp-1)
            .plus(head.times(-0x1.05c610ca86c39p-29));
    Real r = large.plus(small);
    Real error = small.minus(r.minus(large));

    Real c = Exponential.correction(r);
    Real nearOne =
        r.times(c).over(c.minus(2)).minus(error.plus(r.times(error))).minus(r).subtractedFrom(1);
    Value roundsToInfinity =
        ir.and(sum.is(1024), sum.minus(high).below(low.plus(8.008566259537294e-17)));
    return nearOne
        .scaled(whole)
        .unless(ir.or(sum.above(1024), roundsToInfinity), INFINITY)
        .unless(sum.below(-1075), 0);
  }
}
