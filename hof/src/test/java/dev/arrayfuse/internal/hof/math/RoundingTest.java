package dev.arrayfuse.internal.hof.math;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.SplittableRandom;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RoundingTest {
  static IntStream scales() {
    return IntStream.rangeClosed(-22, 22);
  }

  @ParameterizedTest
  @CsvSource({
    "1.005, 2, 1.01",
    "-2.5, 0, -3",
    "-0.004, 2, 0",
    "0.49999999999999994, 0, 0",
    "25, -1, 30"
  })
  void roundsTheShortestDecimalForm(double x, int scale, double expected) {
    formula(Lane.F64, scale).check(x, 0, expected);
  }

  @Test
  void refusesAScaleWhosePowerOfTenIsInexact() {
    Builder ir = new Builder();
    for (int scale : new int[] {23, -23, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
      assertTrue(Rounding.halfUp(ir, ir.f64(1), scale).isEmpty());
    }
  }

  @ParameterizedTest
  @MethodSource("scales")
  void matchesBigDecimal(int scale) {
    DoubleConsumer check = checker(scale);
    for (double x : new double[] {0, Double.MIN_VALUE, Double.MAX_VALUE, 1 / 0.0, Double.NaN}) {
      check.accept(x);
      check.accept(-x);
    }
    SplittableRandom random = new SplittableRandom(scale);
    double step = Math.pow(10, -scale);
    // Powers of two have lopsided intervals, which the reasoning in the lowering leaves to this
    // loop.
    for (int exponent = -8; exponent < 64; exponent++) {
      around(Math.scalb(1.0, Math.getExponent(step) + exponent), check);
    }
    for (int i = 0; i < 300 * Formula.EFFORT; i++) {
      long steps = random.nextLong() >> random.nextInt(8, 64);
      around(BigDecimal.valueOf(steps * 10 + 5, scale + 1).doubleValue(), check);
      around(BigDecimal.valueOf(steps, scale).doubleValue(), check);
      check.accept(Math.scalb(random.nextDouble(-1, 1) * step, random.nextInt(-2, 56)));
      check.accept(Math.scalb(random.nextDouble(-1, 1) * step, random.nextInt(47, 55)));
      check.accept(Math.scalb(random.nextDouble(-1, 1) * step, random.nextInt(20, 27)));
    }
  }

  /// A float's result is rounded to a double first, which matters only if that double is a tie
  /// between floats. A result of over 2^25 steps is nearer to its argument than to any such tie.
  @ParameterizedTest
  @MethodSource("scales")
  void roundingAFloatTwiceIsHarmless(int scale) {
    double power = BigDecimal.TEN.pow(Math.abs(scale)).doubleValue();
    // Up to a scale of 12, a multiple has too few digits to be near a tie without being on it.
    for (int steps = 1; Math.abs(scale) > 12 && steps <= 1 << 25; steps++) {
      double multiple = scale > 0 ? steps / power : steps * power;
      if ((Double.doubleToRawLongBits(multiple) & 0x1FFF_FFFF) == 0x1000_0000) {
        assertEquals(
            BigDecimal.valueOf(steps, scale).floatValue(), (float) multiple, steps + " steps");
      }
    }
  }

  private static void around(double x, DoubleConsumer check) {
    check.accept(Math.nextDown(x));
    check.accept(x);
    check.accept(Math.nextUp(x));
  }

  private static DoubleConsumer checker(int scale) {
    Formula doubles = formula(Lane.F64, scale);
    Formula floats = formula(Lane.F32, scale);
    return x -> {
      doubles.check(x, scale, Double.isFinite(x) ? exact(x, scale).doubleValue() : x);
      float narrow = (float) x;
      floats.check(
          narrow, scale, Float.isFinite(narrow) ? exact(narrow, scale).floatValue() : narrow);
    };
  }

  private static BigDecimal exact(double x, int scale) {
    return BigDecimal.valueOf(x).setScale(scale, RoundingMode.HALF_UP);
  }

  private static Formula formula(Lane lane, int scale) {
    return new Formula(lane, (ir, x, _) -> Rounding.halfUp(ir, x, scale).orElseThrow());
  }
}
