package dev.arrayfuse.internal.columnar;

/// A value that its column's type cannot hold exactly. Whoever catches it says where it was.
public final class MisfitException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public MisfitException(String reason) {
    super(reason, null, false, false);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
