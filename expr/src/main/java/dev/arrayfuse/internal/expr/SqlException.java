package dev.arrayfuse.internal.expr;

import org.jspecify.annotations.Nullable;

/// A bad expression or bad data, under Spark's name for the error, or one of our own where Spark
/// has none.
public final class SqlException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String condition;
  private final transient @Nullable Span span;
  private final String advice;

  /// @param message the cause, without the condition. It is made one line, of a bounded length.
  public SqlException(String condition, String message) {
    this(condition, message, null, "", null);
  }

  /// @param advice further lines, which are safe to show as they are
  SqlException(
      String condition,
      String message,
      @Nullable Span span,
      String advice,
      @Nullable Throwable cause) {
    super(Diagnostics.sentence(message), cause);
    this.condition = condition;
    this.span = span;
    this.advice = advice;
  }

  public String condition() {
    return condition;
  }

  /// The first line of the message.
  public String summary() {
    return String.valueOf(super.getMessage());
  }

  /// Where in its text the error is, or -1.
  public int offset() {
    return span == null ? -1 : span.start();
  }

  /// The excerpt costs a pass over the text, which an error that is caught is spared.
  @Override
  public String getMessage() {
    return summary() + (span == null ? "" : "\n" + Diagnostics.excerpt(span)) + advice;
  }
}
