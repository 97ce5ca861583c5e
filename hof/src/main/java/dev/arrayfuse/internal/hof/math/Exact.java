package dev.arrayfuse.internal.hof.math;

import dev.arrayfuse.internal.expr.function.number.Decimals;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Function;

/// An integer of any size, computed twice: in 64 bits, and in [Natural]s wherever that overflows.
/// The second way is not built at all if the bounds prove it needless.
public final class Exact {

  /// The greatest power of ten that a `double` holds.
  private static final int DOUBLE_DIGITS = 22;

  private static final BigInteger WHOLE_DOUBLES = BigInteger.ONE.shiftLeft(53);

  /// Its low 128 bits, and whether it has too many digits.
  public record Fitted(Int128 value, Value overflows) {}

  private record Signed(Value negative, Natural magnitude) {}

  private final Builder ir;
  private final BigInteger bound;
  private final Value quick;
  private final Value misses;
  private final Function<Value, Signed> thorough;

  /// @param bound the greatest magnitude that it can have
  /// @param quick its value, except where `misses` is true
  /// @param thorough builds its value for the positions where its argument is true
  private Exact(
      Builder ir, BigInteger bound, Value quick, Value misses, Function<Value, Signed> thorough) {
    this.ir = ir;
    this.bound = bound;
    this.quick = quick;
    this.misses = misses;
    this.thorough =
        thorough.andThen(full -> new Signed(full.negative(), full.magnitude().atMost(bound)));
  }

  public static Exact of(Int128 value, BigInteger bound) {
    Builder ir = value.ir();
    BigInteger most = value.carry().isConstant(0) ? bound.min(BigInteger.ONE.shiftLeft(63)) : bound;
    return new Exact(
        ir,
        most,
        value.low(),
        value.isWide(),
        wanted -> {
          Int128 own = value.only(wanted);
          Value negative = ir.lt(own.high(), ir.i64(0));
          return new Signed(
              negative,
              Natural.ofWords(ir, own.low(), own.high())
                  .negatedIf(negative, Natural.limbsOf(most)));
        });
  }

  public Exact times(Exact other) {
    return combine(
        Op.MUL,
        Op.MUL_OVERFLOWS,
        other,
        bound.multiply(other.bound),
        wanted -> {
          Signed a = thorough.apply(wanted);
          Signed b = other.thorough.apply(wanted);
          return new Signed(
              ir.apply(Op.XOR, a.negative(), b.negative()), a.magnitude().times(b.magnitude()));
        });
  }

  public Exact plus(Exact other, boolean subtracts) {
    BigInteger most = bound.add(other.bound);
    int size = Natural.limbsOf(most.shiftLeft(1));
    return combine(
        subtracts ? Op.SUB : Op.ADD,
        subtracts ? Op.SUB_OVERFLOWS : Op.ADD_OVERFLOWS,
        other,
        most,
        wanted -> {
          Signed a = thorough.apply(wanted);
          Signed b = other.thorough.apply(wanted);
          Natural addend =
              b.magnitude().negatedIf(subtracts ? ir.not(b.negative()) : b.negative(), size);
          Natural sum = a.magnitude().negatedIf(a.negative(), size).plus(addend, size);
          return new Signed(sum.hasTopBit(), sum.negatedIf(sum.hasTopBit(), size));
        });
  }

  /// Rounds towards zero. A divisor of zero gives garbage, here and in [#remainder].
  public Exact over(Exact divisor) {
    Value wraps = fitsLong(bound) ? ir.bool(false) : ir.eq(quick, ir.i64(Long.MIN_VALUE));
    return new Exact(
        ir,
        bound,
        ir.div(quick, divisor.quick),
        ir.or(ir.or(misses, divisor.misses), wraps),
        wanted -> {
          Value negative =
              ir.apply(
                  Op.XOR,
                  thorough.apply(wanted).negative(),
                  divisor.thorough.apply(wanted).negative());
          return new Signed(negative, divide(divisor, wanted).quotient());
        });
  }

  public Exact remainder(Exact divisor) {
    return new Exact(
        ir,
        bound.min(divisor.bound),
        ir.apply(Op.REM, quick, divisor.quick),
        ir.or(misses, divisor.misses),
        wanted ->
            new Signed(thorough.apply(wanted).negative(), divide(divisor, wanted).remainder()));
  }

  private Natural.Division divide(Exact divisor, Value wanted) {
    Natural dividend = thorough.apply(wanted).magnitude();
    Natural by = divisor.thorough.apply(wanted).magnitude();
    if (divisor.bound.bitLength() >= Integer.SIZE) {
      return dividend.over(by);
    }
    Natural.Quotient quotient = dividend.over(by.limb(0));
    return new Natural.Division(quotient.value(), new Natural(ir, List.of(quotient.rest())));
  }

  /// Multiplies by `10^digits`, and rounds if that is less than 1.
  ///
  /// @param mode `HALF_UP`, `DOWN`, `FLOOR` or `CEILING`
  public Exact shifted(int digits, RoundingMode mode) {
    if (digits >= 0) {
      return digits == 0 ? this : times(constant(BigInteger.TEN.pow(digits)));
    }
    BigInteger unit = BigInteger.TEN.pow(-digits);
    BigInteger up = bias(unit, mode, false);
    BigInteger down = bias(unit, mode, true);
    BigInteger biased = bound.add(up.max(down));
    Function<Value, Signed> divided =
        wanted -> {
          Signed own = thorough.apply(wanted);
          Natural bias = Natural.of(ir, down).orElse(own.negative(), Natural.of(ir, up));
          return new Signed(
              own.negative(),
              own.magnitude().plus(bias, Natural.limbsOf(biased)).dropDigits(-digits).value());
        };
    BigInteger most = biased.divide(unit).max(BigInteger.ONE);
    if (-digits > Storage.I64_DIGITS) {
      return new Exact(ir, most, ir.i64(0), ir.bool(true), divided);
    }
    Value bias =
        ir.select(ir.lt(quick, ir.i64(0)), ir.i64(-down.longValue()), ir.i64(up.longValue()));
    Value overflows = fitsLong(biased) ? ir.bool(false) : ir.apply(Op.ADD_OVERFLOWS, quick, bias);
    return new Exact(
        ir,
        most,
        ir.div(ir.add(quick, bias), ir.i64(unit.longValue())),
        ir.or(misses, overflows),
        divided);
  }

  /// Rounds to `kept` significant digits, half to even, and changes the sign where `negates` is
  /// true. Elsewhere it changes nothing.
  ///
  /// @param kept more than 18, and at most nine fewer than it has
  public Exact negatedIf(Value negates, int kept) {
    Value overflows =
        fitsLong(bound) ? ir.bool(false) : ir.apply(Op.SUB_OVERFLOWS, ir.i64(0), quick);
    boolean rounds = bound.compareTo(BigInteger.TEN.pow(kept)) >= 0;
    return new Exact(
        ir,
        rounds ? bound.add(BigInteger.ONE) : bound,
        ir.select(negates, ir.apply(Op.NEG, quick), quick),
        ir.or(misses, overflows),
        wanted -> {
          Signed own = thorough.apply(wanted);
          Value flips = ir.and(wanted, negates);
          return new Signed(
              ir.apply(Op.XOR, own.negative(), flips),
              rounds
                  ? toSignificant(own.magnitude(), kept).orElse(flips, own.magnitude())
                  : own.magnitude());
        });
  }

  /// Checks it against the greatest magnitude that fits.
  public Fitted fit(BigInteger greatest) {
    boolean mayOverflow = bound.compareTo(greatest) > 0;
    Int128 narrow = Int128.of(ir, quick);
    Value overflows = mayOverflow && fitsLong(greatest) ? narrow.exceeds(greatest) : ir.bool(false);
    if (misses.isConstant(0)) {
      return new Fitted(narrow, overflows);
    }
    Signed full = thorough.apply(misses);
    Natural words = full.magnitude().negatedIf(full.negative(), 4);
    return new Fitted(
        Int128.ofWords(ir, words.pair(2), words.pair(0)).orElse(misses, narrow),
        mayOverflow
            ? ir.select(misses, full.magnitude().isAtLeast(greatest.add(BigInteger.ONE)), overflows)
            : overflows);
  }

  /// The `F64` that is nearest to this number over `10^scale`. The quotient of two exact doubles is
  /// rounded once.
  public Value toDouble(int scale) {
    Value inexact =
        bound.compareTo(WHOLE_DOUBLES) <= 0
            ? misses
            : ir.or(misses, Int128.of(ir, quick).exceeds(WHOLE_DOUBLES));
    Value hard = scale > DOUBLE_DIGITS ? ir.bool(true) : inexact;
    Value quotient =
        ir.div(ir.convert(quick, Lane.F64), ir.f64(BigInteger.TEN.pow(scale).doubleValue()));
    if (hard.isConstant(0)) {
      return quotient;
    }
    Signed full = thorough.apply(hard);
    Value magnitude = full.magnitude().toDouble(scale);
    return ir.select(
        hard, ir.select(full.negative(), ir.apply(Op.NEG, magnitude), magnitude), quotient);
  }

  private Natural toSignificant(Natural magnitude, int kept) {
    Value unit = ir.i64(1);
    for (int digits = kept; BigInteger.TEN.pow(digits).compareTo(bound) <= 0; digits++) {
      unit =
          ir.select(
              magnitude.isAtLeast(BigInteger.TEN.pow(digits)),
              ir.i64(Decimals.powerOfTen(digits - kept + 1)),
              unit);
    }
    Natural.Quotient down = magnitude.over(unit);
    // An odd quotient breaks a tie upwards.
    Value weight =
        ir.add(ir.add(down.rest(), down.rest()), ir.and(down.value().limb(0), ir.i64(1)));
    Natural step = new Natural(ir, List.of(ir.select(ir.lt(unit, weight), ir.i64(1), ir.i64(0))));
    return down.value().plus(step, magnitude.limbs().size()).times(new Natural(ir, List.of(unit)));
  }

  private Exact constant(BigInteger value) {
    return new Exact(
        ir,
        value,
        ir.i64(value.longValue()),
        ir.bool(!fitsLong(value)),
        _ -> new Signed(ir.bool(false), Natural.of(ir, value)));
  }

  private Exact combine(
      Op op, Op overflows, Exact other, BigInteger most, Function<Value, Signed> result) {
    Value wraps = fitsLong(most) ? ir.bool(false) : ir.apply(overflows, quick, other.quick);
    return new Exact(
        ir,
        most,
        ir.apply(op, quick, other.quick),
        ir.or(ir.or(misses, other.misses), wraps),
        result);
  }

  /// What is added to a magnitude so that dropping its last digits rounds it.
  private static BigInteger bias(BigInteger unit, RoundingMode mode, boolean negative) {
    if (mode == RoundingMode.HALF_UP) {
      return unit.shiftRight(1);
    }
    return mode == (negative ? RoundingMode.FLOOR : RoundingMode.CEILING)
        ? unit.subtract(BigInteger.ONE)
        : BigInteger.ZERO;
  }

  private static boolean fitsLong(BigInteger magnitude) {
    return magnitude.bitLength() < Long.SIZE;
  }
}
