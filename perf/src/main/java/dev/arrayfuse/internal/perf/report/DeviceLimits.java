package dev.arrayfuse.internal.perf.report;

import dev.arrayfuse.internal.hof.backend.Device;

/// What a device's bus and memory can do, through one launcher.
public record DeviceLimits(
    String launcher,
    double upBytesPerSecond,
    double downBytesPerSecond,
    double memoryBytesPerSecond) {
  public static DeviceLimits of(Device device) {
    return new DeviceLimits(
        device.launcher(),
        device.speeds().upBytesPerSecond(),
        device.speeds().downBytesPerSecond(),
        device.memoryBytesPerSecond().orElse(0));
  }
}
