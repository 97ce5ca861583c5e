package dev.arrayfuse.internal.io;

import java.io.IOException;

/// Bytes that break their format's rules. The file's name is added further up.
public final class CorruptException extends IOException {
  private static final long serialVersionUID = 1;

  public CorruptException(String detail) {
    super("it is corrupt (" + detail + ")");
  }

  public CorruptException(String detail, Exception cause) {
    this(detail);
    initCause(cause);
  }

  public static void require(boolean holds, String otherwise) throws CorruptException {
    if (!holds) {
      throw new CorruptException(otherwise);
    }
  }
}
