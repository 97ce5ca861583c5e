package dev.arrayfuse.internal.hof.math;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import java.math.BigDecimal;
import java.util.Optional;

/// Spark's `round` of a float, which rounds the double's shortest decimal form half up:
/// `round(1.005D, 2)` is 1.01, although that double is below 1.005.
///
/// The shortest form is never built. Call `10^-scale` a step, and the numbers that read back as `x`
/// its interval. If a multiple of the step lies in the interval, the shortest form is such a
/// multiple and `x` stays. Otherwise `x` lies between two multiples, and goes up in two cases: it
/// is at or past their midpoint, or the midpoint is its shortest form. The latter holds when the
/// midpoint is in the interval and is the nearest decimal of its length, less than a twentieth of a
/// step away.
public final class Rounding {
  /// The greatest power of ten that a double holds exactly.
  private static final int MAX_SCALE = 22;

  private static final double VELTKAMP_FACTOR = 0x1p27 + 1;

  private Rounding() {}

  /// Takes an `F64` or an `F32` and gives the same lane. Empty for a scale beyond ±22.
  public static Optional<Value> halfUp(Builder ir, Value x, int scale) {
    if (scale < -MAX_SCALE || scale > MAX_SCALE) {
      return Optional.empty();
    }
    Real wide = new Real(ir, ir.convert(x, Lane.F64));
    Real size = wide.apply(Op.ABS);
    double power = BigDecimal.TEN.pow(Math.abs(scale)).doubleValue();
    Real rounded;
    if (scale == 0) {
      Real floor = size.apply(Op.FLOOR);
      rounded = floor.unless(size.minus(floor).atLeast(0.5), floor.plus(1));
    } else {
      Real coarse = scale > 0 ? toFraction(size, power) : toMultiple(size, power);
      rounded = size.unless(size.below(firstWideInterval(scale)), coarse);
    }
    // Subtracting, unlike negating, never gives a negative zero. For a float, rounding twice is
    // harmless: at these scales no multiple of a step is that close to a tie between two floats.
    Real signed = rounded.unless(wide.below(0), rounded.subtractedFrom(0));
    return Optional.of(ir.convert(signed.value(), x.lane()));
  }

  /// The least double whose interval is a step wide, and so always holds a multiple.
  private static double firstWideInterval(int scale) {
    double step = BigDecimal.ONE.scaleByPowerOfTen(-scale).doubleValue();
    return Math.scalb(1.0, Math.getExponent(step) + 1 + Real.FRACTION_BITS);
  }

  /// Rounds to a step of `1 / power`. Distances are counted in steps, and are exact where they are
  /// small enough to decide anything.
  private static Real toFraction(Real size, double power) {
    Builder ir = size.ir();
    Real steps = size.times(power);
    Real whole = steps.apply(Op.FLOOR);
    Real toMidpoint = steps.minus(whole).subtractedFrom(0.5).minus(productError(size, power));
    Real reach = size.masked(Real.EXPONENT_MASK).times(power * 0x1p-53);
    Value up = ir.and(toMidpoint.below(0.05), toMidpoint.below(reach));
    // Only an interval of over 0.9 steps can hold the lower multiple and such a midpoint too.
    if (Math.scalb(power, -Math.getExponent(power) - 1) > 0.9) {
      up = ir.and(up, toMidpoint.plus(reach).below(0.5));
    }
    return whole.unless(up, whole.plus(1)).over(size.constant(power));
  }

  /// Rounds to a multiple of `step`. A midpoint can be the very end of an interval here, so an
  /// addition tests it, by the same rule for ties that reading a decimal follows.
  private static Real toMultiple(Real size, double step) {
    Builder ir = size.ir();
    Real whole = size.over(size.constant(step)).apply(Op.FLOOR);
    Real down = whole.times(step);
    Real toMidpoint = size.minus(down).minus(productError(whole, step)).subtractedFrom(step / 2);
    Value reached = ir.le(size.plus(toMidpoint).value(), size.value());
    Value up = ir.and(ir.and(toMidpoint.below(step / 20), reached), ir.not(down.is(size)));
    return down.unless(up, whole.plus(1).times(step));
  }

  /// What rounding takes from `a * b`, by Dekker's exact product of halves.
  private static Real productError(Real a, double b) {
    double bHead = b * VELTKAMP_FACTOR - (b * VELTKAMP_FACTOR - b);
    double bTail = b - bHead;
    Real spread = a.times(VELTKAMP_FACTOR);
    Real aHead = spread.minus(spread.minus(a));
    Real aTail = a.minus(aHead);
    Real error = aHead.times(bHead).minus(a.times(b)).plus(aTail.times(bHead));
    return bTail == 0 ? error : error.plus(aHead.times(bTail)).plus(aTail.times(bTail));
  }
}
