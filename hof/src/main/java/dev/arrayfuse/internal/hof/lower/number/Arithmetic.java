package dev.arrayfuse.internal.hof.lower.number;

import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.function.number.Decimals;
import dev.arrayfuse.internal.expr.function.number.Randoms;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.value.Scalar;

/// Arithmetic and casts on numbers that are not null. Each result has the validity and failure of
/// the operation alone.
public final class Arithmetic {

  private final Builder ir;

  public Arithmetic(Builder ir) {
    this.ir = ir;
  }

  public Scalar exact(Value value) {
    return Scalar.of(ir, value);
  }

  /// `value`, but for where `broken` is true: that fails, gives null or is ignored, by the mode.
  public Scalar checked(Value value, Value broken, Mode mode) {
    return switch (mode) {
      case ANSI -> new Scalar(value, ir.bool(true), broken);
      case TRY -> new Scalar(value, ir.not(broken), ir.bool(false));
      case LEGACY -> exact(value);
    };
  }

  public Scalar binary(Op op, Op overflows, Value a, Value b, Storage type, Mode mode) {
    Value result = ir.apply(op, a, b);
    if (type.lane().isFloat()) {
      return exact(result);
    }
    return isSmall(type)
        ? narrow(result, type, mode)
        : checked(result, ir.apply(overflows, a, b), mode);
  }

  /// `NEG` or `ABS`.
  public Scalar sign(Op op, Value a, Storage type, Mode mode) {
    Value result = ir.apply(op, a);
    if (type.lane().isFloat()) {
      return exact(result);
    }
    return isSmall(type)
        ? narrow(result, type, mode)
        : checked(result, ir.eq(a, ir.number(a.lane(), type.min())), mode);
  }

  public Scalar integralDivide(Value a, Value b, Mode mode) {
    Value byMinusOne = ir.eq(b, ir.i64(-1));
    Value narrowA = ir.narrowed(a);
    Value narrowB = ir.narrowed(b);
    if (narrowA == null || narrowB == null) {
      return checked(ir.div(a, b), ir.and(byMinusOne, ir.eq(a, ir.i64(Long.MIN_VALUE))), mode);
    }
    // 32-bit division is several times faster, and only MIN / -1 does not fit it.
    return exact(
        ir.select(byMinusOne, ir.apply(Op.NEG, a), ir.convert(ir.div(narrowA, narrowB), Lane.I64)));
  }

  public Value pmod(Value a, Value b) {
    Value remainder = ir.apply(Op.REM, a, b);
    Value shifted = ir.add(remainder, b);
    boolean inRange =
        b.lane().isInteger() && b.node() instanceof Node.Constant(long divisor) && divisor > 0;
    return ir.select(
        ir.lt(remainder, ir.number(a.lane(), 0)),
        inRange ? shifted : ir.apply(Op.REM, shifted, b),
        remainder);
  }

  public Value bitCount(Value a, Storage type) {
    if (type == Storage.BIT) {
      return ir.select(a, ir.i32(1), ir.i32(0));
    }
    return ir.convert(ir.apply(Op.POPCOUNT, ir.convert(a, Lane.I64)), Lane.I32);
  }

  /// As [Randoms#scramble].
  public Value scramble(Value key, Value step) {
    Value bits = ir.add(key, ir.mul(step, ir.i64(Randoms.GAMMA)));
    bits = ir.mul(foldDown(bits, 30), ir.i64(Randoms.FIRST_MULTIPLIER));
    bits = ir.mul(foldDown(bits, 27), ir.i64(Randoms.SECOND_MULTIPLIER));
    return foldDown(bits, 31);
  }

  private Value foldDown(Value bits, int distance) {
    return ir.apply(Op.XOR, bits, ir.apply(Op.USHR, bits, ir.i64(distance)));
  }

  /// The `BIGINT` of a whole `DOUBLE`. NaN gives 0 in every mode.
  public Scalar toWhole(Value a, Mode mode) {
    Value outside = ir.or(ir.lt(a, ir.f64(-0x1p63)), ir.le(ir.f64(0x1p63), a));
    return checked(ir.convert(a, Lane.I64), outside, mode);
  }

  public Value signum(Value a) {
    Value zero = ir.f64(0);
    return ir.select(ir.lt(zero, a), ir.f64(1), ir.select(ir.lt(a, zero), ir.f64(-1), a));
  }

  /// Rounds an integer half away from zero, to that many digits after the point.
  public Scalar round(Value a, int scale, Storage type, Mode mode) {
    if (scale >= 0) {
      return exact(a);
    }
    if (scale < -Storage.I64_DIGITS) {
      return scale == -Storage.I64_DIGITS - 1 && type == Storage.I64
          ? roundPastTheLastDigit(a, mode)
          : exact(ir.number(a.lane(), 0));
    }
    long unit = Decimals.powerOfTen(-scale);
    Value wide = ir.convert(a, Lane.I64);
    Value remainder = ir.apply(Op.REM, wide, ir.i64(unit));
    Value away = ir.select(ir.lt(wide, ir.i64(0)), ir.i64(-unit), ir.i64(unit));
    Value step = ir.select(ir.le(ir.i64(unit / 2), ir.apply(Op.ABS, remainder)), away, ir.i64(0));
    Value towardsZero = ir.sub(wide, remainder);
    return type == Storage.I64
        ? binary(Op.ADD, Op.ADD_OVERFLOWS, towardsZero, step, type, mode)
        : narrow(ir.add(towardsZero, step), type, mode);
  }

  /// To a multiple of 10^19, of which a `BIGINT` holds only zero.
  private Scalar roundPastTheLastDigit(Value a, Mode mode) {
    long half = 5 * Decimals.powerOfTen(Storage.I64_DIGITS);
    Value up = ir.le(ir.i64(half), a);
    Value down = ir.le(a, ir.i64(-half));
    Value wrapped = ir.select(up, ir.i64(2 * half), ir.select(down, ir.i64(-2 * half), ir.i64(0)));
    return checked(wrapped, ir.or(up, down), mode);
  }

  public Scalar cast(Value a, Storage from, Storage to, Mode mode) {
    if (from == to) {
      return exact(a);
    }
    if (from == Storage.BIT) {
      return exact(ir.select(a, ir.number(to.lane(), 1), ir.number(to.lane(), 0)));
    }
    if (to == Storage.BIT) {
      return exact(ir.not(ir.eq(a, ir.number(a.lane(), 0))));
    }
    if (to.lane().isFloat() || (from.lane().isInteger() && from.bits() < to.bits())) {
      return exact(ir.convert(a, to.lane()));
    }
    if (from.lane().isInteger()) {
      return narrow(a, to, mode);
    }
    return checked(wrap(ir.convert(a, to.lane()), to), ir.not(truncatesInto(a, to)), mode);
  }

  /// The low bits of an integer, as Java's cast to that type keeps them.
  public Value wrap(Value a, Storage type) {
    Value result = ir.convert(a, type.lane());
    if (!isSmall(type)) {
      return result;
    }
    Value unused = ir.i32(Integer.SIZE - type.bits());
    return ir.apply(Op.SHR, ir.apply(Op.SHL, result, unused), unused);
  }

  private Scalar narrow(Value a, Storage type, Mode mode) {
    Value outside =
        ir.or(ir.lt(a, ir.number(a.lane(), type.min())), ir.lt(ir.number(a.lane(), type.max()), a));
    return checked(mode == Mode.LEGACY ? wrap(a, type) : ir.convert(a, type.lane()), outside, mode);
  }

  /// Spark compares with the limits as floats of the operand's own type after widening, so 2^63
  /// passes as a `BIGINT`.
  private Value truncatesInto(Value a, Storage type) {
    if (type == Storage.I64) {
      return ir.le(ir.apply(Op.ABS, a), ir.number(a.lane(), Long.MAX_VALUE));
    }
    // No FLOAT lies between INT's least value and the integer below it, which a FLOAT cannot hold.
    Value aboveMin =
        a.lane() == Lane.F32 && type == Storage.I32
            ? ir.le(ir.number(a.lane(), type.min()), a)
            : ir.lt(ir.number(a.lane(), type.min() - 1), a);
    return ir.and(aboveMin, ir.lt(a, ir.number(a.lane(), type.max() + 1)));
  }

  private static boolean isSmall(Storage type) {
    return type == Storage.I8 || type == Storage.I16;
  }
}
