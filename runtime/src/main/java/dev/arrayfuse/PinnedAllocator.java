package dev.arrayfuse;

import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.columnar.memory.PooledAllocator;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.runtime.place.Devices;
import org.apache.arrow.memory.BufferAllocator;

/// Makes allocators whose memory a GPU reads directly, so that a batch in it goes up with no copy
/// on the host.
public final class PinnedAllocator {
  private PinnedAllocator() {}

  /// A root allocator with that limit in bytes. It loads the drivers. Its large buffers are pinned
  /// for the best GPU while that has pinned memory left; all others are ordinary memory.
  public static BufferAllocator create(long limit) {
    BlockPool pool =
        Devices.discover().devices().stream()
            .filter(Device::isGpu)
            .findFirst()
            .map(Device::resultPool)
            .orElse(BlockPool.SHARED);
    return new PooledAllocator(limit, () -> pool);
  }
}
