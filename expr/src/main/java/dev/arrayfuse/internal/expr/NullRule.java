package dev.arrayfuse.internal.expr;

/// Which arguments a call evaluates, and what a null among them does. Only an evaluated argument
/// can fail.
public enum NullRule {
  /// Left to right. The first null skips the rest and makes the result null.
  PROPAGATE,
  /// The second argument, then the first. A null divisor skips the dividend, and so does a zero
  /// outside `ANSI` mode.
  DIVISOR_FIRST,
  /// Left to right, all of them. The method sees the nulls.
  ACCEPT,
  /// The one argument, which is the result. Where anything in it fails, the result is null.
  CATCH
}
