package dev.arrayfuse.internal.io.column;

import java.io.IOException;

/// Writes one file, whose stream it does not close.
public interface BatchWriter extends AutoCloseable {
  void write(Batch batch) throws IOException;

  /// Writes what is still held, and the end of the file.
  void finish() throws IOException;

  /// Whether more rows would change nothing.
  default boolean isFull() {
    return false;
  }

  @Override
  default void close() {}
}
