package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.columnar.memory.BlockSource;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/// One bounded pool of a device's pinned host memory, for both directions.
final class PinnedMemory implements BlockSource {
  private static final String LIMIT_PROPERTY = "arrayfuse.gpu.pinnedBytes";

  private final BlockSource driver;
  private final NavigableMap<Long, Long> sizesByAddress = new ConcurrentSkipListMap<>();
  private final BlockPool pool =
      BlockPool.bounded(this, Long.getLong(LIMIT_PROPERTY, BlockPool.DEFAULT_LIMIT));

  PinnedMemory(BlockSource driver) {
    this.driver = driver;
  }

  BlockPool pool() {
    return pool;
  }

  boolean holds(long address) {
    Map.Entry<Long, Long> block = sizesByAddress.floorEntry(address);
    return block != null && address - block.getKey() < block.getValue();
  }

  @Override
  public long allocate(long bytes) {
    long address = driver.allocate(bytes);
    if (address != 0) {
      sizesByAddress.put(address, bytes);
    }
    return address;
  }

  @Override
  public void free(long address) {
    sizesByAddress.remove(address);
    driver.free(address);
  }
}
