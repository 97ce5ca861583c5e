package dev.arrayfuse.internal.hof.math;

import dev.arrayfuse.internal.expr.function.number.Decimals;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// A whole number of any size that is never negative, as plain operations with no loop.
///
/// @param limbs `I64`s that hold 32 bits each, the lowest first. All further ones are zero.
record Natural(Builder ir, List<Value> limbs) {
  private static final int BITS = 32;
  private static final long MASK = 0xFFFF_FFFFL;

  /// A remainder by 10^9, followed by a limb, is a positive `I64`.
  private static final int DIGITS_PER_DIVISION = 9;

  /// A quotient, and the bits of its remainders, which are all zero only if it is exact.
  record Quotient(Natural value, Value rest) {}

  record Division(Natural quotient, Natural remainder) {}

  static Natural of(Builder ir, BigInteger value) {
    List<Value> limbs = new ArrayList<>();
    for (int i = 0; i < limbsOf(value); i++) {
      limbs.add(ir.i64(value.shiftRight(i * BITS).longValue() & MASK));
    }
    return new Natural(ir, limbs);
  }

  /// From unsigned 64-bit words, the lowest first.
  static Natural ofWords(Builder ir, Value... words) {
    List<Value> limbs = new ArrayList<>();
    for (Value word : words) {
      limbs.add(ir.and(word, ir.i64(MASK)));
      limbs.add(ir.apply(Op.USHR, word, ir.i64(BITS)));
    }
    return new Natural(ir, limbs);
  }

  static int limbsOf(BigInteger value) {
    return Math.ceilDiv(value.bitLength(), BITS);
  }

  /// The limb at that index and the next, as one word.
  Value pair(int index) {
    return ir.or(limb(index), ir.shift(Op.SHL, limb(index + 1), BITS));
  }

  /// Drops the limbs that a number of at most `bound` does not have.
  Natural atMost(BigInteger bound) {
    return new Natural(ir, limbs.subList(0, Math.min(limbs.size(), limbsOf(bound))));
  }

  /// The sum, modulo `size` limbs.
  Natural plus(Natural other, int size) {
    List<Value> sum = new ArrayList<>();
    Value carry = ir.i64(0);
    for (int i = 0; i < size; i++) {
      carry = keepLow(ir.add(ir.add(limb(i), other.limb(i)), carry), sum);
    }
    return new Natural(ir, sum);
  }

  /// Its two's complement in `size` limbs where `negates` is true, and itself elsewhere.
  Natural negatedIf(Value negates, int size) {
    Value flips = ir.select(negates, ir.i64(MASK), ir.i64(0));
    List<Value> result = new ArrayList<>();
    Value carry = ir.and(flips, ir.i64(1));
    for (int i = 0; i < size; i++) {
      carry = keepLow(ir.add(ir.apply(Op.XOR, limb(i), flips), carry), result);
    }
    return new Natural(ir, result);
  }

  /// Whether it is negative when read as a two's complement.
  Value hasTopBit() {
    return ir.lt(ir.i64(Integer.MAX_VALUE), limbs.getLast());
  }

  /// A product of two limbs, plus two more, fits 64 unsigned bits.
  Natural times(Natural other) {
    Natural product = new Natural(ir, List.of());
    for (int i = 0; i < other.limbs.size(); i++) {
      List<Value> next = new ArrayList<>(product.limbs.subList(0, i));
      Value carry = ir.i64(0);
      for (int j = 0; j < limbs.size(); j++) {
        carry =
            keepLow(
                ir.add(ir.add(ir.mul(limb(j), other.limb(i)), product.limb(i + j)), carry), next);
      }
      next.add(carry);
      product = new Natural(ir, next);
    }
    return product;
  }

  /// Divides by `10^digits`, rounding down.
  Quotient dropDigits(int digits) {
    Quotient quotient = new Quotient(this, ir.i64(0));
    for (int left = digits; left > 0; left -= DIGITS_PER_DIVISION) {
      Quotient next =
          quotient.value().over(ir.i64(Decimals.powerOfTen(Math.min(left, DIGITS_PER_DIVISION))));
      quotient = new Quotient(next.value(), ir.or(quotient.rest(), next.rest()));
    }
    return quotient;
  }

  /// @param divisor between 1 and 2^31. The quotient's rest is the remainder.
  Quotient over(Value divisor) {
    List<Value> quotient = new ArrayList<>(limbs);
    Value rest = ir.i64(0);
    for (int i = limbs.size() - 1; i >= 0; i--) {
      Value part = ir.or(ir.shift(Op.SHL, rest, BITS), limb(i));
      quotient.set(i, ir.div(part, divisor));
      rest = ir.sub(part, ir.mul(quotient.get(i), divisor));
    }
    return new Quotient(new Natural(ir, quotient), rest);
  }

  /// Long division. Doubles give each limb of the quotient, or one less, which is then made good.
  Division over(Natural divisor) {
    int size = divisor.limbs.size() + 1;
    Value inverse = ir.div(ir.f64(1 - 0x1p-45), divisor.estimate());
    Natural negated = divisor.negatedIf(ir.bool(true), size);
    List<Value> quotient = new ArrayList<>(limbs);
    List<Value> rest = new ArrayList<>();
    for (int i = limbs.size() - 1; i >= 0; i--) {
      rest.addFirst(limb(i));
      Natural part = new Natural(ir, rest);
      Value guess = ir.convert(ir.mul(part.estimate(), inverse), Lane.I64);
      Natural left = part.plus(negated.times(new Natural(ir, List.of(guess))), size);
      Natural less = left.plus(negated, size);
      quotient.set(i, ir.add(guess, ir.select(less.hasTopBit(), ir.i64(0), ir.i64(1))));
      rest =
          new ArrayList<>(
              left.orElse(less.hasTopBit(), less)
                  .limbs
                  .subList(0, Math.min(rest.size(), size - 1)));
    }
    return new Division(new Natural(ir, quotient), new Natural(ir, rest));
  }

  private Value estimate() {
    return limbs.reversed().stream()
        .map(limb -> ir.convert(limb, Lane.F64))
        .reduce((high, low) -> ir.add(ir.mul(high, ir.f64(0x1p32)), low))
        .orElseThrow();
  }

  Value isAtLeast(BigInteger limit) {
    Natural other = of(ir, limit);
    Value atLeast = ir.bool(true);
    for (int i = 0; i < Math.max(limbs.size(), other.limbs.size()); i++) {
      atLeast =
          ir.or(ir.lt(other.limb(i), limb(i)), ir.and(ir.eq(other.limb(i), limb(i)), atLeast));
    }
    return atLeast;
  }

  Natural orElse(Value takesOwn, Natural other) {
    List<Value> chosen = new ArrayList<>();
    for (int i = 0; i < Math.max(limbs.size(), other.limbs.size()); i++) {
      chosen.add(ir.select(takesOwn, limb(i), other.limb(i)));
    }
    return new Natural(ir, chosen);
  }

  /// The `F64` that is nearest to this number over `10^scale`.
  ///
  /// The three leading limbs of the quotient have more than 64 bits, the last of which is set if
  /// any further bit is. They are two exact doubles, whose sum is the only rounding.
  Value toDouble(int scale) {
    int fraction = 2 + limbsOf(BigInteger.TEN.pow(scale));
    List<Value> shifted = new ArrayList<>(Collections.nCopies(fraction, ir.i64(0)));
    shifted.addAll(limbs);
    Quotient quotient = new Natural(ir, shifted).dropDigits(scale);
    Natural digits = quotient.value();
    Value below = quotient.rest();
    List<Value> best = List.of(ir.i64(0), ir.i64(0), ir.i64(0), ir.f64(0));
    for (int i = 0; i + 2 < shifted.size(); i++) {
      List<Value> here =
          new ArrayList<>(
              List.of(
                  digits.pair(i),
                  digits.limb(i + 2),
                  below,
                  ir.f64(Math.scalb(1.0, (i - fraction) * BITS))));
      Value isZero = ir.eq(digits.limb(i + 2), ir.i64(0));
      for (int part = 0; part < here.size(); part++) {
        here.set(part, ir.select(isZero, best.get(part), here.get(part)));
      }
      best = here;
      below = ir.or(below, digits.limb(i));
    }
    Value sticky = ir.select(ir.eq(best.get(2), ir.i64(0)), ir.i64(0), ir.i64(1));
    Value upper = ir.or(ir.shift(Op.SHL, best.get(1), 16), ir.shift(Op.USHR, best.get(0), 48));
    Value lower = ir.or(ir.and(best.get(0), ir.i64((1L << 48) - 1)), sticky);
    Value sum =
        ir.add(ir.mul(ir.convert(upper, Lane.F64), ir.f64(0x1p48)), ir.convert(lower, Lane.F64));
    return ir.mul(sum, best.get(3));
  }

  Value limb(int index) {
    return index < limbs.size() ? limbs.get(index) : ir.i64(0);
  }

  /// Adds the low limb of `sum` to `result`, and returns the high one.
  private Value keepLow(Value sum, List<Value> result) {
    result.add(ir.and(sum, ir.i64(MASK)));
    return ir.shift(Op.USHR, sum, BITS);
  }
}
