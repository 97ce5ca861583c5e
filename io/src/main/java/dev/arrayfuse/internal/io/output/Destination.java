package dev.arrayfuse.internal.io.output;

import java.io.IOException;

/// Where an output goes. Closing it discards what was not committed, as far as that can be.
public interface Destination extends AutoCloseable {
  String name();

  /// Whether what is written is seen at once, and cannot be taken back.
  boolean isDirect();

  /// Does all of a commit that a full disk can fail.
  void finish() throws IOException;

  /// Follows [#finish].
  void commit() throws IOException;

  @Override
  void close();
}
