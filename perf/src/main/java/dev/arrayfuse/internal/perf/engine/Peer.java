package dev.arrayfuse.internal.perf.engine;

import java.io.IOException;
import java.util.function.Consumer;

/// The other engines that `--peers` runs.
public enum Peer {
  DUCKDB,
  SPARK;

  /// Starts the engine, and tells `progress` if it must first be fetched.
  public Contender open(int threads, Consumer<String> progress) throws IOException {
    return switch (this) {
      case DUCKDB -> DuckDb.open(progress);
      case SPARK -> new PlainSpark(threads, progress);
    };
  }
}
