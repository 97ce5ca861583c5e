package dev.arrayfuse.internal.gpu;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.DeviceProvider;
import java.util.function.Supplier;

final class Devices {
  private Devices() {}

  /// The best device. Without one the test is skipped, or fails if one is required.
  static Device best() {
    DeviceProvider.Discovery found = new GpuProvider().discover();
    if (Boolean.getBoolean("arrayfuse.requireDevice")) {
      assertFalse(found.devices().isEmpty(), found.advice());
    }
    if (found.devices().isEmpty()) {
      System.out.println("SKIPPING a test that needs an OpenCL device.");
    }
    assumeFalse(found.devices().isEmpty(), found.advice());
    return found.devices().getFirst();
  }

  static <T> T with(String property, long value, Supplier<T> work) {
    System.setProperty(property, Long.toString(value));
    try {
      return work.get();
    } finally {
      System.clearProperty(property);
    }
  }
}
