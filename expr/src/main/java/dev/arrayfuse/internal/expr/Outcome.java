package dev.arrayfuse.internal.expr;

/// Where a scalar method reports that it has no value. What it returns after such a report is
/// ignored.
public interface Outcome {
  /// The result is null.
  void setNull();

  /// The call fails. The message is a `String.format` template, filled in only if the error is
  /// raised. A `Throwable` among the values becomes the error's cause.
  void fail(String condition, String message, Object... values);
}
