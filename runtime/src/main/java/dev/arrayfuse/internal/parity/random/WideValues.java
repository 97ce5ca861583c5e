package dev.arrayfuse.internal.parity.random;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Text;
import java.math.BigDecimal;
import java.math.BigInteger;

/// Strings, decimals, dates and times.
final class WideValues {
  private static final long MICROS_PER_HOUR = 3_600_000_000L;

  /// 10 March 2024, when the clocks of some zones went forward.
  private static final int SPRING_DAY = 19_792;

  private WideValues() {}

  static Object scalar(Dice dice, DataType type, boolean wild, boolean positive) {
    int small = positive ? dice.between(1, 6) : dice.between(-4, 6);
    return switch (type) {
      case Simple.STRING, Simple.BINARY -> text(dice, wild, positive);
      case DataType.Decimal(int precision, int scale) -> {
        BigInteger tame =
            BigInteger.valueOf(small * (dice.percent(50) ? 25L : 1))
                .multiply(BigInteger.TEN.pow(Math.max(0, scale - 2)));
        yield new BigDecimal(
            (wild ? unscaled(dice) : tame).remainder(BigInteger.TEN.pow(precision)), scale);
      }
      case Simple.DATE ->
          wild
              ? (int) dice.bits() >> dice.number(0, 6, 12, 16)
              : SPRING_DAY + small * dice.number(1, 10, 120);
      case Simple.TIMESTAMP, Simple.TIMESTAMP_NTZ ->
          wild
              ? dice.bits() >> dice.number(0, 1, 8, 14, 40)
              : (24L * SPRING_DAY + 9 + small) * MICROS_PER_HOUR + dice.number(0, 0, -1, 1_500_000);
      case DataType.Interval interval when interval.isYearMonth() ->
          wild ? (int) dice.bits() >> dice.number(0, 1, 16) : 5 * small;
      case DataType.Interval _ ->
          wild ? dice.bits() >> dice.number(0, 1, 16, 32) : 6 * MICROS_PER_HOUR * small;
      default -> throw new IllegalArgumentException("no values are generated for " + type.sql());
    };
  }

  private static BigInteger unscaled(Dice dice) {
    BigInteger magnitude =
        switch (dice.between(0, 3)) {
          case 0 -> BigInteger.TEN.pow(38).subtract(BigInteger.valueOf(dice.number(1, 1, 5, 50)));
          case 1 ->
              BigInteger.ONE
                  .shiftLeft(dice.number(31, 32, 63, 64))
                  .add(BigInteger.valueOf(dice.between(-1, 1)));
          case 2 -> BigInteger.valueOf(dice.bits() >> dice.between(0, 60));
          default -> BigInteger.valueOf(dice.bits()).multiply(BigInteger.valueOf(dice.bits()));
        };
    return dice.percent(50) ? magnitude : magnitude.negate();
  }

  /// Few letters, so that strings are often equal or hold each other. Wild ones are longer than a
  /// word, or no UTF-8.
  private static Text text(Dice dice, boolean wild, boolean positive) {
    if (wild && dice.percent(8)) {
      return Text.wrap(
          new byte[] {'a', (byte) dice.bits(), (byte) dice.number(0, 0x80, 0xE2, 0xFF)});
    }
    if (positive || dice.percent(15)) {
      return Text.of(
          positive
              ? Integer.toString(dice.between(1, 30))
              : dice.word("-7", " 12 ", "1.25", "2024-02-29", "true", "a:1,b:2"));
    }
    StringBuilder text = new StringBuilder();
    for (int left = wild ? dice.number(3, 7, 8, 9, 12, 13, 16, 17, 40) : dice.between(0, 3);
        left > 0;
        left--) {
      text.append(
          dice.percent(wild ? 85 : 90)
              ? dice.word("a", "a", "b")
              : dice.word(" ", ",", "A", "é", "ß", "€", "😀", "%", "'"));
    }
    return Text.of(text.toString());
  }
}
