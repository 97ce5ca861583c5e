package dev.arrayfuse.internal.parity.random;

import java.util.List;
import java.util.stream.IntStream;

/// All that decides which projections are generated.
///
/// @param failing whether to seek expressions that fail on some rows, or ones that fail on none
/// @param only the number of the one projection wanted, or [#ALL]
/// @param numbersOnly whether every projection keeps to booleans, numbers and arrays, and to the
///   functions that a device has
public record Recipe(
    long seed, int expressions, int perProjection, boolean failing, int only, boolean numbersOnly) {
  public static final int ALL = -1;

  public Recipe {
    if (expressions < 1 || perProjection < 1) {
      throw new IllegalArgumentException(
          "the numbers of expressions, in all and to a projection, must be at least 1, not %s and %s"
              .formatted(expressions, perProjection));
    }
    int projections = Math.ceilDiv(expressions, perProjection);
    if (only >= projections) {
      throw new IllegalArgumentException(
          "there is no projection %s: the last is %s".formatted(only, projections - 1));
    }
  }

  public Recipe withOnly(int number) {
    return new Recipe(seed, expressions, perProjection, failing, number, numbersOnly);
  }

  /// Whether that projection has every type and function. Every third has not, so that a device is
  /// still checked with no fallback.
  public boolean isWide(int number) {
    return !numbersOnly && number % 3 != 0;
  }

  /// Whether that projection's last outputs are generators.
  public static boolean hasGenerators(int number) {
    return number % 5 == 4;
  }

  /// Whether that projection keeps only its best rows.
  static boolean hasTop(int number) {
    return number % 4 == 3;
  }

  public List<Integer> numbers() {
    return only == ALL
        ? IntStream.range(0, Math.ceilDiv(expressions, perProjection)).boxed().toList()
        : List.of(only);
  }

  int sizeOf(int number) {
    return Math.min(perProjection, expressions - number * perProjection);
  }
}
