package dev.arrayfuse.internal.cpu.instruction;

import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.hof.backend.OutputBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// The counted buffers that hold one run's tiles. The last one freed is the next one used, so few
/// are ever touched.
public final class Scratch implements AutoCloseable {

  private static final int CHUNK = 16;

  private final List<BlockPool.Loan> chunks = new ArrayList<>();

  private long[] addresses = new long[0];
  private int[] users = new int[0];
  private int[] free = new int[0];
  private int freeCount;

  /// An odd number of cache lines, so that the buffers do not all begin in one set of the cache.
  private final long stride;

  public Scratch(int capacity) {
    this.stride = (capacity + OutputBuffer.SLACK + 8L) * Long.BYTES;
  }

  public void checkAllReleased() {
    if (freeCount != addresses.length) {
      throw new IllegalStateException("A tile's buffer was not released");
    }
  }

  @Override
  public void close() {
    while (!chunks.isEmpty()) {
      chunks.removeLast().close();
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
    chunks.add(BlockPool.SHARED.borrow(added * stride));
    addresses = Arrays.copyOf(addresses, known + added);
    users = Arrays.copyOf(users, known + added);
    free = Arrays.copyOf(free, known + added);
    for (int i = added - 1; i >= 0; i--) {
      addresses[known + i] = chunks.getLast().address() + i * stride;
      free[freeCount++] = known + i;
    }
  }
}
