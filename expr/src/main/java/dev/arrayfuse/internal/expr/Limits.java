package dev.arrayfuse.internal.expr;

/// How large expressions, types and values may be. Within these, no recursion overflows a [Stacks]
/// thread.
public final class Limits {
  /// The characters of a select list, a filter or a schema.
  public static final int EXPRESSION_CHARACTERS = 20_000_000;

  /// Its names, literals and symbols. An `IN` has two for each value.
  public static final int EXPRESSION_TOKENS = 2_500_000;

  public static final int OUTPUTS = 100_000;

  public static final int LAMBDA_DEPTH = 200;

  /// A chain such as `a + b + c` nests once for each operator.
  public static final int EXPRESSION_DEPTH = 60_000;

  public static final int TYPE_DEPTH = 128;

  /// The types within one type, at every level.
  private static final int TYPE_PARTS = 100_000;

  /// The optional sections of a date pattern, on which `java.time` recurses.
  public static final int PATTERN_DEPTH = 128;

  /// The elements of an array that a function such as `sequence` or `flatten` makes.
  public static final int ARRAY_LENGTH = 100_000_000;

  /// The bytes of a string that a function joins.
  public static final int TEXT_BYTES = 1 << 30;

  private Limits() {}

  public static void checkCharacters(long characters) {
    if (characters > EXPRESSION_CHARACTERS) {
      throw tooLong(EXPRESSION_CHARACTERS, "characters");
    }
  }

  public static void checkTokens(int tokens) {
    if (tokens > EXPRESSION_TOKENS) {
      throw tooLong(EXPRESSION_TOKENS, "names, literals and symbols");
    }
  }

  private static SqlException tooLong(int limit, String what) {
    return new SqlException(
        "EXPRESSION_TOO_LONG",
        "The text has more than "
            + limit
            + " "
            + what
            + ". Pass long lists and strings as parameters.");
  }

  public static void checkOutputs(int outputs) {
    if (outputs > OUTPUTS) {
      throw new SqlException(
          "TOO_MANY_OUTPUTS",
          "The select list has more than "
              + OUTPUTS
              + " outputs. Split it among several projectors.");
    }
  }

  public static void checkLambdaDepth(int depth, Span span) {
    if (depth > LAMBDA_DEPTH) {
      throw Diagnostics.error(
          "EXPRESSION_TOO_DEEP", span, "Lambdas nest more than " + LAMBDA_DEPTH + " levels deep.");
    }
  }

  public static void checkExpressionDepth(int depth, Span span) {
    if (depth > EXPRESSION_DEPTH) {
      throw Diagnostics.error(
          "EXPRESSION_TOO_DEEP",
          span,
          "The expression nests more than " + EXPRESSION_DEPTH + " levels deep.",
          "group a long chain of operators with parentheses, as in (a + b) + (c + d).");
    }
  }

  public static void checkTypeDepth(int depth, Span span) {
    if (depth > TYPE_DEPTH) {
      throw Diagnostics.error(
          "TYPE_TOO_DEEP", span, "The type nests more than " + TYPE_DEPTH + " levels deep.");
    }
  }

  public static void checkTypeParts(long parts, Span span) {
    if (parts > TYPE_PARTS) {
      throw Diagnostics.error(
          "TYPE_TOO_LARGE", span, "The type has more than " + TYPE_PARTS + " parts.");
    }
  }
}
