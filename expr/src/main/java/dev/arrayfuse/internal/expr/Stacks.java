package dev.arrayfuse.internal.expr;

import java.lang.reflect.UndeclaredThrowableException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Threads with room for recursion over the deepest expression that the resolver accepts.
public final class Stacks {
  /// Address space: only the pages that the recursion reaches become memory.
  private static final long STACK_BYTES = 1L << 29;

  private Stacks() {}

  /// Runs `work` on a very large stack and waits for it. What it throws is rethrown as it is.
  public static <T extends @Nullable Object> T deep(Supplier<T> work) {
    if (Thread.currentThread() instanceof DeepThread) {
      return work.get();
    }
    Interrupts.check();
    FutureTask<T> task = new FutureTask<>(work::get);
    Thread thread = new DeepThread("arrayfuse-deep", task, Thread.currentThread());
    thread.start();
    join(thread);
    return outcome(task);
  }

  /// The result of a task that is done. What it threw is rethrown as it is.
  public static <T extends @Nullable Object> T outcome(Future<T> task) {
    if (task.state() == Future.State.SUCCESS) {
      return task.resultNow();
    }
    switch (task.exceptionNow()) {
      case RuntimeException cause -> throw cause;
      case Error cause -> throw cause;
      case Throwable cause -> throw new UndeclaredThrowableException(cause);
    }
  }

  /// An interrupt is passed on, but does not end the wait: the work may be reading what the caller
  /// would free.
  private static void join(Thread thread) {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException _) {
        interrupted = true;
        thread.interrupt();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /// An unstarted daemon thread on which [#deep] runs its work directly.
  public static Thread newThread(String name, Runnable task) {
    return new DeepThread(name, task, null);
  }

  /// The thread that waits in [#deep] for this one, or else this one.
  public static Thread caller() {
    return Thread.currentThread() instanceof DeepThread deep && deep.waiter != null
        ? deep.waiter
        : Thread.currentThread();
  }

  private static final class DeepThread extends Thread {
    private final @Nullable Thread waiter;

    DeepThread(String name, Runnable task, @Nullable Thread waiter) {
      super(null, task, name, STACK_BYTES);
      this.waiter = waiter;
      setDaemon(true);
    }
  }
}
