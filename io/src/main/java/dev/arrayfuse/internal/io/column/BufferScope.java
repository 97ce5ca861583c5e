package dev.arrayfuse.internal.io.column;

import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;

/// Owns buffers until it is closed, so that no [Column] has to, and a failure half way through a
/// batch leaks nothing.
public final class BufferScope implements AutoCloseable {
  private final BufferAllocator allocator;
  private final List<ArrowBuf> buffers = new ArrayList<>();

  public BufferScope(BufferAllocator allocator) {
    this.allocator = allocator;
  }

  public BufferAllocator allocator() {
    return allocator;
  }

  /// A buffer whose writer index is `size`. Its content is undefined.
  public ArrowBuf allocate(long size) {
    if (size == 0) {
      return allocator.getEmpty();
    }
    // Arrow reads bitmaps a word at a time.
    ArrowBuf buffer = allocator.buffer(Math.ceilDiv(size, 8) * 8);
    buffers.add(buffer);
    return buffer.writerIndex(size);
  }

  public ArrowBuf copyOf(byte[] bytes, int size) {
    ArrowBuf buffer = allocate(size);
    if (size > 0) {
      buffer.setBytes(0, bytes, 0, size);
    }
    return buffer;
  }

  /// Keeps the buffers of a column from another scope alive as long as this one.
  public void retain(Column column) {
    for (ArrowBuf buffer : column.buffers()) {
      buffer.getReferenceManager().retain();
      buffers.add(buffer);
    }
    column.children().forEach(this::retain);
  }

  @Override
  public void close() {
    buffers.forEach(ArrowBuf::close);
    buffers.clear();
  }
}
