package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.gpu.kernel.Chore;
import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import dev.arrayfuse.internal.gpu.kernel.ScanStep;
import dev.arrayfuse.internal.gpu.launch.Kernel;
import dev.arrayfuse.internal.gpu.launch.Launcher;

/// The kernels that are the same for every plan. They live as long as the process.
record SupportKernels(KernelTarget target, Kernel scans, Kernel chores) {
  static SupportKernels build(Launcher launcher, KernelTarget target) {
    Kernel scans = launcher.build(ScanStep.source(target), ScanStep.ENTRY_POINT);
    try {
      return new SupportKernels(
          target, scans, launcher.build(Chore.source(target), Chore.ENTRY_POINT));
    } catch (RuntimeException | Error e) {
      scans.close();
      throw e;
    }
  }

  long largestGroup() {
    return Math.min(scans.largestGroup(), chores.largestGroup());
  }
}
