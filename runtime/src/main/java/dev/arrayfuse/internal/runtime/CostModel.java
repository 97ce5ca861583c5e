package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.runtime.Work.Amount;

/// Rough estimates of time, good enough to size morsels and to tell a clear win from a loss.
final class CostModel {
  /// What one core does in a second with SIMD code on data in its cache.
  private static final double CORE_OPERATIONS_PER_SECOND = 8e9;

  private static final double CORE_BYTES_PER_SECOND = 16e9;

  /// More cores than this add no memory bandwidth.
  private static final int CORES_THAT_FILL_MEMORY = 6;

  /// The rows that a device needs to keep its lanes busy on ordered folds.
  private static final double ROWS_THAT_FILL_A_DEVICE = 16_384;

  /// The inputs and outputs of a morsel on the CPU, which should stay in a core's L2 cache.
  private static final double MORSEL_BYTES = 768 << 10;

  /// A morsel with much work on little data is cut by time, so that workers share it.
  private static final double MORSEL_SECONDS = 1e-3;

  /// Less work than this is not worth waking another thread for.
  private static final double SHARE_SECONDS = 100e-6;

  private static final int SHARES_PER_WORKER = 4;

  /// A device's morsel should take this many times its fixed costs.
  private static final double AMORTIZATION = 20;

  private static final double SMALLEST_DEVICE_MORSEL = 4 << 20;
  private static final double LARGEST_DEVICE_MORSEL = 64 << 20;

  /// A program of this many steps takes about twice as long to build as an empty one.
  private static final double STEPS_THAT_DOUBLE_A_BUILD = 300;

  private CostModel() {}

  static double cpuSeconds(Amount amount, int workers) {
    return amount.operations() / (CORE_OPERATIONS_PER_SECOND * workers)
        + amount.bytes() / (CORE_BYTES_PER_SECOND * Math.min(workers, CORES_THAT_FILL_MEMORY));
  }

  static double deviceSeconds(Work work, Amount amount, Device.Speeds speeds) {
    double idleLanes = Math.max(0, ROWS_THAT_FILL_A_DEVICE / amount.rows() - 1);
    return work.waits() * speeds.launchSeconds()
        + (amount.bytesIn() + work.tableBytes()) / speeds.upBytesPerSecond()
        + amount.bytesOut() / speeds.downBytesPerSecond()
        + (amount.operations() + amount.ordered() * idleLanes) / speeds.operationsPerSecond();
  }

  /// It grows faster than the program, as the time of a driver's optimizer does.
  static double buildSeconds(Work work, Device.Speeds speeds) {
    return speeds.buildSeconds() * (1 + Math.pow(work.steps() / STEPS_THAT_DOUBLE_A_BUILD, 1.5));
  }

  /// Into how many morsels a stream cuts that much work for the CPU.
  static double cpuMorsels(Amount amount) {
    return Math.max(amount.bytes() / MORSEL_BYTES, cpuSeconds(amount, 1) / MORSEL_SECONDS);
  }

  /// Into how many shares one batch is cut, so that a worker who is early can take another.
  static double shares(Amount amount, int workers) {
    return Math.min(
        Math.floor(cpuSeconds(amount, 1) / SHARE_SECONDS), (double) workers * SHARES_PER_WORKER);
  }

  /// The inputs and outputs of a morsel on that device.
  static double deviceMorselBytes(Work work, Device device) {
    Device.Speeds speeds = device.speeds();
    double rate = Math.min(speeds.upBytesPerSecond(), speeds.downBytesPerSecond());
    double bytes = AMORTIZATION * work.waits() * speeds.launchSeconds() * rate;
    return Math.min(
        Math.clamp(bytes, SMALLEST_DEVICE_MORSEL, LARGEST_DEVICE_MORSEL),
        device.memoryBytes() / 4.0);
  }

  /// Whether to copy that many bytes is worth waking other threads for.
  static boolean isWorthSharing(long bytes) {
    return bytes / CORE_BYTES_PER_SECOND >= SHARE_SECONDS;
  }
}
