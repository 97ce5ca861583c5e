package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.hof.backend.Tally;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/// The sessions of one device. Each running batch has its own, so that one batch's transfers
/// overlap another's kernels. Idle ones keep their heaps for as long as the pool has a user.
final class SessionPool {
  /// One batch being copied to pinned memory, one going up, one in kernels, and one coming back.
  /// The property is for tests on a simulator that aborts when two kernels run at once.
  static final int CONCURRENCY = Integer.getInteger("arrayfuse.internal.gpu.concurrency", 4);

  private final Launcher launcher;
  private final PinnedMemory pinned;
  private final Semaphore running = new Semaphore(CONCURRENCY, true);
  private final AtomicInteger users = new AtomicInteger();

  /// The most recently used comes first.
  private final Deque<Session> idle = new ConcurrentLinkedDeque<>();

  SessionPool(Launcher launcher, PinnedMemory pinned) {
    this.launcher = launcher;
    this.pinned = pinned;
  }

  void join() {
    users.incrementAndGet();
  }

  void leave() {
    users.decrementAndGet();
    for (Session session; users.get() == 0 && (session = idle.poll()) != null; ) {
      session.close();
    }
  }

  /// Runs `work`, which awaits what it queues. If it raises, none of that is under way afterwards
  /// either.
  <T> T use(SupportKernels support, Tally tally, Function<Session, T> work) {
    try {
      running.acquire();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new Interrupts.Stopped();
    }
    join();
    try {
      Session session = idle.poll();
      return use(session != null ? session : new Session(launcher, pinned), support, tally, work);
    } finally {
      running.release();
      leave();
    }
  }

  private <T> T use(
      Session session, SupportKernels support, Tally tally, Function<Session, T> work) {
    T result;
    try {
      session.begin(support, tally);
      result = work.apply(session);
    } catch (RuntimeException | Error e) {
      session.close();
      throw e;
    }
    session.end();
    idle.push(session);
    return result;
  }
}
