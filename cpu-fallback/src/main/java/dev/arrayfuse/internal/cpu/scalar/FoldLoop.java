package dev.arrayfuse.internal.cpu.scalar;

/// Advances the accumulators of some parents: side by side, over `count` elements each, or else
/// `count` of them in turn, each up to the position of the next.
public interface FoldLoop {
  /// Runs the steps.
  ///
  /// @param states the address of each slot's accumulators
  /// @param inputs the address of each input that is not uniform
  /// @param parents for each parent, where its accumulators are
  /// @param positions for each parent, where its next element is
  void run(long[] states, long[] inputs, int[] parents, int[] positions, int count);
}
