package dev.arrayfuse.internal.expr;

/// How deeply expressions and types may nest. Within these, no recursion overflows a [Stacks]
/// thread.
public final class Limits {
  /// A chain such as `a + b + c` nests once for each operator.
  public static final int EXPRESSION_DEPTH = 60_000;

  public static final int TYPE_DEPTH = 128;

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
}
