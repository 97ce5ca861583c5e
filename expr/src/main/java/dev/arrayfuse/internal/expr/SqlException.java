package dev.arrayfuse.internal.expr;

import org.jspecify.annotations.Nullable;

/// A bad expression or bad data, under Spark's name for the error, or one of our own where Spark
/// has none.
public final class SqlException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String condition;

  /// @param message the cause, without the condition. It is made one line, of a bounded length.
  public SqlException(String condition, String message) {
    this(condition, message, "", null);
  }

  /// @param details further lines, which are safe to show as they are
  SqlException(String condition, String message, String details, @Nullable Throwable cause) {
    super(Escapes.line(Diagnostics.head(message, Diagnostics.LONGEST_SENTENCE)) + details, cause);
    this.condition = condition;
  }

  public String condition() {
    return condition;
  }
}
