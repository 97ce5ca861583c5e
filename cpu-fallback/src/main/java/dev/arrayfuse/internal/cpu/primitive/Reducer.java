package dev.arrayfuse.internal.cpu.primitive;

/// Combines each segment of `values` into its parent's accumulator.
public interface Reducer {
  void run(long accumulators, long values, Tile tile);
}
