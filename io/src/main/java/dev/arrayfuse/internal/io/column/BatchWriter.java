package dev.arrayfuse.internal.io.column;

import java.io.IOException;

/// Writes one file, whose stream it does not close.
public interface BatchWriter extends AutoCloseable {
  /// What an abandoned stream says at its end.
  String ABANDONED = "the program that wrote this stream failed, and rows are missing";

  void write(Batch batch) throws IOException;

  /// Whether a batch's strings may be [Dictionaries]' indexes.
  default boolean takesDictionaries() {
    return false;
  }

  /// Writes the rows that it holds back, though more may follow.
  default void releaseMemory() throws IOException {}

  /// Writes what is still held, and the end of the file.
  void finish() throws IOException;

  /// Ends a stream that will not be finished, so that no reader takes it for a whole one. A format
  /// with a footer needs nothing for that.
  default void abandon() throws IOException {}

  /// Whether more rows would change nothing.
  default boolean isFull() {
    return false;
  }

  @Override
  default void close() {}
}
