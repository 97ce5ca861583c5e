package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.function.Intrinsic;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The operations on small decimals that their types prove exact on unscaled `I64`s: nothing rounds
/// or overflows.
record Decimals(Builder ir) {
  /// An integer of this many digits is a `double`, and so is its divisor, so their quotient is
  /// rounded once.
  private static final int DOUBLE_DIGITS = 15;

  /// Null where the scalar method must do it.
  @Nullable Value lower(
      Intrinsic intrinsic, List<DataType> parameters, DataType result, List<Lowered> arguments) {
    Decimal first = digits(parameters.getFirst());
    Decimal last = digits(parameters.getLast());
    if (first == null || last == null) {
      return null;
    }
    Value a = ir.convert(((Scalar) arguments.getFirst()).value(), Lane.I64);
    Value b = ir.convert(((Scalar) arguments.getLast()).value(), Lane.I64);
    if (intrinsic == Intrinsic.CAST
        && result == Simple.DOUBLE
        && first.precision() <= DOUBLE_DIGITS) {
      return ir.div(
          ir.convert(a, Lane.F64), ir.number(Lane.F64, Math.powExact(10L, first.scale())));
    }
    if (!Types.isSmallDecimal(result)) {
      return null;
    }
    Decimal type = (Decimal) result;
    return switch (intrinsic) {
      case CAST -> holds(type, first, 0) ? rescale(a, first, type) : null;
      case NEGATE -> type.equals(first) ? ir.apply(Op.NEG, a) : null;
      case ABS -> type.equals(first) ? ir.apply(Op.ABS, a) : null;
      case ADD, SUBTRACT ->
          holds(type, first, 1) && holds(type, last, 1)
              ? ir.apply(
                  intrinsic == Intrinsic.ADD ? Op.ADD : Op.SUB,
                  rescale(a, first, type),
                  rescale(b, last, type))
              : null;
      case MULTIPLY ->
          type.scale() == first.scale() + last.scale()
                  && type.precision() >= first.precision() + last.precision()
              ? ir.mul(a, b)
              : null;
      default -> null;
    };
  }

  private Value rescale(Value value, Decimal from, Decimal to) {
    return ir.mul(value, ir.i64(Math.powExact(10L, to.scale() - from.scale())));
  }

  /// Whether `wide` holds every value of `narrow`, with that many digits to spare before the point.
  private static boolean holds(Decimal wide, Decimal narrow, int spare) {
    return wide.scale() >= narrow.scale()
        && wide.precision() - wide.scale() >= narrow.precision() - narrow.scale() + spare;
  }

  /// The small decimal that holds every value of the type, if one does.
  private static @Nullable Decimal digits(DataType type) {
    return switch (type) {
      case Simple.TINYINT -> new Decimal(3, 0);
      case Simple.SMALLINT -> new Decimal(5, 0);
      case Simple.INT -> new Decimal(10, 0);
      case Decimal decimal when Types.isSmallDecimal(decimal) && decimal.scale() >= 0 -> decimal;
      default -> null;
    };
  }
}
