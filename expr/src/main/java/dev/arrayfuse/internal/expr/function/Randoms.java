package dev.arrayfuse.internal.expr.function;

import static dev.arrayfuse.internal.expr.function.Table.method;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.Signature.Takes;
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

  private Randoms() {}

  static void addTo(Table table) {
    table.add("rand random", "rand([seed])", 0, 1, (call, arguments) -> unit(call, arguments, 0));
    table.add("randn", "randn([seed])", 0, 1, Randoms::normal);
    table.add("uniform", "uniform(min, max[, seed])", 2, 3, Randoms::uniform);
    table.add("shuffle", "shuffle(a[, seed])", 1, 2, Randoms::shuffle);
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

  private static Expr unit(Builder call, List<Expr> arguments, int seedIndex) {
    Expr bits = call.call(">>>", bits(call, arguments, seedIndex), Rules.integer(SPARE_BITS));
    return call.call("*", call.cast(bits, Simple.DOUBLE), new Literal(UNIT, Simple.DOUBLE));
  }

  private static Expr normal(Builder call, List<Expr> arguments) {
    return call.link(method(Randoms.class, "gaussian", 1), Simple.DOUBLE, bits(call, arguments, 0));
  }

  private static Expr shuffle(Builder call, List<Expr> arguments) {
    Expr array = call.exactly(Takes.ARRAY, 0, arguments.getFirst());
    return call.link(
        method(Randoms.class, "shuffled", 2), array.type(), array, bits(call, arguments, 1));
  }

  /// Like Spark, it scales a `DOUBLE` and casts that to the type of the bounds.
  private static Expr uniform(Builder call, List<Expr> arguments) {
    List<Expr> bounds = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      Expr bound = arguments.get(i);
      if (call.constant(bound) == null) {
        throw call.error("DATATYPE_MISMATCH.NON_FOLDABLE_INPUT", "The bounds must be constants.");
      }
      bounds.add(call.cast(call.to(Takes.NUMBER, i, bound), Simple.DOUBLE));
    }
    Expr width = call.call("-", bounds.getLast(), bounds.getFirst());
    Expr value = call.call("+", bounds.getFirst(), call.call("*", width, unit(call, arguments, 2)));
    DataType type = uniformType(arguments.get(0).type(), arguments.get(1).type());
    return type == Simple.VOID ? new Literal(null, type) : call.cast(value, type);
  }

  private static DataType uniformType(DataType min, DataType max) {
    if (min == Simple.VOID || max == Simple.VOID) {
      return Simple.VOID;
    }
    if (Types.isInteger(min) && Types.isInteger(max)) {
      return Types.max(min) > Types.max(max) ? min : max;
    }
    if (!Types.isNumeric(min)
        || !Types.isNumeric(max)
        || min == Simple.DOUBLE
        || max == Simple.DOUBLE) {
      return Simple.DOUBLE;
    }
    if (min == Simple.FLOAT || max == Simple.FLOAT) {
      return Simple.FLOAT;
    }
    if (min instanceof DataType.Decimal low && max instanceof DataType.Decimal high) {
      return low.precision() > high.precision() ? low : high;
    }
    return min instanceof DataType.Decimal ? min : max;
  }

  /// 64 random bits. Without a seed at that index, one is drawn now.
  private static Expr bits(Builder call, List<Expr> arguments, int seedIndex) {
    long seed =
        seedIndex < arguments.size()
            ? seed(call, seedIndex, arguments.get(seedIndex))
            : ThreadLocalRandom.current().nextLong();
    Occasion occasion = call.occasion();
    Scalar scramble = method(Randoms.class, "scramble", 2).lowersTo(Intrinsic.SCRAMBLE);
    Literal start = new Literal(scramble(scramble(seed, 1), occasion.call()), Simple.BIGINT);
    Expr key = call.link(scramble, Simple.BIGINT, start, new Expr.RowNumber());
    for (Expr position : occasion.positions()) {
      key =
          call.link(scramble, Simple.BIGINT, key, call.cast(position, Simple.BIGINT, Mode.LEGACY));
    }
    return key;
  }

  private static long seed(Builder call, int index, Expr written) {
    Literal seed = call.constant(written);
    if (seed == null) {
      throw call.error("SEED_EXPRESSION_IS_UNFOLDABLE", "The seed must be a constant.");
    }
    if (seed.type() != Simple.VOID && !Types.isInteger(seed.type())) {
      throw call.wrongInput(index, Takes.INT_OR_BIGINT.description(), written);
    }
    return seed.value() instanceof Number number ? number.longValue() : 0;
  }
}
