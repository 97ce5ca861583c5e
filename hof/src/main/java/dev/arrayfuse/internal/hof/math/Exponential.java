package dev.arrayfuse.internal.hof.math;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;

/// `StrictMath.exp`: with `x = k ln 2 + r`, a rational function of the small `r`, scaled by `2^k`.
public final class Exponential {
  /// The head ends in enough zeros that its product with any exponent is exact.
  static final double LN2_HEAD = 0x1.62e42feep-1;

  static final double LN2_TAIL = 0x1.a39ef35793c76p-33;
  static final double LOG2_E = 0x1.71547652b82fep0;

  /// Just over half of ln 2. Below it, the argument is not reduced.
  private static final double LEAST_REDUCED = 0x1.62e43p-2;

  private Exponential() {}

  /// Takes and gives an `F64`.
  public static Value exp(Builder ir, Value x) {
    // The ordinary steps take both bounds to 0 and infinity.
    Real argument = new Real(ir, x).clamped(-746, 710);
    Real size = argument.apply(Op.ABS);
    Real k = nearestWhole(argument, size.times(LOG2_E), size.below(LEAST_REDUCED));
    Real high = argument.minus(k.times(LN2_HEAD));
    Real low = k.times(LN2_TAIL);
    Real r = high.minus(low);
    Real c = correction(r);
    Real nearOne = low.minus(r.times(c).over(c.subtractedFrom(2))).minus(high).subtractedFrom(1);
    return nearOne.scaled(k).unless(size.below(0x1p-28), argument.plus(1)).value();
  }

  /// The `c` for which `e^r = 1 + r + r c / (2 - c)`, within half of ln 2 from zero.
  static Real correction(Real r) {
    Real square = r.squared();
    return r.minus(
        square.times(
            square.polynomial(
                0x1.555555555553ep-3,
                -0x1.6c16c16bebd93p-9,
                0x1.1566aaf25de2cp-14,
                -0x1.bbd41c5d26bf1p-20,
                0x1.6376972bea4d0p-25)));
  }

  /// `size` rounded half up, with the sign of `signed`; or 0 where `keepZero` holds.
  static Real nearestWhole(Real signed, Real size, Value keepZero) {
    Real whole = size.plus(0.5).apply(Op.FLOOR);
    return whole.unless(signed.below(0), whole.apply(Op.NEG)).unless(keepZero, 0);
  }
}
