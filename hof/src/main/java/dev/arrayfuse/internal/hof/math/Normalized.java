package dev.arrayfuse.internal.hof.math;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;

/// A positive finite number as `significand * 2^exponent`, with the significand around 1.
record Normalized(Real significand, Real exponent) {
  private static final int SUBNORMAL_SHIFT = 54;

  /// @param limit between 1 and 2; the significand is below it, and at least half of it
  static Normalized of(Real x, double limit) {
    Builder ir = x.ir();
    Value subnormal = x.below(Double.MIN_NORMAL);
    Value bits = x.unless(subnormal, x.times(Math.scalb(1.0, SUBNORMAL_SHIFT))).bits();
    // A significand at the limit or over it carries into the exponent.
    long carry = Double.doubleToRawLongBits(2.0) - Double.doubleToRawLongBits(limit);
    Value carried = ir.add(bits, ir.i64(carry));
    Value fraction = ir.and(carried, ir.i64((1L << Real.FRACTION_BITS) - 1));
    Real significand = x.fromBits(ir.add(fraction, x.constant(limit / 2).bits()));

    double offset = Real.UNIT_ULP + Real.EXPONENT_BIAS;
    Value field = ir.apply(Op.USHR, carried, ir.i64(Real.FRACTION_BITS));
    Real exponent =
        x.fromBits(ir.or(field, x.constant(Real.UNIT_ULP).bits()))
            .minus(x.choose(subnormal, offset + SUBNORMAL_SHIFT, offset));
    return new Normalized(significand, exponent);
  }
}
