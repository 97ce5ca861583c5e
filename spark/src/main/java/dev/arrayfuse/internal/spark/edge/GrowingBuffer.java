package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.columnar.memory.Native;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;

/// Pooled native memory that is filled again for each batch, and only ever grows.
final class GrowingBuffer implements AutoCloseable {
  private static final long SMALLEST = 4096;

  private final BufferAllocator allocator;
  private ArrowBuf block;
  private long address;
  private long capacity;

  GrowingBuffer(BufferAllocator allocator) {
    this.allocator = allocator;
    this.block = allocator.getEmpty();
  }

  /// Makes room for that many bytes in all, and keeps the contents.
  ///
  /// @return the new [#address]
  long reserve(long bytes) {
    if (bytes > capacity) {
      grow(bytes);
    }
    return address;
  }

  private void grow(long bytes) {
    // Vector loads may read up to the next boundary.
    long size =
        (Math.max(SMALLEST, bytes + bytes / 2) + BlockPool.ALIGNMENT) & -BlockPool.ALIGNMENT;
    ArrowBuf larger = BlockPool.SHARED.take(size, allocator);
    Native.copy(address, larger.memoryAddress(), capacity);
    block.close();
    block = larger;
    address = larger.memoryAddress();
    capacity = size;
  }

  long address() {
    return address;
  }

  long capacity() {
    return capacity;
  }

  ArrowBuf block() {
    return block;
  }

  @Override
  public void close() {
    block.close();
    block = allocator.getEmpty();
    address = 0;
    capacity = 0;
  }
}
