package dev.arrayfuse.internal.spark.exec;

import java.util.function.Supplier;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.memory.RootAllocator;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.TaskMemoryManager;

/// An allocator whose memory counts as the task's execution memory: off the heap if Spark has such
/// a pool, and else against the heap's.
final class TaskMemory extends MemoryConsumer implements AllocationListener, AutoCloseable {
  /// Spark's memory manager takes a lock that all tasks share, so it is asked seldom.
  private static final long STEP = 1 << 20;

  /// Enough for a small batch, in a task whose sort or join has taken all that there is.
  private static final long OVERDRAFT = 4 << 20;

  private final BufferAllocator allocator = new RootAllocator(this, Long.MAX_VALUE);
  private boolean mayRefuse;

  TaskMemory(TaskMemoryManager manager) {
    super(manager, manager.getTungstenMemoryMode());
  }

  BufferAllocator allocator() {
    return allocator;
  }

  /// Runs work that can be tried again with fewer rows. Only that is ever refused memory: a row
  /// that has been read must be stored.
  <T> T refusable(Supplier<T> work) {
    mayRefuse = true;
    try {
      return work.get();
    } finally {
      mayRefuse = false;
    }
  }

  @Override
  public void onPreAllocation(long bytes) {
    long needed = allocator.getAllocatedMemory() + bytes;
    if (needed > getUsed()) {
      acquireMemory((needed - getUsed() + STEP - 1) & -STEP);
      if (mayRefuse && needed > getUsed() + OVERDRAFT) {
        throw new OutOfMemoryException("Spark has no " + bytes + " bytes for this task.");
      }
    }
  }

  /// Gives back what a large batch needed.
  void trim() {
    long spare = getUsed() - allocator.getAllocatedMemory() - OVERDRAFT;
    if (spare > 0) {
      freeMemory(spare);
    }
  }

  /// All that it holds is in use.
  @Override
  public long spill(long bytes, MemoryConsumer trigger) {
    return 0;
  }

  @Override
  public void close() {
    freeMemory(getUsed());
    allocator.close();
  }
}
