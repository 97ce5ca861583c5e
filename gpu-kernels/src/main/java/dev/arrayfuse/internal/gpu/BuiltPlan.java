package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.gpu.kernel.KernelPlan;
import dev.arrayfuse.internal.gpu.launch.Kernel;

/// A plan with its kernels, for a size of work-group that they all allow.
record BuiltPlan(
    KernelPlan plan, Kernel kernel, SupportKernels support, KnownBits knownBits, InputSupply inputs)
    implements AutoCloseable {
  @Override
  public void close() {
    inputs.close();
    kernel.close();
  }
}
