package dev.arrayfuse.internal.hof.memory;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.ForeignAllocation;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.memory.util.MemoryUtil;
import org.jspecify.annotations.Nullable;

/// Recycles native memory, since the page faults of fresh memory cost more than most projections.
///
/// A block in use is charged to an allocator. An idle one belongs to the pool, which hands out the
/// most recently used first and frees the least recently used when it is over its limit.
public final class BlockPool {
  public static final int ALIGNMENT = 64;

  private static final long MEBIBYTE = 1 << 20;
  private static final long SMALLEST_BLOCK = 4096;
  private static final long SMALLEST_ON_HUGE_PAGES = 8 * MEBIBYTE;

  /// The heap's limit stands in for the size of the machine or container.
  public static final BlockPool SHARED =
      new BlockPool(
          Long.getLong(
              "arrayfuse.pool.bytes",
              Math.clamp(Runtime.getRuntime().maxMemory() / 2, 32 * MEBIBYTE, 512 * MEBIBYTE)));

  private record Idle(long allocation, long size, long since) {}

  private final long idleLimit;
  private final List<ArrayDeque<Idle>> idleBySize = new ArrayList<>();
  private long idleBytes;
  private long clock;

  public BlockPool(long idleLimit) {
    this.idleLimit = idleLimit;
  }

  /// An aligned buffer of garbage, which comes back here when its last reference is released.
  ///
  /// @throws OutOfMemoryException if the allocator or the system refuses
  public ArrowBuf take(long bytes, BufferAllocator allocator) {
    long size = blockSize(bytes);
    Idle idle = poll(size);
    long allocation = idle != null ? idle.allocation() : allocate(size);
    Lease lease = new Lease(bytes, allocation, size);
    try {
      return allocator.wrapForeignAllocation(lease);
    } catch (RuntimeException | Error refusal) {
      // Arrow releases the lease after some failures, but not when it is over its limit.
      lease.release0();
      throw refusal;
    }
  }

  public synchronized long idleBytes() {
    return idleBytes;
  }

  /// Frees idle blocks, the coldest first, until at most `bytes` are left.
  public synchronized void trim(long bytes) {
    while (idleBytes > bytes) {
      ArrayDeque<Idle> coldest = idleBySize.getFirst();
      for (ArrayDeque<Idle> blocks : idleBySize) {
        if (coldest.isEmpty()
            || (!blocks.isEmpty() && blocks.getFirst().since() < coldest.getFirst().since())) {
          coldest = blocks;
        }
      }
      Idle block = coldest.removeFirst();
      idleBytes -= block.size();
      MemoryUtil.freeMemory(block.allocation());
    }
  }

  private long allocate(long size) {
    try {
      long allocation = MemoryUtil.allocateMemory(size + ALIGNMENT);
      if (size >= SMALLEST_ON_HUGE_PAGES) {
        HugePages.advise(allocation, size);
      }
      return allocation;
    } catch (OutOfMemoryError refusal) {
      trim(0);
      throw new OutOfMemoryException("The system refused " + size + " bytes of memory", refusal);
    }
  }

  private synchronized @Nullable Idle poll(long size) {
    Idle block = idleOf(size).pollLast();
    if (block != null) {
      idleBytes -= size;
    }
    return block;
  }

  private synchronized void giveBack(long allocation, long size) {
    if (size > idleLimit) {
      MemoryUtil.freeMemory(allocation);
      return;
    }
    idleOf(size).addLast(new Idle(allocation, size, clock++));
    idleBytes += size;
    trim(idleLimit);
  }

  private ArrayDeque<Idle> idleOf(long size) {
    int doublings = Long.numberOfLeadingZeros(SMALLEST_BLOCK) - Long.numberOfLeadingZeros(size);
    int index = 4 * doublings + (int) (size / (Long.highestOneBit(size) / 4) - 4);
    while (idleBySize.size() <= index) {
      idleBySize.add(new ArrayDeque<>());
    }
    return idleBySize.get(index);
  }

  /// There are four sizes to each doubling.
  private static long blockSize(long bytes) {
    long size = Math.max(bytes, SMALLEST_BLOCK);
    long step = Long.highestOneBit(size) / 4;
    return (size + step - 1) & -step;
  }

  static long align(long value) {
    return (value + ALIGNMENT - 1) & -ALIGNMENT;
  }

  private final class Lease extends ForeignAllocation {
    private final long allocation;
    private final long size;
    private boolean released;

    Lease(long bytes, long allocation, long size) {
      super(bytes, align(allocation));
      this.allocation = allocation;
      this.size = size;
    }

    @Override
    protected void release0() {
      if (!released) {
        released = true;
        giveBack(allocation, size);
      }
    }
  }
}
