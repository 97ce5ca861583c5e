package dev.arrayfuse.internal.hof.lower.number;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Overload;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.value.IrTypes;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.WideDecimal;
import dev.arrayfuse.internal.hof.math.Exact;
import dev.arrayfuse.internal.hof.math.Exact.Fitted;
import dev.arrayfuse.internal.hof.math.Int128;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/// Arithmetic and casts on decimals that are not null, exact to all 38 digits. Each result has the
/// validity and failure of the operation alone.
public record DecimalArithmetic(Builder ir, Arithmetic arithmetic) {
  /// Spark rounds a negation to this many digits.
  private static final int NEGATION_DIGITS = 34;

  private static final Decimal WIDEST = new Decimal(38, 0);

  /// Rounding to this scale, or to a lower one, gives zero.
  private static final int LEAST_SCALE = -39;

  /// One operation on wide decimals takes hundreds of values, so thousands would fill the heap. A
  /// plan that has this many calls the scalar method for the rest.
  private static final int CROWDED_PLAN_VALUES = 50_000;

  /// The unscaled value of a decimal, or the value of an integer.
  public static Int128 unscaled(Builder ir, Lowered number) {
    return number instanceof WideDecimal wide
        ? wide.unscaled()
        : Int128.of(ir, ir.convert(((Scalar) number).value(), Lane.I64));
  }

  /// The decimal of that type, which the value must fit.
  public static Lowered of(Int128 unscaled, DataType type, Value valid, Value failed) {
    return IrTypes.isWideDecimal(type)
        ? new WideDecimal(unscaled, valid, failed)
        : new Scalar(unscaled.low(), valid, failed);
  }

  /// Whether [#cast] takes those types.
  public static boolean casts(DataType from, DataType to) {
    if (isDecimal(to)) {
      return isDecimal(from) || Types.isInteger(from);
    }
    return isDecimal(from) && (Types.isInteger(to) || to == Simple.DOUBLE || to == Simple.BOOLEAN);
  }

  /// Null where the scalar method must do it.
  public @Nullable Lowered lower(Overload overload, List<Lowered> arguments) {
    if (ir.valueCount() > CROWDED_PLAN_VALUES
        && (IrTypes.isWideDecimal(overload.result())
            || overload.parameters().stream().anyMatch(IrTypes::isWideDecimal))) {
      return null;
    }
    if (overload.intrinsic() == Intrinsic.INTEGRAL_DIVIDE
        && overload.parameters().stream().allMatch(DecimalArithmetic::isDecimal)) {
      // Spark keeps the low 64 bits, in ANSI mode too.
      Fitted whole = aligned(overload, arguments, Exact::over).fit(greatest(WIDEST));
      return arithmetic.checked(
          whole.value().low(),
          whole.overflows(),
          overload.mode() == Mode.ANSI ? Mode.ANSI : Mode.TRY);
    }
    if (!(overload.parameters().getFirst() instanceof Decimal first
            && overload.result() instanceof Decimal result)
        || overload.parameters().stream().anyMatch(type -> scale(type) < 0)) {
      return null;
    }
    Lowered a = arguments.getFirst();
    Lowered b = arguments.getLast();
    DataType last = overload.parameters().getLast();
    Exact left = exact(a, first);
    return switch (overload.intrinsic()) {
      case ADD, SUBTRACT -> checked(sum(overload, a, b), result, overload.mode());
      case MULTIPLY ->
          checked(
              rounded(left.times(exact(b, last)), first.scale() + scale(last), result),
              result,
              overload.mode());
      case DIVIDE -> {
        // One digit more than the result has decides how it rounds.
        int scale = Math.max(result.scale() + 1, first.scale() - scale(last));
        Exact dividend = left.shifted(scale - first.scale() + scale(last), RoundingMode.DOWN);
        yield checked(
            rounded(dividend.over(exact(b, last)), scale, result), result, overload.mode());
      }
      case REMAINDER ->
          checked(
              rounded(
                  aligned(overload, arguments, Exact::remainder),
                  Math.max(first.scale(), scale(last)),
                  result),
              result,
              overload.mode());
      case NEGATE, ABS -> {
        Value negates =
            overload.intrinsic() == Intrinsic.NEGATE
                ? ir.bool(true)
                : unscaled(ir, a).isLess(Int128.of(ir, BigInteger.ZERO));
        yield checked(
            left.negatedIf(negates, NEGATION_DIGITS).fit(greatest(result)), result, Mode.ANSI);
      }
      case ROUND -> {
        int scale =
            Math.clamp(
                ((Node.Constant) ((Scalar) b).value().node()).bits(), LEAST_SCALE, result.scale());
        yield checked(
            rounded(left.shifted(scale - first.scale(), RoundingMode.HALF_UP), scale, result),
            result,
            Mode.ANSI);
      }
      case FLOOR, CEIL -> {
        RoundingMode mode =
            overload.intrinsic() == Intrinsic.FLOOR ? RoundingMode.FLOOR : RoundingMode.CEILING;
        yield checked(rounded(left.shifted(-first.scale(), mode), 0, result), result, Mode.ANSI);
      }
      case null, default -> null;
    };
  }

  public Lowered cast(Lowered value, DataType from, DataType to, Mode mode) {
    Int128 unscaled = unscaled(ir, value);
    if (to instanceof Decimal result) {
      return checked(
          scale(from) == result.scale()
              ? fit(unscaled, greatest(from), result)
              : rounded(exact(value, from), scale(from), result),
          result,
          mode);
    }
    if (to == Simple.BOOLEAN) {
      return arithmetic.exact(ir.not(unscaled.isZero()));
    }
    if (to == Simple.DOUBLE) {
      return arithmetic.exact(exact(value, from).toDouble(scale(from)));
    }
    Int128 whole =
        exact(value, from).shifted(-scale(from), RoundingMode.DOWN).fit(greatest(from)).value();
    Scalar narrowed = arithmetic.cast(whole.low(), Storage.I64, IrTypes.storage(to), mode);
    Value outside = ir.or(whole.isWide(), ir.or(narrowed.failed(), ir.not(narrowed.valid())));
    return arithmetic.checked(narrowed.value(), outside, mode);
  }

  /// A sum that does not change the scale is the step of most folds, so it is kept short.
  private Fitted sum(Overload overload, Lowered a, Lowered b) {
    DataType first = overload.parameters().getFirst();
    DataType last = overload.parameters().getLast();
    Decimal result = (Decimal) overload.result();
    boolean subtracts = overload.intrinsic() == Intrinsic.SUBTRACT;
    BigInteger bound = greatest(first).add(greatest(last));
    if (scale(first) == result.scale()
        && scale(last) == result.scale()
        && bound.bitLength() >= Long.SIZE) {
      return fit(unscaled(ir, a).plus(unscaled(ir, b), subtracts), bound, result);
    }
    Exact sum = aligned(overload, List.of(a, b), (left, right) -> left.plus(right, subtracts));
    return rounded(sum, Math.max(scale(first), scale(last)), result);
  }

  /// An operation on two operands at the greater of their scales.
  private Exact aligned(
      Overload overload, List<Lowered> operands, BinaryOperator<Exact> operation) {
    DataType first = overload.parameters().getFirst();
    DataType last = overload.parameters().getLast();
    int scale = Math.max(scale(first), scale(last));
    return operation.apply(
        exact(operands.getFirst(), first).shifted(scale - scale(first), RoundingMode.DOWN),
        exact(operands.getLast(), last).shifted(scale - scale(last), RoundingMode.DOWN));
  }

  private Fitted fit(Int128 value, BigInteger bound, Decimal type) {
    return new Fitted(
        value,
        bound.compareTo(greatest(type)) <= 0 ? ir.bool(false) : value.exceeds(greatest(type)));
  }

  private static Fitted rounded(Exact value, int scale, Decimal type) {
    return value.shifted(type.scale() - scale, RoundingMode.HALF_UP).fit(greatest(type));
  }

  /// A decimal that does not fit is null in legacy mode too.
  private Lowered checked(Fitted fitted, Decimal type, Mode mode) {
    return mode == Mode.ANSI
        ? of(fitted.value(), type, ir.bool(true), fitted.overflows())
        : of(fitted.value(), type, ir.not(fitted.overflows()), ir.bool(false));
  }

  private Exact exact(Lowered number, DataType type) {
    return Exact.of(unscaled(ir, number), greatest(type));
  }

  /// The greatest magnitude of a decimal's unscaled value, or of an integer.
  static BigInteger greatest(DataType type) {
    return type instanceof Decimal decimal
        ? BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE)
        : BigInteger.valueOf(IrTypes.storage(type).min()).negate();
  }

  private static int scale(DataType type) {
    return type instanceof Decimal decimal ? decimal.scale() : 0;
  }

  private static boolean isDecimal(DataType type) {
    return type instanceof Decimal decimal && decimal.scale() >= 0;
  }
}
