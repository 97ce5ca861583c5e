package dev.arrayfuse.internal.hof.math;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Value;

/// `StrictMath.log`: with `x = 2^k (1 + f)`, `k ln 2` plus a series in `s = f / (2 + f)`.
public final class Logarithm {
  /// Just under the square root of 2.
  private static final double SIGNIFICAND_LIMIT = 0x1.6a09cp0;

  private Logarithm() {}

  /// Takes and gives an `F64`.
  public static Value log(Builder ir, Value x) {
    Real argument = new Real(ir, x);
    Normalized parts = Normalized.of(argument, SIGNIFICAND_LIMIT);
    Real k = parts.exponent();
    Real f = parts.significand().minus(1);
    Real shortfall = shortfall(f, k.times(Exponential.LN2_TAIL));
    Real ordinary = k.times(Exponential.LN2_HEAD).minus(shortfall.minus(f));
    return argument
        .choose(argument.is(0), Double.NEGATIVE_INFINITY, Double.NaN)
        .unless(argument.above(0), ordinary.unless(argument.is(Double.POSITIVE_INFINITY), argument))
        .value();
  }

  /// `f - ln(1 + f) - tail`. The algorithm rounds it in three ways, by the size of `f`.
  private static Real shortfall(Real f, Real tail) {
    Builder ir = f.ir();
    Real s = f.over(f.plus(2));
    Real series = series(s.squared());
    Real halfSquare = f.times(0.5).times(f);
    Real middle = s.times(f.minus(series)).minus(tail);
    Real far = halfSquare.minus(s.times(halfSquare.plus(series)).plus(tail));
    Real near = f.squared().times(f.times(1.0 / 3).subtractedFrom(0.5)).minus(tail);
    return middle
        .unless(ir.or(f.atLeast(0x1.6147ap0 - 1), f.below(0x1.6b852p-1 - 1)), far)
        .unless(ir.and(f.atLeast(-0x1p-20), f.below(0x1p-20)), near);
  }

  /// `ln((1 + s) / (1 - s)) / s - 2`, from the square of `s`.
  private static Real series(Real square) {
    Real fourth = square.squared();
    Real odd =
        fourth.polynomial(
            0x1.5555555555593p-1, 0x1.2492494229359p-2, 0x1.7466496cb03dep-3, 0x1.2f112df3e5244p-3);
    Real even = fourth.polynomial(0x1.999999997fa04p-2, 0x1.c71c51d8e78afp-3, 0x1.39a09d078c69fp-3);
    return square.times(odd).plus(fourth.times(even));
  }
}
