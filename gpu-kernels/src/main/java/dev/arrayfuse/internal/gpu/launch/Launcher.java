package dev.arrayfuse.internal.gpu.launch;

import dev.arrayfuse.internal.columnar.memory.BlockSource;

/// One device, and a way to run kernels on it. Any thread may call it. It and whatever it makes
/// raise `DeviceException` if the device fails, or its driver rejects a call.
public interface Launcher {
  Traits traits();

  /// Builds a kernel that takes buffers, and then [CommandQueue#NUMBERS] 64-bit integers
  Kernel build(String source, String entryPoint);

  DeviceBuffer newBuffer(long bytes);

  /// No queue may have work on the buffer. It raises nothing, even if the device is lost.
  void free(DeviceBuffer buffer);

  CommandQueue openQueue();

  /// Host memory that the device reads and writes directly. Any other goes through a buffer of the
  /// driver's, at a fraction of the speed of the bus.
  BlockSource pinnedMemory();
}
