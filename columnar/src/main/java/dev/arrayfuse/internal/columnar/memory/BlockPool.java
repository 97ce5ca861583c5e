package dev.arrayfuse.internal.columnar.memory;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.ForeignAllocation;
import org.apache.arrow.memory.OutOfMemoryException;
import org.jspecify.annotations.Nullable;

/// Recycles native memory, since the page faults of fresh memory cost more than most projections.
///
/// A block that is taken is charged to an allocator. An idle one belongs to the pool, which hands
/// out the most recently used first and frees the least recently used when it is over its limit.
public final class BlockPool {
  public static final int ALIGNMENT = 64;

  private static final long MEBIBYTE = 1 << 20;
  private static final long SMALLEST_BLOCK = 4096;
  private static final int PAGE = 4096;
  private static final long STAGGERED_FROM = 64 << 10;

  /// An odd number of cache lines, so that every line of a page has its turn.
  private static final int STAGGER = 5 * ALIGNMENT;

  /// The heap's limit stands in for the size of the machine or container.
  public static final long DEFAULT_LIMIT =
      Math.clamp(Runtime.getRuntime().maxMemory() / 2, 32 * MEBIBYTE, 512 * MEBIBYTE);

  public static final BlockPool SHARED =
      new BlockPool(Long.getLong("arrayfuse.pool.bytes", DEFAULT_LIMIT));

  private record Idle(long allocation, long size, long since) {}

  private final BlockSource source;
  private final long idleLimit;
  private final long heldLimit;
  private final List<ArrayDeque<Idle>> idleBySize = new ArrayList<>();
  private final AtomicLong stagger = new AtomicLong();
  private long idleBytes;

  /// In use or idle.
  private long heldBytes;

  private long clock;

  /// A pool of the system's memory, of which any amount may be in use.
  BlockPool(long idleLimit) {
    this(new SystemMemory(), idleLimit, Long.MAX_VALUE);
  }

  private BlockPool(BlockSource source, long idleLimit, long heldLimit) {
    this.source = source;
    this.idleLimit = idleLimit;
    this.heldLimit = heldLimit;
  }

  /// A pool that never holds more than `limit` bytes of that source, in use or idle.
  public static BlockPool bounded(BlockSource source, long limit) {
    return new BlockPool(source, limit, limit);
  }

  /// An aligned buffer of garbage, which comes back here when its last reference is released.
  ///
  /// @throws OutOfMemoryException if the allocator or the system refuses
  public ArrowBuf take(long bytes, BufferAllocator allocator) {
    ArrowBuf block = tryTake(bytes, allocator);
    if (block == null) {
      throw refusal(bytes);
    }
    return block;
  }

  /// As [#take], but charged to no allocator.
  public Loan borrow(long bytes) {
    Loan loan = tryBorrow(bytes);
    if (loan == null) {
      throw refusal(bytes);
    }
    return loan;
  }

  private static OutOfMemoryException refusal(long bytes) {
    return new OutOfMemoryException("The system refused " + bytes + " bytes of memory");
  }

  /// As [#take], but null if the source refuses or the pool is at its bound.
  @Nullable ArrowBuf tryTake(long bytes, BufferAllocator allocator) {
    Loan loan = tryBorrow(bytes);
    if (loan == null) {
      return null;
    }
    try {
      return allocator.wrapForeignAllocation(new Charged(bytes, loan));
    } catch (RuntimeException | Error refusal) {
      // Arrow closes the loan after some failures, but not when it is over its limit.
      loan.close();
      throw refusal;
    }
  }

  /// As [#borrow], but null if the source refuses or the pool is at its bound.
  public @Nullable Loan tryBorrow(long bytes) {
    long size = blockSize(bytes);
    Idle idle = poll(size);
    long allocation = idle != null ? idle.allocation() : allocate(size);
    long held = idle != null ? idle.size() : size;
    return allocation == 0 ? null : new Loan(allocation, held, start(allocation, held));
  }

  /// Large allocations all start at the same place in a page. The outputs of one loop would then
  /// compete for one set of the L1 cache, which has fewer ways than a projection may have outputs.
  private long start(long allocation, long size) {
    return size < STAGGERED_FROM
        ? align(allocation)
        : allocation + ((stagger.addAndGet(STAGGER) - allocation) & (PAGE - 1));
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
      free(block.allocation(), block.size());
    }
  }

  private long allocate(long size) {
    if (!reserve(size)) {
      return 0;
    }
    long allocation = 0;
    try {
      allocation = source.allocate(size + (size < STAGGERED_FROM ? ALIGNMENT : PAGE));
      return allocation;
    } finally {
      if (allocation == 0) {
        refused(size);
      }
    }
  }

  private synchronized boolean reserve(long size) {
    long roomForIdle = heldLimit - (heldBytes - idleBytes) - size;
    if (roomForIdle < 0) {
      return false;
    }
    trim(roomForIdle);
    heldBytes += size;
    return true;
  }

  private synchronized void refused(long size) {
    heldBytes -= size;
    trim(0);
  }

  private synchronized void free(long allocation, long size) {
    heldBytes -= size;
    source.free(allocation);
  }

  /// A block of up to twice the size will do. Else, where sizes vary, each would come to hold as
  /// many blocks as were ever in use at once.
  private synchronized @Nullable Idle poll(long size) {
    for (long enough = size; enough <= 2 * size; enough = blockSize(enough + 1)) {
      Idle block = idleOf(enough).pollLast();
      if (block != null) {
        idleBytes -= enough;
        return block;
      }
    }
    return null;
  }

  private synchronized void giveBack(long allocation, long size) {
    if (size > idleLimit) {
      free(allocation, size);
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

  /// A block in use, which goes back when it is first closed.
  public final class Loan implements AutoCloseable {
    private final long allocation;
    private final long size;
    private final long address;
    private boolean closed;

    private Loan(long allocation, long size, long address) {
      this.address = address;
      this.allocation = allocation;
      this.size = size;
    }

    public long address() {
      return address;
    }

    @Override
    public void close() {
      if (!closed) {
        closed = true;
        giveBack(allocation, size);
      }
    }
  }

  private static final class Charged extends ForeignAllocation {
    private final Loan loan;

    Charged(long bytes, Loan loan) {
      super(bytes, loan.address());
      this.loan = loan;
    }

    @Override
    protected void release0() {
      loan.close();
    }
  }
}
