package dev.arrayfuse.internal.hof.backend;

import java.util.List;
import java.util.Optional;

/// Found by `ServiceLoader`, so that a jar on the class path adds the GPU.
public interface DeviceProvider {
  /// Looks for devices, once per process. A missing driver is no error.
  Discovery discover();

  /// False only where it is plain, without loading a driver, that there is no real GPU.
  default boolean mayHaveGpu() {
    return true;
  }

  /// An imagined device that lacks nothing. It gives kernel source, and cannot compile.
  default Optional<Device> model() {
    return Optional.empty();
  }

  /// What the search found.
  ///
  /// @param devices the best first
  /// @param advice why there are none, and what to install; empty if there are some
  /// @param spares the same devices through a launcher that is not preferred, the best first
  record Discovery(List<Device> devices, String advice, List<Device> spares) {
    public Discovery(List<Device> devices, String advice) {
      this(devices, advice, List.of());
    }
  }
}
