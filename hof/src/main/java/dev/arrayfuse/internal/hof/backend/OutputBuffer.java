package dev.arrayfuse.internal.hof.backend;

/// Native memory that grows on demand. New memory holds garbage.
public interface OutputBuffer {
  /// How many values SIMD code may read or write past the last one that it is given. It writes in
  /// place only where a buffer has that much room to spare.
  int SLACK = 64;

  /// Makes room for at least `count` values and keeps the contents. Bits come in whole 64-bit
  /// words.
  ///
  /// @return the address, which may have moved
  /// @throws dev.arrayfuse.internal.expr.SqlException if Arrow's offsets cannot count that many
  long reserve(long count);

  /// How many values there is room for. Nothing beyond them may be written.
  long capacity();

  /// Says that the first `count` values are the contents.
  void finish(long count);
}
