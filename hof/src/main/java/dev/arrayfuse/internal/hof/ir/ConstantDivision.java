package dev.arrayfuse.internal.hof.ir;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/// Rebuilds the division of `I32`s by a constant from operations that have SIMD instructions.
public final class ConstantDivision {
  /// The widest dividends whose product with a reciprocal fits an `int`.
  public static final int SMALL_BITS = 15;

  private record Division(Value dividend, long divisor) {}

  private final Builder ir;
  private final BiPredicate<Value, Integer> fitsBits;
  private final Predicate<Value> isNatural;
  private final Map<Value, Division> remainders = new HashMap<>();

  ConstantDivision(Builder ir, BiPredicate<Value, Integer> fitsBits, Predicate<Value> isNatural) {
    this.ir = ir;
    this.fitsBits = fitsBits;
    this.isNatural = isNatural;
  }

  /// The `m` for a shift of `w + l`: where `-2^w <= n < 2^w` and `2^(l-1) < d < 2^l`, `n / d` is `n
  /// * m >> (w + l)`, plus one if `n` is negative (Granlund and Montgomery).
  public static long reciprocal(long magnitude, int shift) {
    return (1L << shift) / magnitude + 1;
  }

  Value quotient(Value dividend, int divisor) {
    if (divisor == 0) {
      return ir.i32(0);
    }
    long magnitude = Math.abs((long) divisor);
    int log = Long.SIZE - Long.numberOfLeadingZeros(magnitude - 1);
    Value quotient;
    if (Long.bitCount(magnitude) == 1) {
      Value biased = ir.add(dividend, roundingBias(dividend, (int) magnitude));
      quotient = ir.shift(Op.SHR, biased, log);
    } else {
      boolean isSmall = magnitude < 1 << SMALL_BITS && fitsBits.test(dividend, SMALL_BITS);
      Lane lane = isSmall ? Lane.I32 : Lane.I64;
      int shift = (isSmall ? SMALL_BITS : Integer.SIZE - 1) + log;
      Value product =
          ir.mul(ir.convert(dividend, lane), ir.constant(lane, reciprocal(magnitude, shift)));
      Value floor = ir.convert(ir.shift(Op.SHR, product, shift), Lane.I32);
      quotient = ir.sub(floor, sign(dividend));
    }
    return divisor < 0 ? ir.sub(ir.i32(0), quotient) : quotient;
  }

  Value remainder(Value dividend, int divisor) {
    Value remainder = divisor == 0 ? ir.i32(0) : byMagnitude(dividend, Math.abs(divisor));
    remainders.put(remainder, new Division(dividend, Math.abs((long) divisor)));
    return remainder;
  }

  /// Whether an integer is 0. If it is a [#remainder], that is mostly not worked out.
  Value isZero(Value value) {
    Division division = remainders.get(value);
    return division != null ? isExact(division, value) : ir.eq(value, ir.constant(value.lane(), 0));
  }

  /// Modulo `2^32`, the inverse of an odd divisor takes its multiples, and nothing else, to their
  /// small quotients.
  private Value isExact(Division division, Value remainder) {
    long divisor = division.divisor();
    if (Long.bitCount(divisor) == 1) {
      return ir.eq(ir.and(division.dividend(), ir.i32((int) (divisor - 1))), ir.i32(0));
    }
    if (divisor % 2 == 0) {
      return ir.eq(remainder, ir.i32(0));
    }
    int inverse =
        BigInteger.valueOf(divisor).modInverse(BigInteger.ONE.shiftLeft(Integer.SIZE)).intValue();
    int most = (int) (Integer.MAX_VALUE / divisor);
    Value shifted =
        ir.add(ir.mul(division.dividend(), ir.i32(inverse)), ir.i32(Integer.MIN_VALUE + most));
    return ir.le(shifted, ir.i32(Integer.MIN_VALUE + 2 * most));
  }

  private Value byMagnitude(Value dividend, int magnitude) {
    if (Integer.bitCount(magnitude) == 1) {
      Value bias = roundingBias(dividend, magnitude);
      return ir.sub(ir.and(ir.add(dividend, bias), ir.i32(magnitude - 1)), bias);
    }
    return ir.sub(dividend, ir.mul(quotient(dividend, magnitude), ir.i32(magnitude)));
  }

  /// What makes a shift round a negative dividend towards zero.
  private Value roundingBias(Value dividend, int powerOfTwo) {
    return ir.and(sign(dividend), ir.i32(powerOfTwo - 1));
  }

  /// -1 if it is negative, or else 0.
  private Value sign(Value value) {
    return isNatural.test(value) ? ir.i32(0) : ir.shift(Op.SHR, value, Integer.SIZE - 1);
  }
}
