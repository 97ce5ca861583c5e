package dev.arrayfuse.internal.parity.random;

import java.util.List;
import java.util.stream.IntStream;

/// All that decides which projections are generated.
///
/// @param failing whether to seek expressions that fail on some rows, or ones that fail on none
/// @param only the number of the one projection wanted, or [#ALL]
public record Recipe(long seed, int expressions, int perProjection, boolean failing, int only) {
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
    return new Recipe(seed, expressions, perProjection, failing, number);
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
