package dev.arrayfuse.internal.hof.math;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;

/// An `F64` value with its builder, so that a formula reads from left to right.
record Real(Builder ir, Value value) {
  static final int FRACTION_BITS = 52;
  static final int EXPONENT_BIAS = 1023;
  static final long EXPONENT_MASK = 0x7FFL << FRACTION_BITS;

  /// Adding this to a small whole number leaves that number in the low bits of the sum. Unlike a
  /// conversion, that is one instruction on any SIMD unit.
  static final double UNIT_ULP = 0x1p52;

  Real constant(double number) {
    return with(ir.f64(number));
  }

  Real fromBits(Value bits) {
    return with(ir.apply(Op.BITCAST, bits));
  }

  Value bits() {
    return ir.apply(Op.BITCAST, value);
  }

  Real plus(Real other) {
    return with(ir.add(value, other.value));
  }

  Real plus(double other) {
    return plus(constant(other));
  }

  Real minus(Real other) {
    return with(ir.sub(value, other.value));
  }

  Real minus(double other) {
    return minus(constant(other));
  }

  Real subtractedFrom(double other) {
    return constant(other).minus(this);
  }

  Real times(Real other) {
    return with(ir.mul(value, other.value));
  }

  Real times(double other) {
    return times(constant(other));
  }

  Real over(Real other) {
    return with(ir.div(value, other.value));
  }

  Real squared() {
    return times(this);
  }

  Real apply(Op unary) {
    return with(ir.apply(unary, value));
  }

  /// `c[0] + this * (c[1] + this * (...))`, rounded in that order.
  Real polynomial(double... coefficients) {
    Real sum = constant(coefficients[coefficients.length - 1]);
    for (int i = coefficients.length - 2; i >= 0; i--) {
      sum = times(sum).plus(coefficients[i]);
    }
    return sum;
  }

  /// The leading 21 significant bits, whose product with another such number is exact.
  Real head() {
    return masked(0xFFFF_FFFF_0000_0000L);
  }

  Real masked(long mask) {
    return fromBits(ir.and(bits(), ir.i64(mask)));
  }

  Value is(double other) {
    return ir.eq(value, ir.f64(other));
  }

  Value is(Real other) {
    return ir.eq(value, other.value);
  }

  Value below(Real other) {
    return ir.lt(value, other.value);
  }

  Value below(double other) {
    return below(constant(other));
  }

  Value above(double other) {
    return constant(other).below(this);
  }

  Value atLeast(double other) {
    return ir.le(ir.f64(other), value);
  }

  /// This, unless the condition holds.
  Real unless(Value condition, Real replacement) {
    return with(ir.select(condition, replacement.value, value));
  }

  Real unless(Value condition, double replacement) {
    return unless(condition, constant(replacement));
  }

  Real choose(Value condition, double then, double otherwise) {
    return constant(otherwise).unless(condition, then);
  }

  /// Keeps a NaN.
  Real clamped(double least, double greatest) {
    return unless(below(least), least).unless(above(greatest), greatest);
  }

  /// This times 2 to a whole `power` within ±2000, rounded once. It takes two factors because one
  /// cannot reach the subnormals or infinity; the first product is exact for a number near 1.
  Real scaled(Real power) {
    Value both = power.plus(UNIT_ULP + 2 * EXPONENT_BIAS).bits();
    Value first = ir.apply(Op.USHR, both, ir.i64(1));
    return times(withExponentField(first)).times(withExponentField(ir.sub(both, first)));
  }

  private Real withExponentField(Value field) {
    return fromBits(ir.apply(Op.SHL, field, ir.i64(FRACTION_BITS)));
  }

  private Real with(Value other) {
    return new Real(ir, other);
  }
}
