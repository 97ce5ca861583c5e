package dev.arrayfuse.internal.runtime.place;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.DeviceProvider;
import dev.arrayfuse.internal.hof.backend.DeviceProvider.Discovery;
import dev.arrayfuse.internal.hof.backend.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The devices that the providers on the class path find.
public final class Devices {
  /// To load a driver and measure a device takes about half a second, and may gain nothing.
  private static final double START_SECONDS = 2;

  private static final DoubleAdder WORK_SECONDS = new DoubleAdder();
  private static volatile @Nullable Discovery found;

  private static volatile BlockPool readersPool = BlockPool.SHARED;

  private Devices() {}

  /// Asked at its first use.
  private static final class Drivers {
    static final boolean MAY_HAVE_GPU = providers().anyMatch(DeviceProvider::mayHaveGpu);
  }

  private static Stream<DeviceProvider> providers() {
    return ServiceLoader.load(DeviceProvider.class, Devices.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get);
  }

  /// The pinned memory of a GPU once one is at work, and ordinary memory until then.
  public static BlockPool readersPool() {
    return readersPool;
  }

  static void noteWork(Engine engine) {
    if (engine instanceof Device device && device.isGpu()) {
      readersPool = device.resultPool();
    }
  }

  /// The best first. Drivers are loaded by the first call.
  public static synchronized Discovery discover() {
    if (found == null) {
      List<Device> devices = new ArrayList<>();
      List<Device> spares = new ArrayList<>();
      String advice = "Add dev.arrayfuse:arrayfuse-gpu-kernels to the class path.";
      for (DeviceProvider provider : providers().toList()) {
        Discovery discovery = provider.discover();
        devices.addAll(discovery.devices());
        spares.addAll(discovery.spares());
        advice = discovery.advice();
      }
      found =
          new Discovery(List.copyOf(devices), devices.isEmpty() ? advice : "", List.copyOf(spares));
    }
    return found;
  }

  /// Counts that much more work for the CPU, and tells whether the process has now had enough to
  /// make looking for a device a small loss if there is nothing to gain.
  static boolean areWorthLoading(double cpuSeconds) {
    if (found != null) {
      return true;
    }
    WORK_SECONDS.add(cpuSeconds);
    return WORK_SECONDS.sum() >= START_SECONDS && Drivers.MAY_HAVE_GPU;
  }

  /// The best device, once for each launcher that reaches it.
  public static List<Device> bestByLauncher() {
    return Stream.concat(Stream.of(best()), discover().spares().stream().limit(1)).toList();
  }

  /// The best device or, where there is none, a model that can only give kernel source.
  static Device bestOrModel() {
    return discover().devices().isEmpty() ? model() : best();
  }

  /// An imagined device that lacks nothing. No driver is loaded for it.
  public static Device model() {
    return providers()
        .flatMap(provider -> provider.model().stream())
        .findFirst()
        .orElseGet(Devices::best);
  }

  static Device best() {
    Discovery discovery = discover();
    if (discovery.devices().isEmpty()) {
      throw new ArrayFuseException(
          "NO_DEVICE", "The GPU back end found no device. " + discovery.advice(), null);
    }
    return discovery.devices().getFirst();
  }
}
