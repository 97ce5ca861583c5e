package dev.arrayfuse.internal.gpu.launch;

/// A heap on the device, and a queue of work on it that runs in order. One thread uses it at a
/// time.
///
/// A transfer may still be under way when its method returns: leave its host memory alone until
/// [#await].
public interface Session extends AutoCloseable {
  /// Regions of the heap start at multiples of this. What lies between them is padding.
  int ALIGNMENT = 256;

  int ARGUMENTS = 6;

  enum Kernel {
    STAGE,
    SUPPORT
  }

  static long align(long bytes) {
    return (bytes + ALIGNMENT - 1) & -ALIGNMENT;
  }

  /// The size of the heap, which is 0 at first.
  long capacity();

  /// The size that the heap had best grow to, if it must hold that much.
  long roomFor(long bytes);

  /// Whether it should be closed after this batch, and not used for another.
  default boolean isWorn() {
    return false;
  }

  /// Enlarges the heap, and keeps its first `kept` bytes.
  void grow(long capacity, long kept);

  /// Fills a region, from its start.
  void upload(long address, long offset, long bytes);

  void download(long offset, long address, long bytes);

  /// Queues a kernel, with at most [#ARGUMENTS] arguments.
  void launch(Kernel kernel, int groups, int... arguments);

  /// Waits for all that was queued.
  void await();

  /// Waits, and frees the heap. It raises nothing, even if the device is lost.
  @Override
  void close();
}
