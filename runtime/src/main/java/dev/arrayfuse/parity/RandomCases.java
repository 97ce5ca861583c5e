package dev.arrayfuse.parity;

import dev.arrayfuse.internal.parity.random.Recipe;

/// Which random expressions to check. It is immutable, and within one release of ArrayFuse equal
/// settings give the same expressions and data on every machine.
public final class RandomCases {
  private final Recipe recipe;

  private RandomCases(Recipe recipe) {
    this.recipe = recipe;
  }

  /// That many expressions that no row fails, 20 to a projection.
  public static RandomCases of(long seed, int expressions) {
    return new RandomCases(new Recipe(seed, expressions, 20, false, Recipe.ALL, false));
  }

  /// That many expressions that can fail, one to a projection.
  public static RandomCases failing(long seed, int expressions) {
    return new RandomCases(new Recipe(seed, expressions, 1, true, Recipe.ALL, false));
  }

  public RandomCases withPerProjection(int expressions) {
    return new RandomCases(
        new Recipe(
            recipe.seed(),
            recipe.expressions(),
            expressions,
            recipe.failing(),
            recipe.only(),
            recipe.numbersOnly()));
  }

  /// Whether to keep to what a device runs itself: booleans, numbers, arrays of them, and their
  /// functions. By default two projections in three have every type and function.
  public RandomCases withNumbersOnly(boolean numbersOnly) {
    return new RandomCases(
        new Recipe(
            recipe.seed(),
            recipe.expressions(),
            recipe.perProjection(),
            recipe.failing(),
            recipe.only(),
            numbersOnly));
  }

  /// Only the projection of that number, from 0. Set the other numbers first.
  public RandomCases withProjection(int number) {
    if (number < 0) {
      throw new IllegalArgumentException("a projection's number is at least 0, not " + number);
    }
    return new RandomCases(recipe.withOnly(number));
  }

  Recipe recipe() {
    return recipe;
  }
}
