package dev.arrayfuse.internal.runtime.place;

import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.runtime.exec.CostEstimate;
import dev.arrayfuse.internal.runtime.exec.CostEstimate.Amount;

/// Rough estimates of a device's time, good enough to tell a clear win from a loss.
final class DeviceCosts {
  /// The rows that a device needs to keep its lanes busy on ordered folds.
  private static final double ROWS_THAT_FILL_A_DEVICE = 16_384;

  /// A device's morsel should take this many times its fixed costs.
  private static final double AMORTIZATION = 20;

  private static final double SMALLEST_DEVICE_MORSEL = 4 << 20;

  private static final double LARGEST_DEVICE_MORSEL = 64 << 20;

  /// A program of this many steps takes about twice as long to build as an empty one.
  private static final double STEPS_THAT_DOUBLE_A_BUILD = 300;

  /// What one core copies into pinned memory.
  private static final double STAGED_BYTES_PER_SECOND = 10e9;

  private DeviceCosts() {}

  /// The steps of a large batch overlap, given the workers, so the slowest sets the pace. Rows that
  /// are not pinned are first copied by the workers that feed the device.
  static double deviceSeconds(CostEstimate cost, Amount amount, Device.Speeds speeds, int workers) {
    double idleLanes = Math.max(0, ROWS_THAT_FILL_A_DEVICE / amount.rows() - 1);
    double up =
        amount.bytesIn()
            / Math.min(
                speeds.upBytesPerSecond(), STAGED_BYTES_PER_SECOND * Math.ceilDiv(workers, 4));
    double kernels =
        (amount.operations() + amount.ordered() * idleLanes) / speeds.operationsPerSecond();
    double down = amount.bytesOut() / speeds.downBytesPerSecond();
    double slowest = Math.max(up, Math.max(kernels, down));
    double shares = workers == 1 ? 1 : Math.max(1, amount.bytes() / LARGEST_DEVICE_MORSEL);
    return cost.waits() * speeds.launchSeconds()
        + slowest
        + (up + kernels + down - slowest) / shares;
  }

  /// It grows faster than the program, as the time of a driver's optimizer does.
  static double buildSeconds(CostEstimate cost, Device.Speeds speeds) {
    return speeds.buildSeconds() * (1 + Math.pow(cost.steps() / STEPS_THAT_DOUBLE_A_BUILD, 1.5));
  }

  /// The inputs and outputs of a morsel on that device.
  static double deviceMorselBytes(CostEstimate cost, Device device) {
    Device.Speeds speeds = device.speeds();
    double rate = Math.min(speeds.upBytesPerSecond(), speeds.downBytesPerSecond());
    double bytes = AMORTIZATION * cost.waits() * speeds.launchSeconds() * rate;
    return Math.min(
        Math.clamp(bytes, SMALLEST_DEVICE_MORSEL, LARGEST_DEVICE_MORSEL),
        device.memoryBytes() / 4.0);
  }
}
