package dev.arrayfuse.internal.gpu.launch;

import java.util.List;

/// Work for a device, which runs in order and beside that of other queues. One thread uses it at a
/// time.
///
/// A transfer may still be under way when its method returns: leave its host memory alone until
/// [#await].
public interface CommandQueue extends AutoCloseable {
  /// How many integers every kernel takes.
  int NUMBERS = 8;

  void upload(long address, DeviceBuffer buffer, long offset, long bytes);

  void download(DeviceBuffer buffer, long offset, long address, long bytes);

  /// Queues a kernel with at most [#NUMBERS] numbers. The rest are 0.
  void launch(
      Kernel kernel, int groups, int groupSize, List<DeviceBuffer> buffers, long... numbers);

  /// Waits for all that was queued.
  void await();

  /// Waits too, but raises nothing, even if the device is lost.
  @Override
  void close();
}
