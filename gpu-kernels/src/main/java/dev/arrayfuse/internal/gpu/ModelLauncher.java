package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import dev.arrayfuse.internal.gpu.launch.Kernels;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.Traits;

/// Describes a GPU that lacks nothing, so that kernels can be shown on a machine with no device.
final class ModelLauncher implements Launcher {
  @Override
  public Traits traits() {
    return new Traits("a model GPU", "none", true, true, true, true, 1024, 1L << 33, 1L << 31, 1);
  }

  @Override
  public Kernels build(String source, KernelTarget target) {
    throw new IllegalStateException("a model of a device runs nothing");
  }
}
