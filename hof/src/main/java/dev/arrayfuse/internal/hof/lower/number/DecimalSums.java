package dev.arrayfuse.internal.hof.lower.number;

import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Sweep;
import dev.arrayfuse.internal.hof.math.Int128;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/// Sums decimals in 64 bits and in any order, and tells the rows for which that will not do.
///
/// Terms are scaled by a power of two, so that the sum overflows 64 bits before the accumulator
/// would overflow its type.
public record DecimalSums(Builder ir) {
  /// The sum of each row.
  ///
  /// @param total right unless the row is `doubtful`
  public record Attempt(Lowered total, Value doubtful) {}

  /// The `g` of a merge `s + g` or `g + s`, perhaps cast back to the type of `s`, that never
  /// rounds. Otherwise null.
  public static @Nullable Expr term(Expr.Lambda merge) {
    Expr state = merge.parameters().getFirst();
    Expr body =
        merge.body() instanceof Expr.Call cast && cast.overload().intrinsic() == Intrinsic.CAST
            ? cast.arguments().getFirst()
            : merge.body();
    if (!(body instanceof Expr.Call sum
        && sum.overload().intrinsic() == Intrinsic.ADD
        && state.type() instanceof Decimal own
        && sum.type() instanceof Decimal result
        && result.scale() == own.scale())) {
      return null;
    }
    boolean stateFirst = state.equals(sum.arguments().getFirst());
    Expr other = sum.arguments().get(stateFirst ? 1 : 0);
    return (stateFirst || state.equals(sum.arguments().getLast()))
            && other.type() instanceof Decimal(_, int scale)
            && scale <= own.scale()
            && own.scale() - scale <= Storage.I64_DIGITS
        ? other
        : null;
  }

  public Attempt attempt(Sweep sweep, Lowered start, Decimal type, Lowered term, Decimal termType) {
    int spare = Math.max(0, Long.SIZE - DecimalArithmetic.greatest(type).bitLength());
    BigInteger unit = BigInteger.TEN.pow(type.scale() - termType.scale()).shiftLeft(spare);
    if (unit.bitLength() >= Long.SIZE) {
      return new Attempt(start, ir.bool(true));
    }
    Int128 first = DecimalArithmetic.unscaled(ir, start);
    Int128 each = DecimalArithmetic.unscaled(ir, term);
    Value startUnit = ir.i64(1L << spare);
    Value termUnit = ir.i64(unit.longValue());
    Value scaledStart = ir.mul(first.low(), startUnit);
    Value addend = ir.mul(each.low(), termUnit);
    Value overflow = sweep.firstOverflow(scaledStart, term.valid(), addend, Storage.I64);
    Value doubtful =
        ir.or(
            ir.isFound(overflow),
            ir.or(
                isTooLarge(first, startUnit),
                sweep.any(ir.or(term.failed(), ir.and(term.valid(), isTooLarge(each, termUnit))))));
    Value total = ir.add(scaledStart, sweep.combine(Reduction.SUM, term.valid(), addend));
    Value valid = ir.and(start.valid(), ir.not(sweep.any(ir.not(term.valid()))));
    return new Attempt(
        DecimalArithmetic.of(
            Int128.of(ir, ir.apply(Op.SHR, total, ir.i64(spare))), type, valid, ir.bool(false)),
        doubtful);
  }

  private Value isTooLarge(Int128 value, Value unit) {
    return ir.or(value.isWide(), ir.apply(Op.MUL_OVERFLOWS, value.low(), unit));
  }
}
