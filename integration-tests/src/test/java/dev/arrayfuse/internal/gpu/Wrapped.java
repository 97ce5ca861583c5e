package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import dev.arrayfuse.internal.gpu.launch.Kernels;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.Traits;
import java.util.function.BiFunction;

/// A real device's traits, with a test's own way to build on it.
record Wrapped(Traits traits, BiFunction<String, KernelTarget, Kernels> builder)
    implements Launcher {
  @Override
  public Kernels build(String source, KernelTarget target) {
    return builder.apply(source, target);
  }
}
