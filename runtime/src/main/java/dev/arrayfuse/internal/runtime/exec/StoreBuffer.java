package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.columnar.ArrowErrors;
import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.backend.OutputBuffer;
import dev.arrayfuse.internal.hof.ir.Storage;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/// The memory of one store in one run: its own or, until it outgrows it, a window of a larger
/// buffer.
final class StoreBuffer implements OutputBuffer {
  /// A result that would leave more than this unused, and most of its buffer, moves to a smaller
  /// one.
  private static final long TOLERATED_WASTE = 64 << 10;

  /// A buffer of this many values gets [#SLACK] more, so that even its last are written in place.
  private static final int ROOMY_FROM = 256;

  private final Storage storage;
  private final Workspace memory;
  private final BlockPool pool;
  private @Nullable ArrowBuf own;
  private long address;
  private long capacity;
  private long count = -1;

  StoreBuffer(Storage storage, Workspace memory) {
    this(storage, memory, BlockPool.SHARED);
  }

  StoreBuffer(Storage storage, Workspace memory, BlockPool pool) {
    this.storage = storage;
    this.pool = pool;
    this.memory = memory;
  }

  static StoreBuffer inWindow(Storage storage, long address, long capacity, Workspace overflow) {
    StoreBuffer buffer = new StoreBuffer(storage, overflow);
    buffer.address = address;
    buffer.capacity = capacity;
    return buffer;
  }

  @Override
  public long reserve(long values) {
    if (values > capacity || address == 0) {
      ArrowErrors.checkedCount(values);
      moveTo(Math.clamp(2 * capacity, values, Integer.MAX_VALUE), capacity);
    }
    return address;
  }

  private ArrowBuf moveTo(long values, long keptValues) {
    return moveTo(memory.allocate(bytesFor(values), pool), keptValues);
  }

  long bytesFor(long values) {
    long roomy = values < ROOMY_FROM ? values : values + SLACK;
    return (storage.bytes(roomy) + BlockPool.ALIGNMENT - 1) & -BlockPool.ALIGNMENT;
  }

  ArrowBuf moveTo(ArrowBuf next, long keptValues) {
    if (keptValues > 0) {
      Native.copy(address, next.memoryAddress(), storage.bytes(keptValues));
    }
    release();
    own = next;
    address = next.memoryAddress();
    capacity = Math.min(8 * next.capacity() / storage.bits(), Integer.MAX_VALUE);
    return next;
  }

  @Override
  public long capacity() {
    return capacity;
  }

  @Override
  public void finish(long values) {
    if (values < 0 || values > capacity) {
      throw new IllegalStateException(values + " values in a buffer for " + capacity);
    }
    count = values;
  }

  long address() {
    return address;
  }

  int count() {
    if (count < 0) {
      throw new IllegalStateException("the back end did not finish a result");
    }
    return (int) count;
  }

  boolean isInWindow() {
    return own == null && address != 0;
  }

  /// Exactly the contents, for a vector to hold.
  ArrowBuf contents() {
    long bytes = storage.bytes(count());
    ArrowBuf buffer = own;
    if (buffer == null || buffer.capacity() > 4 * bytes + TOLERATED_WASTE) {
      buffer = moveTo(count, count);
    }
    if (storage == Storage.BIT && count % 8 != 0) {
      long last = address + bytes - 1;
      Native.putByte(last, (byte) (Native.getByte(last) & ((1 << count % 8) - 1)));
    }
    return buffer.slice(0, bytes);
  }

  void release() {
    if (own != null) {
      memory.release(own);
    }
  }
}
