package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.opencl.OpenClDrivers;
import dev.arrayfuse.internal.gpu.tornado.TornadoDevices;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import dev.arrayfuse.internal.hof.backend.DeviceProvider;
import dev.arrayfuse.internal.hof.backend.DeviceProvider.Discovery;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Finds the devices: through TornadoVM if the JVM was started with it, and otherwise through
/// OpenCL.
public final class GpuProvider implements DeviceProvider {

  private static @Nullable Discovery discovery;

  @Override
  public Discovery discover() {
    return discoverOnce();
  }

  @Override
  public boolean mayHaveGpu() {
    return TornadoDevices.areOffered() || OpenClDrivers.mayHaveGpu();
  }

  @Override
  public Optional<Device> model() {
    return Optional.of(new KernelDevice(new ModelLauncher()));
  }

  private static synchronized Discovery discoverOnce() {
    if (discovery == null) {
      OpenClDrivers.Found openCl = OpenClDrivers.find();
      List<Launcher> tornado = throughTornado(openCl.launchers());
      List<Device> direct = devices(openCl.launchers());
      discovery =
          tornado.isEmpty()
              ? new Discovery(direct, direct.isEmpty() ? openCl.advice() : "", List.of())
              : new Discovery(devices(tornado), "", direct);
    }
    return discovery;
  }

  private static List<Device> devices(List<Launcher> launchers) {
    return launchers.stream().<Device>map(KernelDevice::new).toList();
  }

  private static List<Launcher> throughTornado(List<Launcher> openCl) {
    try {
      return TornadoDevices.find(openCl);
    } catch (DeviceException e) {
      return none(e.getMessage());
    }
  }

  private static List<Launcher> none(@Nullable String reason) {
    System.getLogger(GpuProvider.class.getName())
        .log(System.Logger.Level.WARNING, reason + ", so OpenCL is used directly.");
    return List.of();
  }
}
