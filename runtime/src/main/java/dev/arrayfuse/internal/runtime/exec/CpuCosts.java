package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.runtime.exec.CostEstimate.Amount;

/// Rough estimates of the CPU's time, good enough to size morsels and shares.
public final class CpuCosts {
  /// What one core does in a second with SIMD code on data in its cache.
  private static final double CORE_OPERATIONS_PER_SECOND = 8e9;

  private static final double CORE_BYTES_PER_SECOND = 16e9;

  /// More cores than this add no memory bandwidth.
  private static final int CORES_THAT_FILL_MEMORY = 6;

  /// The inputs and outputs of a morsel on the CPU. Fewer would stay in any core's L2 cache, but
  /// making Arrow's vectors so often costs more than that saves.
  private static final double MORSEL_BYTES = 1536 << 10;

  /// A morsel with much work on little data is cut by time, so that workers share it.
  private static final double MORSEL_SECONDS = 1e-3;

  /// Less work than this is not worth waking another thread for.
  private static final double SHARE_SECONDS = 100e-6;

  private static final int SHARES_PER_WORKER = 4;

  private CpuCosts() {}

  public static double cpuSeconds(Amount amount, int workers) {
    return amount.operations() / (CORE_OPERATIONS_PER_SECOND * workers)
        + amount.bytes() / (CORE_BYTES_PER_SECOND * Math.min(workers, CORES_THAT_FILL_MEMORY));
  }

  /// Into how many morsels a stream cuts that much work for the CPU.
  public static double cpuMorsels(Amount amount) {
    return Math.max(amount.bytes() / MORSEL_BYTES, cpuSeconds(amount, 1) / MORSEL_SECONDS);
  }

  /// Into how many shares one batch is cut, so that a worker who is early can take another.
  static double shares(Amount amount, int workers) {
    return Math.min(
        Math.floor(cpuSeconds(amount, 1) / SHARE_SECONDS), (double) workers * SHARES_PER_WORKER);
  }

  /// Whether to copy that many bytes is worth waking other threads for.
  static boolean isWorthSharing(long bytes) {
    return bytes / CORE_BYTES_PER_SECOND >= SHARE_SECONDS;
  }
}
