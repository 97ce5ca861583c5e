package dev.arrayfuse.internal.columnar.memory;

import java.lang.foreign.MemorySegment;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.OutOfMemoryException;

/// Bytes in a workspace, for a buffer whose size is known only when it is full.
public final class GrowingBuffer {
  private static final long LARGEST = Integer.MAX_VALUE - BlockPool.ALIGNMENT;

  private Workspace workspace;
  private ArrowBuf block;
  private long address;
  private long capacity;
  private long size;
  private long expected = BlockPool.ALIGNMENT;

  public GrowingBuffer(Workspace workspace) {
    this.workspace = workspace;
    this.block = workspace.allocator().getEmpty();
  }

  /// Leaves the bytes so far to their workspace, and expects about as many in the next one.
  public void restart(Workspace next) {
    expected = size + size / 8 + BlockPool.ALIGNMENT;
    workspace = next;
    block = next.allocator().getEmpty();
    address = 0;
    capacity = 0;
    size = 0;
  }

  /// Where the bytes start, until the buffer grows.
  public long address() {
    return address;
  }

  public long size() {
    return size;
  }

  /// Adds that many bytes of garbage, and returns the address of the first.
  public long extend(long bytes) {
    long before = size;
    if (bytes > capacity - before) {
      grow(before + bytes);
    }
    size = before + bytes;
    return address + before;
  }

  private void grow(long needed) {
    if (needed > LARGEST) {
      throw new OutOfMemoryException("one column of a batch needs more than 2 GiB");
    }
    ArrowBuf larger =
        workspace.allocate(Math.clamp(Math.max(2 * capacity, expected), needed, LARGEST));
    Native.copy(address, larger.memoryAddress(), size);
    workspace.release(block);
    block = larger;
    address = larger.memoryAddress();
    capacity = larger.capacity();
  }

  /// The bytes so far, with no copy.
  public ArrowBuf filled() {
    return size == 0 ? workspace.allocate(0) : block.slice(0, size);
  }

  /// Keeps the first bytes, and the memory.
  public void truncate(long bytes) {
    size = bytes;
  }

  /// Where the bytes so far lie, until the buffer grows.
  public MemorySegment segment() {
    return Native.ALL.asSlice(address, size);
  }

  /// An empty buffer that expects about as many bytes as this one has.
  public GrowingBuffer successor(Workspace next) {
    GrowingBuffer successor = new GrowingBuffer(next);
    successor.expected = size + size / 8 + BlockPool.ALIGNMENT;
    return successor;
  }

  /// Adds a copy of bytes that lie elsewhere.
  public void append(long source, long bytes) {
    Bytes.copy(source, extend(bytes), bytes);
  }
}
