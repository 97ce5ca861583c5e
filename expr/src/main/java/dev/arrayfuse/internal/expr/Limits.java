package dev.arrayfuse.internal.expr;

/// How large expressions, types and values may be. Within these, no recursion overflows a [Stacks]
/// thread.
public final class Limits {
  /// A chain such as `a + b + c` nests once for each operator.
  public static final int EXPRESSION_DEPTH = 60_000;

  public static final int TYPE_DEPTH = 128;

  /// The types within one type, at every level.
  public static final int TYPE_PARTS = 100_000;

  /// The elements of an array that a function such as `sequence` or `flatten` makes.
  public static final int ARRAY_LENGTH = 100_000_000;

  /// The bytes of a string that a function joins.
  public static final int TEXT_BYTES = 1 << 30;

  private Limits() {}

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
