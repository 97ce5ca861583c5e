package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.gpu.launch.Kernels;
import dev.arrayfuse.internal.gpu.launch.Session;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// The sessions of one device. Each running batch has its own, so that one batch's transfers
/// overlap another's kernels, and an idle one keeps its heap until another needs the memory.
final class SessionPool {
  /// A session, on loan to one batch at a time.
  final class Lease {
    private final Kernels kernels;
    private final Session session;
    private long charged;

    private Lease(Kernels kernels) {
      this.kernels = kernels;
      this.session = kernels.open();
    }

    Session session() {
      return session;
    }

    /// Makes the heap hold `bytes`, with room to spare up to `limit`, and keeps its first `kept`.
    void reserve(long bytes, long limit, long kept) {
      if (bytes > session.capacity()) {
        long capacity = Math.min(limit, session.roomFor(bytes));
        charge(this, capacity);
        session.grow(capacity, kept);
      }
    }
  }

  private final Semaphore running;
  private final long budget;

  /// The most recently used comes first.
  private final Deque<Lease> idle = new ArrayDeque<>();

  private long held;

  SessionPool(int concurrency, long budget) {
    this.running = new Semaphore(concurrency, true);
    this.budget = budget;
  }

  /// Runs `work` with a session of those kernels. None of it is under way afterwards.
  boolean use(Kernels kernels, Predicate<Lease> work) {
    try {
      running.acquire();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new Interrupts.Stopped();
    }
    try {
      Lease lease = takeIdle(kernels);
      if (lease == null) {
        lease = new Lease(kernels);
      }
      boolean sound = false;
      try {
        boolean result = work.test(lease);
        sound = true;
        return result;
      } finally {
        giveBack(lease, sound);
      }
    } finally {
      running.release();
    }
  }

  /// Closes the idle sessions of those kernels.
  synchronized void discard(Kernels kernels) {
    List<Lease> leases = idle.stream().filter(lease -> lease.kernels.equals(kernels)).toList();
    idle.removeAll(leases);
    leases.forEach(this::close);
  }

  private synchronized @Nullable Lease takeIdle(Kernels kernels) {
    for (Lease lease : idle) {
      if (lease.kernels.equals(kernels)) {
        idle.remove(lease);
        return lease;
      }
    }
    return null;
  }

  private synchronized void giveBack(Lease lease, boolean sound) {
    if (sound && !lease.session.isWorn()) {
      idle.addFirst(lease);
    } else {
      close(lease);
    }
  }

  /// The old heap lives until the new one is filled, so both must fit.
  private synchronized void charge(Lease lease, long capacity) {
    while (held + capacity > budget && !idle.isEmpty()) {
      close(idle.removeLast());
    }
    held += capacity - lease.charged;
    lease.charged = capacity;
  }

  private void close(Lease lease) {
    held -= lease.charged;
    lease.session.close();
  }
}
