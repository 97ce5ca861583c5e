package dev.arrayfuse.internal.hof.math;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.hof.ir.Lane;
import java.util.SplittableRandom;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TranscendentalTest {
  private static final int SAMPLES = 20_000 * Formula.EFFORT;
  private static final double LN2 = Math.log(2);

  /// The significands at which one of the algorithms changes its steps.
  private static final double[] SEAMS = {
    1,
    0x1.00001p0,
    0x1.ffffep0,
    0x1.fffffp0,
    0x1.3988fp0,
    0x1.6147ap0,
    0x1.6a09cp0,
    0x1.6b852p0,
    0x1.bb67ap0,
    0x1.62e43p0,
    0x1.0a2b2p0,
    1.5
  };

  private static final double[] SPECIAL =
      DoubleStream.of(
              0,
              Double.MIN_VALUE,
              Double.MIN_NORMAL,
              1e-300,
              0x1p-28,
              0.3,
              0.5,
              1,
              1.5,
              2,
              3,
              4,
              10,
              709.782712893384,
              745.1332191019411,
              1023,
              1024,
              1074,
              1075,
              0x1p31,
              0x1.00001p31,
              0x1p52,
              0x1p53,
              0x1p63,
              0x1p70,
              1e300,
              Double.MAX_VALUE,
              Double.POSITIVE_INFINITY,
              Double.NaN)
          .flatMap(x -> DoubleStream.of(Math.nextDown(x), x, Math.nextUp(x)))
          .flatMap(x -> DoubleStream.of(x, -x))
          .toArray();

  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void expMatchesStrictMath() {
    Formula exp = new Formula(Lane.F64, (ir, x, _) -> Exponential.exp(ir, x));
    DoubleConsumer check = x -> exp.check(x, 0, StrictMath.exp(x));
    DoubleStream.of(SPECIAL).forEach(check);
    for (int i = 0; i < SAMPLES; i++) {
      check.accept(anyDouble());
      check.accept(random.nextDouble(-750, 715));
      check.accept(Math.scalb(random.nextDouble(-2, 2), random.nextInt(-60, 4)));
      check.accept(near(random.nextInt(-2152, 2050) * LN2 / 2));
      check.accept(signed(seam(random.nextInt(-3, 2))));
    }
  }

  @Test
  void logMatchesStrictMath() {
    Formula log = new Formula(Lane.F64, (ir, x, _) -> Logarithm.log(ir, x));
    DoubleConsumer check = x -> log.check(x, 0, StrictMath.log(x));
    DoubleStream.of(SPECIAL).forEach(check);
    for (int i = 0; i < SAMPLES; i++) {
      check.accept(anyDouble());
      check.accept(random.nextDouble(4));
      check.accept(Double.longBitsToDouble(random.nextLong() >>> random.nextInt(12, 64)));
      check.accept(seam(random.nextInt(-2, 2)));
      check.accept(seam(random.nextInt(-1074, 1024)));
    }
  }

  @Test
  void powMatchesStrictMath() {
    Formula pow = new Formula(Lane.F64, Power::pow);
    for (double x : SPECIAL) {
      for (double y : SPECIAL) {
        check(pow, x, y);
      }
    }
    for (int i = 0; i < SAMPLES; i++) {
      check(pow, anyDouble(), anyDouble());
      check(pow, random.nextDouble(10), random.nextDouble(-20, 20));
      check(pow, random.nextDouble(-10, 10), random.nextInt(-400, 400));
      check(pow, SPECIAL[random.nextInt(SPECIAL.length)], anyDouble());
      check(pow, anyDouble(), SPECIAL[random.nextInt(SPECIAL.length)]);
      for (double x : new double[] {anyDouble(), near(1), near(-1), seam(random.nextInt(-3, 3))}) {
        // Exponents chosen by their result: any size, the edges of the range, and ties of rounding.
        double perUnit = LN2 / Math.log(Math.abs(x));
        check(pow, Math.abs(x), perUnit * random.nextDouble(-1100, 1050));
        check(pow, x, Math.rint(perUnit * random.nextDouble(-1100, 1050)));
        check(pow, Math.abs(x), near(perUnit * (random.nextBoolean() ? 1024 : -1075)));
        check(pow, Math.abs(x), near(perUnit * (random.nextInt(-4, 4) + 0.5)));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1, 0", "2, 1", "-1, 1", "0.5, 4", "3, 190", "-2.5, 190"})
  void aConstantExponentLeavesOnlyItsOwnCase(double y, int mostOperations) {
    Formula pow = new Formula(Lane.F64, (ir, x, _) -> Power.pow(ir, x, ir.f64(y)));
    assertTrue(pow.operations() <= mostOperations, pow.operations() + " operations");
    for (double x : SPECIAL) {
      check(pow, x, y);
    }
  }

  @Test
  void aConstantBaseComputesNoLogarithm() {
    Formula pow = new Formula(Lane.F64, (ir, _, y) -> Power.pow(ir, ir.f64(10), y));
    assertTrue(pow.operations() <= 120, pow.operations() + " operations");
    for (double y : SPECIAL) {
      check(pow, 10, y);
    }
  }

  private static void check(Formula pow, double x, double y) {
    pow.check(x, y, StrictMath.pow(x, y));
  }

  private double anyDouble() {
    return Double.longBitsToDouble(random.nextLong());
  }

  private double signed(double x) {
    return random.nextBoolean() ? x : -x;
  }

  private double seam(int exponent) {
    return Math.scalb(near(SEAMS[random.nextInt(SEAMS.length)]), exponent);
  }

  /// From zero to 2^36 doubles away, the small distances as likely as the large.
  private double near(double x) {
    long distance = random.nextLong() >> random.nextInt(27, 64);
    return Double.longBitsToDouble(Double.doubleToRawLongBits(x) + distance);
  }
}
