package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.hof.backend.OutputBuffer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/// The counted buffers that hold one run's tiles. The last one freed is the next one used, so few
/// are ever touched.
final class Scratch {

  private static final int CHUNK = 16;
  private static final int MOST_BUFFERS_KEPT = 512;
  private static final Queue<Scratch> IDLE =
      new ArrayBlockingQueue<>(2 * Runtime.getRuntime().availableProcessors());

  /// Keeps the memory alive: the garbage collector frees it with this object.
  private final List<MemorySegment> chunks = new ArrayList<>();

  private long[] addresses = new long[0];
  private int[] users = new int[0];
  private int[] free = new int[0];
  private int freeCount;
  private final int capacity;

  /// An odd number of cache lines, so that the buffers do not all begin in one set of the cache.
  private final long stride;

  private Scratch(int capacity) {
    this.capacity = capacity;
    this.stride = (capacity + OutputBuffer.SLACK + 8L) * Long.BYTES;
  }

  static Scratch borrow(int capacity) {
    Scratch scratch = IDLE.poll();
    return scratch != null && scratch.capacity == capacity ? scratch : new Scratch(capacity);
  }

  void giveBack() {
    if (freeCount != addresses.length) {
      throw new IllegalStateException("A tile's buffer was not released");
    }
    if (addresses.length <= MOST_BUFFERS_KEPT) {
      var _ = IDLE.offer(this);
    }
  }

  int acquire() {
    if (freeCount == 0) {
      grow();
    }
    int buffer = free[--freeCount];
    users[buffer] = 1;
    return buffer;
  }

  long address(int buffer) {
    return addresses[buffer];
  }

  void retain(int buffer) {
    users[buffer]++;
  }

  void release(int buffer) {
    if (--users[buffer] == 0) {
      free[freeCount++] = buffer;
    }
  }

  private void grow() {
    int known = addresses.length;
    int added = Math.max(CHUNK, known / 2);
    chunks.add(Arena.ofAuto().allocate(added * stride, 64));
    addresses = Arrays.copyOf(addresses, known + added);
    users = Arrays.copyOf(users, known + added);
    free = Arrays.copyOf(free, known + added);
    for (int i = added - 1; i >= 0; i--) {
      addresses[known + i] = chunks.getLast().address() + i * stride;
      free[freeCount++] = known + i;
    }
  }
}
