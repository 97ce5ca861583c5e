package dev.arrayfuse.internal.expr.function.number;

import static dev.arrayfuse.internal.expr.function.table.Conditions.NON_FOLDABLE_INPUT;
import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.ARRAY;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.BIGINT;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.DOUBLE;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Occasion;
import dev.arrayfuse.internal.expr.function.table.Operand;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/// Random values with no state: each is a hash of the seed and the call's [Occasion].
public final class Randoms {
  /// The increment of the SplitMix64 generator. The next two are its multipliers.
  public static final long GAMMA = 0x9E3779B97F4A7C15L;

  public static final long FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9L;
  public static final long SECOND_MULTIPLIER = 0x94D049BB133111EBL;

  /// A `DOUBLE` holds the 53 other bits.
  private static final int SPARE_BITS = 11;

  private static final double UNIT = 0x1p-53;

  private static final String SEED_UNFOLDABLE = "SEED_EXPRESSION_IS_UNFOLDABLE";

  private Randoms() {}

  public static void addTo(FunctionTable table) {
    Operand seed = BIGINT.among("1", "42L");
    Signature unit = Returns.DOUBLE.from(seed).atLeast(0);
    table.add("rand random", "[seed]", unit, Randoms::rand).with(Trait.RANDOM);
    table.add("randn", "[seed]", unit, Randoms::normal).with(Trait.RANDOM);
    Signature range = Returns.DOUBLE.from(DOUBLE.among("-1D"), DOUBLE.among("9D"), seed).atLeast(2);
    table.add("uniform", "min, max[, seed]", range, Randoms::uniform).with(Trait.RANDOM);
    Signature array = Returns.FIRST.from(ARRAY, seed).atLeast(1);
    table.add("shuffle", "a[, seed]", array, Randoms::shuffle).with(Trait.RANDOM);
  }

  /// The value that SplitMix64 gives at that step from the state `key`.
  public static long scramble(long key, long step) {
    long bits = key + step * GAMMA;
    bits = (bits ^ (bits >>> 30)) * FIRST_MULTIPLIER;
    bits = (bits ^ (bits >>> 27)) * SECOND_MULTIPLIER;
    return bits ^ (bits >>> 31);
  }

  /// The Box-Muller transform.
  static double gaussian(long key) {
    double radius = StrictMath.sqrt(-2 * StrictMath.log(1 - (key >>> SPARE_BITS) * UNIT));
    return radius * StrictMath.cos(2 * Math.PI * (scramble(key, 1) >>> SPARE_BITS) * UNIT);
  }

  static List<?> shuffled(List<?> array, long key) {
    List<?> shuffled = new ArrayList<>(array);
    for (int count = shuffled.size(); count > 1; count--) {
      Collections.swap(
          shuffled, count - 1, (int) Math.unsignedMultiplyHigh(scramble(key, count), count));
    }
    return shuffled;
  }

  private static Expr rand(CallBuilder call, List<Expr> arguments) {
    return unit(call, seed(call, arguments, 0, SEED_UNFOLDABLE));
  }

  private static Expr normal(CallBuilder call, List<Expr> arguments) {
    Expr key = bits(call, seed(call, arguments, 0, SEED_UNFOLDABLE));
    return call.link(method(Randoms::gaussian), Simple.DOUBLE, key);
  }

  private static Expr shuffle(CallBuilder call, List<Expr> arguments) {
    if (arguments.size() > 1
        && !(arguments.getLast() instanceof Literal(_, DataType type)
            && (type == Simple.VOID || Takes.INT_OR_BIGINT.accepts(type)))) {
      throw call.error(
          "INVALID_PARAMETER_VALUE.LONG", "The seed must be an INT or BIGINT literal.");
    }
    Expr array = call.to(Takes.ARRAY_OR_NULL, 0, arguments.getFirst());
    Expr key = bits(call, seed(call, arguments, 1, SEED_UNFOLDABLE));
    return call.link(method(Randoms::shuffled), array.type(), array, key);
  }

  /// Like Spark, it scales a `DOUBLE` and casts that to the type of the bounds.
  private static Expr uniform(CallBuilder call, List<Expr> arguments) {
    Expr min = call.exactly(Takes.NUMBER, 0, arguments.get(0));
    Expr max = call.exactly(Takes.NUMBER, 1, arguments.get(1));
    long seed = seed(call, arguments, 2, NON_FOLDABLE_INPUT);
    if (call.constant(min) == null || call.constant(max) == null) {
      throw call.error(NON_FOLDABLE_INPUT, "The bounds must be constants.");
    }
    Expr low = call.cast(min, Simple.DOUBLE);
    Expr width = call.call("-", call.cast(max, Simple.DOUBLE), low);
    Expr value = call.call("+", low, call.call("*", width, unit(call, seed)));
    return call.cast(value, uniformType(min.type(), max.type()));
  }

  /// Not their common type: a decimal wins over any integer, and `max` unless `min` holds it.
  private static DataType uniformType(DataType min, DataType max) {
    if (Types.isInteger(min) && Types.isInteger(max)) {
      return Types.max(min) > Types.max(max) ? min : max;
    }
    if (Types.isFloating(min) || Types.isFloating(max)) {
      return min == Simple.DOUBLE || max == Simple.DOUBLE ? Simple.DOUBLE : Simple.FLOAT;
    }
    return min instanceof Decimal low
            && (!(max instanceof Decimal high) || Decimals.holds(low, high))
        ? min
        : max;
  }

  /// From 0 up to but not including 1.
  private static Expr unit(CallBuilder call, long seed) {
    Expr bits = call.call(">>>", bits(call, seed), CallRules.integer(SPARE_BITS));
    return call.call("*", call.cast(bits, Simple.DOUBLE), new Literal(UNIT, Simple.DOUBLE));
  }

  /// 64 random bits.
  private static Expr bits(CallBuilder call, long seed) {
    Occasion occasion = call.occasion();
    Implementation scramble = method(Randoms::scramble).lowersTo(Intrinsic.SCRAMBLE);
    Literal start = new Literal(scramble(scramble(seed, 1), occasion.call()), Simple.BIGINT);
    Expr key = call.link(scramble, Simple.BIGINT, start, new Expr.RowNumber());
    for (Expr position : occasion.positions()) {
      key =
          call.link(scramble, Simple.BIGINT, key, call.cast(position, Simple.BIGINT, Mode.LEGACY));
    }
    return key;
  }

  /// The argument at `index`. Without one, a seed is drawn now.
  private static long seed(
      CallBuilder call, List<Expr> arguments, int index, String ifNotConstant) {
    if (index >= arguments.size()) {
      return ThreadLocalRandom.current().nextLong();
    }
    Literal seed = call.constant(call.exactly(Takes.INT_OR_BIGINT, index, arguments.get(index)));
    if (seed == null) {
      throw call.error(ifNotConstant, "The seed must be a constant.");
    }
    return seed.value() instanceof Number number ? number.longValue() : 0;
  }
}
