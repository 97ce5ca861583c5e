package dev.arrayfuse.internal.hof.math;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import java.math.BigInteger;

/// The integer `carry * 2^64 + low`, where both `I64`s are signed. So the carry is zero for every
/// value that fits 64 bits, whatever its sign, and two numbers compare as their pairs do.
///
/// Work that only larger values need takes its operands through [#only]. The CPU skips it for a
/// tile that has none, since all its operands are then uniform.
public record Int128(Builder ir, Value carry, Value low) {
  public static Int128 of(Builder ir, Value low) {
    return new Int128(ir, ir.i64(0), low);
  }

  public static Int128 of(Builder ir, BigInteger value) {
    long low = value.longValue();
    return new Int128(
        ir, ir.i64(value.shiftRight(Long.SIZE).longValue() - (low >> 63)), ir.i64(low));
  }

  /// From the halves of a two's complement.
  public static Int128 ofWords(Builder ir, Value high, Value low) {
    Value sign = ir.apply(Op.SHR, low, ir.i64(63));
    return new Int128(ir, ir.select(ir.eq(high, sign), ir.i64(0), ir.sub(high, sign)), low);
  }

  /// The high half of its two's complement.
  public Value high() {
    return ir.add(carry, ir.apply(Op.SHR, low, ir.i64(63)));
  }

  /// Whether it needs more than 64 bits.
  public Value isWide() {
    return ir.not(ir.eq(carry, ir.i64(0)));
  }

  public Value isZero() {
    return ir.and(ir.not(isWide()), ir.eq(low, ir.i64(0)));
  }

  public Value isLess(Int128 other) {
    return ir.select(ir.eq(carry, other.carry), ir.lt(low, other.low), ir.lt(carry, other.carry));
  }

  public Value isEqual(Int128 other) {
    return ir.and(ir.eq(carry, other.carry), ir.eq(low, other.low));
  }

  /// Itself where `wanted` is true, and zero elsewhere.
  Int128 only(Value wanted) {
    return orElse(wanted, of(ir, ir.i64(0)));
  }

  public Int128 orElse(Value takesOwn, Int128 other) {
    return new Int128(
        ir, ir.select(takesOwn, carry, other.carry), ir.select(takesOwn, low, other.low));
  }

  /// The wrapping sum or difference. Two numbers of 38 digits that wrap still have too many.
  public Int128 plus(Int128 other, boolean subtracts) {
    Op op = subtracts ? Op.SUB : Op.ADD;
    Value overflows = ir.apply(subtracts ? Op.SUB_OVERFLOWS : Op.ADD_OVERFLOWS, low, other.low);
    Value direction = ir.or(ir.apply(Op.SHR, only(overflows).low, ir.i64(63)), ir.i64(1));
    return new Int128(
        ir,
        ir.add(ir.apply(op, carry, other.carry), ir.select(overflows, direction, ir.i64(0))),
        ir.apply(op, low, other.low));
  }

  /// Whether its magnitude is greater than `greatest`.
  public Value exceeds(BigInteger greatest) {
    Int128 suspect = greatest.bitLength() < Long.SIZE ? this : only(isWide());
    return ir.or(of(ir, greatest).isLess(suspect), suspect.isLess(of(ir, greatest.negate())));
  }
}
