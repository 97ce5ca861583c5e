package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.math.BigInteger;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;

/// The two halves of each unscaled value of some decimals. All of them fit their precision, garbage
/// too.
///
/// @param low the address of a `long` for each value, as is `high`, which is 0 for a type of up to
///   18 digits
public record DecimalWords(long low, long high) {
  public static final int MAX_PRECISION = 38;

  /// The most digits for which a `long` holds every value.
  public static final int LONG_DIGITS = 18;

  /// For each precision, the low and the high word of its greatest value.
  private static final long[][] GREATEST =
      IntStream.rangeClosed(0, MAX_PRECISION)
          .mapToObj(digits -> BigInteger.TEN.pow(digits).subtract(BigInteger.ONE))
          .map(value -> new long[] {value.longValue(), value.shiftRight(64).longValue()})
          .toArray(long[][]::new);

  /// @param source decimals of any width, or unsigned 64-bit integers
  /// @param isLive false for a position that holds garbage
  static DecimalWords of(
      Shape shape, long source, int count, IntPredicate isLive, Workspace workspace) {
    if (!(shape.type() instanceof ArrowType.Decimal decimal)) {
      long highs = workspace.scratch(8L * count);
      Native.fill(highs, 8L * count, (byte) 0);
      return new DecimalWords(source, highs);
    }
    long lows = workspace.scratch(8L * count);
    int width = shape.width();
    long[] greatest = GREATEST[decimal.getPrecision()];
    boolean isSmall = decimal.getPrecision() <= LONG_DIGITS;
    if (isSmall && width == 16 && copyIfAllFit(source, lows, count, greatest[0])) {
      return new DecimalWords(lows, 0);
    }
    long highs = workspace.scratch(8L * count);
    for (int i = 0; i < count; i++) {
      long at = source + (long) i * width;
      long low = width > 4 ? Native.getLong(at) : Native.getInt(at);
      long high = width > 8 ? Native.getLong(at + 8) : low >> 63;
      long sign = high >> 63;
      boolean fits =
          width <= 16 || (Native.getLong(at + 16) == sign && Native.getLong(at + 24) == sign);
      if (!fits || exceeds(low, high, greatest)) {
        if (isLive.test(i)) {
          throw ArrowErrors.malformed(
              shape, "a value has more than the " + decimal.getPrecision() + " digits of its type");
        }
        low = 0;
        high = 0;
      }
      Native.putLong(lows + 8L * i, low);
      Native.putLong(highs + 8L * i, high);
    }
    return new DecimalWords(lows, isSmall ? 0 : highs);
  }

  public long low(long position) {
    return Native.getLong(low + 8 * position);
  }

  public long high(long position) {
    return high == 0 ? low(position) >> 63 : Native.getLong(high + 8 * position);
  }

  /// The usual case, with no branch for each value.
  private static boolean copyIfAllFit(long source, long lows, int count, long greatest) {
    long wide = 0;
    long outside = 0;
    for (long i = 0; i < count; i++) {
      long low = Native.getLong(source + 16 * i);
      wide |= Native.getLong(source + 16 * i + 8) ^ (low >> 63);
      outside |= (greatest - low) | (greatest + low);
      Native.putLong(lows + 8 * i, low);
    }
    return wide == 0 && outside >= 0;
  }

  private static boolean exceeds(long low, long high, long[] greatest) {
    long sign = high >> 63;
    long lowMagnitude = (low ^ sign) - sign;
    long highMagnitude = (high ^ sign) - (low == 0 ? sign : 0);
    return highMagnitude == greatest[1]
        ? Long.compareUnsigned(lowMagnitude, greatest[0]) > 0
        : Long.compareUnsigned(highMagnitude, greatest[1]) > 0;
  }
}
