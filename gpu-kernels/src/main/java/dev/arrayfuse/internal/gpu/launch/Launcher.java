package dev.arrayfuse.internal.gpu.launch;

import dev.arrayfuse.internal.columnar.memory.BlockSource;
import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import java.util.Optional;

/// One device, and a way to run kernels on it. Whatever it makes raises `DeviceException` if the
/// device fails, and `IllegalStateException` if the fault is ours, as a kernel that does not build
/// is.
public interface Launcher {
  Traits traits();

  Kernels build(String source, KernelTarget target);

  /// Host memory that downloads reach faster than any other.
  default Optional<BlockSource> pinnedMemory() {
    return Optional.empty();
  }
}
