package dev.arrayfuse.internal.perf.engine;

import dev.arrayfuse.internal.perf.workload.Checksum;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/// One contender, ready to run one task.
public interface TimedRun extends AutoCloseable {
  /// Computes every output of every row, drops them, and returns the milliseconds that this took.
  double run() throws IOException;

  /// One for each output, from a run that is not timed. Empty if it cannot tell.
  Optional<List<Checksum>> checksums() throws IOException;

  /// False if each run is a process of its own that reports a warm time.
  default boolean startsCold() {
    return true;
  }

  @Override
  default void close() throws IOException {}

  static double millisSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e6;
  }
}
