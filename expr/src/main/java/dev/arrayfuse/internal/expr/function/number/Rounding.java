package dev.arrayfuse.internal.expr.function.number;

import static dev.arrayfuse.internal.expr.function.table.Conditions.ARITHMETIC_OVERFLOW;
import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.NUMBER;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.SCALE;

import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Operand;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Site;
import dev.arrayfuse.internal.expr.function.table.Trait;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// `floor`, `ceil`, `round` and `bround`.
final class Rounding {
  /// No `double` has a digit this far from the point, on either side.
  private static final int MAX_SCALE = 400;

  private static final Operand PLACES = SCALE.among("0", "1", "3", "-1");

  private Rounding() {}

  static void addTo(FunctionTable table) {
    Signature directed = Returns.WHOLE.from(NUMBER, PLACES).atLeast(1);
    Implementation floor =
        method(Rounding::whole).or(method(Rounding::floor), method(Rounding::floorDecimal));
    Implementation ceil =
        method(Rounding::whole).or(method(Rounding::ceil), method(Rounding::ceilDecimal));
    table
        .add(
            "floor",
            "x[, scale]",
            directed,
            directed(floor.lowersTo(Intrinsic.FLOOR), method(Rounding::floorTo)))
        .with(Trait.ROUNDS_TO_SCALE)
        .inSpark("Floor", "RoundFloor");
    table
        .add(
            "ceil ceiling",
            "x[, scale]",
            directed,
            directed(ceil.lowersTo(Intrinsic.CEIL), method(Rounding::ceilTo)))
        .with(Trait.ROUNDS_TO_SCALE)
        .inSpark("Ceil", "RoundCeil");
    Signature nearest = Returns.ROUNDED.from(NUMBER, PLACES.orElse(0));
    Implementation round =
        method(Rounding::roundLong)
            .or(method(Rounding::roundFloating), method(Rounding::roundDecimal));
    Implementation bround =
        method(Rounding::broundLong)
            .or(method(Rounding::broundFloating), method(Rounding::broundDecimal));
    table
        .add("round", "x[, scale]", nearest, round.lowersTo(Intrinsic.ROUND))
        .with(Trait.ROUNDS_TO_SCALE, Trait.KEPT_BESIDE_NULL);
    table
        .add("bround", "x[, scale]", nearest, bround)
        .with(Trait.ROUNDS_TO_SCALE, Trait.KEPT_BESIDE_NULL);
  }

  /// With a scale, `floor` and `ceil` compute on decimals whatever they are given.
  private static CallRule directed(Implementation toWhole, Implementation toScale) {
    return (call, arguments) -> {
      Expr value = arguments.getFirst();
      if (arguments.size() == 1) {
        return call.call(Returns.WHOLE.from(NUMBER), toWhole, value);
      }
      Expr written = arguments.getLast();
      if (written.type() != Simple.INT
          || !(call.constant(written) instanceof Literal(Integer scale, _))) {
        throw call.error(
            "NON_FOLDABLE_ARGUMENT", "The scale of `" + call.name() + "` must be a constant INT.");
      }
      Decimal type =
          switch (value.type()) {
            case Simple.FLOAT -> new Decimal(14, 7);
            case Simple.DOUBLE -> new Decimal(30, 15);
            case Simple.VOID, Simple.STRING -> new Decimal(Decimals.MAX_PRECISION, 18);
            default -> Decimals.holding(call.to(NUMBER, 0, value).type());
          };
      return call.link(
          toScale, Decimals.rounded(type, scale), call.cast(value, type), CallRules.integer(scale));
    };
  }

  static long whole(long value) {
    return value;
  }

  static long floor(Site site, double value, Outcome outcome) {
    return toBigint(site, Math.floor(value), outcome);
  }

  static BigDecimal floorDecimal(BigDecimal value) {
    return value.setScale(0, RoundingMode.FLOOR);
  }

  static BigDecimal floorTo(Site site, BigDecimal value, int scale, Outcome outcome) {
    return Decimals.round(site, value, scale, RoundingMode.FLOOR, outcome);
  }

  static long ceil(Site site, double value, Outcome outcome) {
    return toBigint(site, Math.ceil(value), outcome);
  }

  static BigDecimal ceilDecimal(BigDecimal value) {
    return value.setScale(0, RoundingMode.CEILING);
  }

  static BigDecimal ceilTo(Site site, BigDecimal value, int scale, Outcome outcome) {
    return Decimals.round(site, value, scale, RoundingMode.CEILING, outcome);
  }

  static long roundLong(Site site, long value, int scale, Outcome outcome) {
    return rounded(site, value, scale, RoundingMode.HALF_UP, outcome);
  }

  static double roundFloating(Site site, double value, int scale) {
    return rounded(site, value, scale, RoundingMode.HALF_UP);
  }

  static BigDecimal roundDecimal(Site site, BigDecimal value, int scale, Outcome outcome) {
    return Decimals.round(site, value, scale, RoundingMode.HALF_UP, outcome);
  }

  static long broundLong(Site site, long value, int scale, Outcome outcome) {
    return rounded(site, value, scale, RoundingMode.HALF_EVEN, outcome);
  }

  static double broundFloating(Site site, double value, int scale) {
    return rounded(site, value, scale, RoundingMode.HALF_EVEN);
  }

  static BigDecimal broundDecimal(Site site, BigDecimal value, int scale, Outcome outcome) {
    return Decimals.round(site, value, scale, RoundingMode.HALF_EVEN, outcome);
  }

  private static long rounded(
      Site site, long value, int scale, RoundingMode mode, Outcome outcome) {
    if (scale >= 0) {
      return value;
    }
    BigDecimal rounded = BigDecimal.valueOf(value).setScale(Math.max(scale, -MAX_SCALE), mode);
    if (site.isStrict() && !Decimals.fits(rounded, site.result())) {
      outcome.fail(
          ARITHMETIC_OVERFLOW, "round(%s, %s) overflows %s.", value, scale, site.result().sql());
    }
    return rounded.longValue();
  }

  /// Works on the shortest decimal form, so that `round(1.005D, 2)` is 1.01.
  private static double rounded(Site site, double value, int scale, RoundingMode mode) {
    if (!Double.isFinite(value)) {
      return value;
    }
    BigDecimal rounded =
        BigDecimal.valueOf(value).setScale(Math.clamp(scale, -MAX_SCALE, MAX_SCALE), mode);
    return site.result() == Simple.FLOAT ? rounded.floatValue() : rounded.doubleValue();
  }

  private static long toBigint(Site site, double value, Outcome outcome) {
    if (site.isStrict() && (value < -0x1p63 || value >= 0x1p63)) {
      outcome.fail(ARITHMETIC_OVERFLOW, "%s overflows BIGINT.", value);
    }
    return (long) value;
  }
}
