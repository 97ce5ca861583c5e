package dev.arrayfuse.internal.gpu.launch;

/// A kernel that is built for one device. Any number of its queues may launch it at once.
public interface Kernel extends AutoCloseable {
  /// The most work-items in one of its work-groups, which may be fewer than the device allows.
  long largestGroup();

  @Override
  void close();
}
