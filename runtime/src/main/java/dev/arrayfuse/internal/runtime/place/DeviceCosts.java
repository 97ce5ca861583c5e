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

  private DeviceCosts() {}

  static double deviceSeconds(CostEstimate cost, Amount amount, Device.Speeds speeds) {
    double idleLanes = Math.max(0, ROWS_THAT_FILL_A_DEVICE / amount.rows() - 1);
    return cost.waits() * speeds.launchSeconds()
        + (amount.bytesIn() + cost.tableBytes()) / speeds.upBytesPerSecond()
        + amount.bytesOut() / speeds.downBytesPerSecond()
        + (amount.operations() + amount.ordered() * idleLanes) / speeds.operationsPerSecond();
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
