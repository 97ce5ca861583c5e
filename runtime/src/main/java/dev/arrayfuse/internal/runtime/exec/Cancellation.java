package dev.arrayfuse.internal.runtime.exec;

import java.util.ArrayList;
import java.util.List;

/// Interrupts threads only while they are in some piece of work. They leave it with no interrupt
/// but one that was their own.
public final class Cancellation {
  private final List<Thread> inside = new ArrayList<>();
  private final List<Thread> interrupted = new ArrayList<>();
  private boolean isCancelled;

  public synchronized void enter() {
    inside.add(Thread.currentThread());
    if (isCancelled) {
      interrupt(Thread.currentThread());
    }
  }

  public synchronized void leave() {
    inside.remove(Thread.currentThread());
    if (interrupted.remove(Thread.currentThread())) {
      var _ = Thread.interrupted();
    }
  }

  synchronized boolean holds(Thread thread) {
    return inside.contains(thread);
  }

  /// Stops the threads that are inside, and those that enter later.
  public synchronized void cancel() {
    isCancelled = true;
    inside.forEach(this::interrupt);
  }

  private void interrupt(Thread thread) {
    if (!thread.isInterrupted()) {
      interrupted.add(thread);
      thread.interrupt();
    }
  }
}
