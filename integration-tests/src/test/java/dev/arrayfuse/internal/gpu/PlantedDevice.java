package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.opencl.OpenClDrivers;
import dev.arrayfuse.internal.hof.backend.Device;
import java.util.function.UnaryOperator;

/// The best OpenCL device, with the source of every kernel changed before it is built.
public final class PlantedDevice {
  private PlantedDevice() {}

  public static Device with(UnaryOperator<String> change) {
    Launcher real = OpenClDrivers.find().launchers().getFirst();
    return new KernelDevice(
        new Wrapped(real.traits(), (source, target) -> real.build(change.apply(source), target)));
  }
}
