package dev.arrayfuse.internal.columnar;

/// Arrow data that is malformed, too large, or not what its schema says.
public final class ColumnException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String condition;

  /// @param message the cause, which may quote a name with any character
  ColumnException(String condition, String message) {
    super(message);
    this.condition = condition;
  }

  public String condition() {
    return condition;
  }

  /// Whether fewer rows at a time might do.
  public boolean isTooLarge() {
    return condition.equals(ArrowErrors.TOO_LARGE);
  }
}
