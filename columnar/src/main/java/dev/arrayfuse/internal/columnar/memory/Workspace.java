package dev.arrayfuse.internal.columnar.memory;

import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/// Pooled buffers with one lifetime, charged to one allocator. Closing it releases them all, so a
/// buffer outlives it only in a vector that has retained it. Many threads may use it at once.
///
/// Small buffers are cut from shared slabs, because Arrow's accounting for each allocation would
/// cost more than a small batch's work.
public final class Workspace implements AutoCloseable {
  private static final long FIRST_SLAB = 4 << 10;
  private static final long LARGEST_SLAB = 64 << 10;
  private static final long LARGEST_IN_SLAB = LARGEST_SLAB / 4;

  private final BufferAllocator allocator;
  private final List<ArrowBuf> held = new ArrayList<>();
  private ArrowBuf slab;
  private long slabUsed;

  public Workspace(BufferAllocator allocator) {
    this.allocator = allocator;
    this.slab = allocator.getEmpty();
  }

  /// For code whose caller gives no allocator.
  public static Workspace uncharged() {
    final class Own {
      static final BufferAllocator ALLOCATOR = new RootAllocator();
    }
    return new Workspace(Own.ALLOCATOR);
  }

  public BufferAllocator allocator() {
    return allocator;
  }

  /// A buffer of garbage, aligned to 64 bytes. It may be written up to the next multiple of 64.
  public ArrowBuf allocate(long bytes) {
    return allocate(
        bytes,
        allocator.getRoot() instanceof PooledAllocator pooled ? pooled.pool() : BlockPool.SHARED);
  }

  /// As [#allocate(long)], but a large buffer comes from `preferred` while that has room.
  public synchronized ArrowBuf allocate(long bytes, BlockPool preferred) {
    long padded = BlockPool.align(Math.max(bytes, 1));
    if (padded > LARGEST_IN_SLAB) {
      ArrowBuf block = preferred.tryTake(padded, allocator);
      return (block != null ? hold(block) : take(padded)).slice(0, bytes);
    }
    if (slabUsed + padded > slab.capacity()) {
      slab = take(Math.clamp(4 * Math.max(slab.capacity(), padded), FIRST_SLAB, LARGEST_SLAB));
      slabUsed = 0;
    }
    ArrowBuf buffer = slab.slice(slabUsed, bytes);
    slabUsed += padded;
    return buffer;
  }

  /// The address of a new buffer that no vector will hold.
  public long scratch(long bytes) {
    return allocate(bytes).memoryAddress();
  }

  /// Gives back early what [#allocate] returned, if it is large enough to matter.
  public synchronized void release(ArrowBuf buffer) {
    if (buffer.capacity() <= LARGEST_IN_SLAB) {
      return;
    }
    for (int i = held.size() - 1; i >= 0; i--) {
      ArrowBuf block = held.get(i);
      if (block.memoryAddress() == buffer.memoryAddress()
          && block.capacity() == BlockPool.align(buffer.capacity())) {
        held.remove(i).close();
        return;
      }
    }
  }

  /// Keeps another's buffer alive until this is closed.
  public synchronized void retain(ArrowBuf buffer) {
    buffer.getReferenceManager().retain();
    held.add(buffer);
  }

  /// The same for all that another workspace holds, which no thread is changing.
  public void retainAll(Workspace other) {
    other.held.forEach(this::retain);
  }

  private ArrowBuf take(long bytes) {
    return hold(BlockPool.SHARED.take(bytes, allocator));
  }

  private ArrowBuf hold(ArrowBuf block) {
    held.add(block);
    return block;
  }

  @Override
  public synchronized void close() {
    while (!held.isEmpty()) {
      held.removeLast().close();
    }
    slab = allocator.getEmpty();
    slabUsed = 0;
  }

  /// How much it keeps alive.
  public synchronized long bytes() {
    return held.stream().mapToLong(ArrowBuf::capacity).sum();
  }
}
