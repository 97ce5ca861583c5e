package dev.arrayfuse.internal.parity.trial;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.DeviceProvider.Discovery;
import dev.arrayfuse.internal.runtime.place.Devices;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The back ends that a check compares with the reference.
///
/// @param device the one that `GPU` runs on; null if `GPU` is not among the back ends
/// @param whyNoDevice empty if there is one
/// @param needsDevice whether `GPU` was asked for by name
public record Setup(
    List<Backend> backends,
    @Nullable Device device,
    String whyNoDevice,
    boolean needsDevice,
    boolean needsGpu) {

  /// Looks for a device only if it is wanted.
  ///
  /// @param wanted empty for all that this machine has
  public static Setup discover(List<Backend> wanted, boolean needsGpu) {
    return wanted.isEmpty() || wanted.contains(Backend.GPU)
        ? of(wanted, needsGpu, Devices.discover())
        : new Setup(wanted, null, "it was not among the back ends asked for.", false, needsGpu);
  }

  public static Setup of(List<Backend> wanted, boolean needsGpu, Discovery discovery) {
    List<Backend> all = wanted.isEmpty() ? List.of(Backend.CPU, Backend.GPU) : wanted;
    boolean needsDevice = wanted.contains(Backend.GPU);
    if (discovery.devices().isEmpty()) {
      List<Backend> others = all.stream().filter(backend -> backend != Backend.GPU).toList();
      return new Setup(
          others, null, "there is no device. " + discovery.advice(), needsDevice, needsGpu);
    }
    return new Setup(all, discovery.devices().getFirst(), "", needsDevice, needsGpu);
  }
}
