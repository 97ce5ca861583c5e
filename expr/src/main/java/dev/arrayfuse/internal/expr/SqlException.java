package dev.arrayfuse.internal.expr;

import org.jspecify.annotations.Nullable;

/// A bad expression or bad data, under Spark's name for the error, or one of our own where Spark
/// has none.
public final class SqlException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String condition;

  /// @param message the cause, without the condition
  public SqlException(String condition, String message) {
    this(condition, message, null);
  }

  public SqlException(String condition, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.condition = condition;
  }

  public String condition() {
    return condition;
  }
}
