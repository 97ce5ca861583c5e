package dev.arrayfuse.internal.columnar.memory;

import java.util.function.Supplier;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferManager;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;

/// An allocator whose large buffers come from some pool while that has room. A [Workspace] takes
/// from the same pool for its children too.
public final class PooledAllocator extends RootAllocator {
  private static final long SMALLEST_POOLED = 64 << 10;

  private final Supplier<BlockPool> pool;

  public PooledAllocator(long limit, Supplier<BlockPool> pool) {
    super(limit);
    this.pool = pool;
  }

  BlockPool pool() {
    return pool.get();
  }

  @Override
  public ArrowBuf buffer(long bytes, @Nullable BufferManager manager) {
    BlockPool chosen = pool();
    ArrowBuf block =
        bytes < SMALLEST_POOLED || manager != null || chosen.equals(BlockPool.SHARED)
            ? null
            : chosen.tryTake(getRoundingPolicy().getRoundedSize(bytes), this);
    return block != null ? block : super.buffer(bytes, manager);
  }
}
