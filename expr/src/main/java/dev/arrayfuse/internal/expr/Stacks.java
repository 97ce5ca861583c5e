package dev.arrayfuse.internal.expr;

import java.lang.reflect.UndeclaredThrowableException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Threads with room for recursion over an expression. A stack counts in full against a limit on
/// the process's data, so only the rare expression that needs the largest gets it.
public final class Stacks {
  /// How deeply a recursion over expressions may go on any thread's stack.
  public static final int SHALLOW = 200;

  private static final long ORDINARY_BYTES = 16 << 20;

  /// A driver's compiler cannot be run again if it overflows.
  private static final long DRIVER_BYTES = 64 << 20;

  /// Enough for [Limits#EXPRESSION_DEPTH].
  private static final long LARGEST_BYTES = 512 << 20;

  /// The system has no room for a stack, which a larger heap would make worse.
  public static final class Refused extends OutOfMemoryError {
    private static final long serialVersionUID = 1;

    private Refused(long bytes) {
      super(
          "The system refused a thread with a stack of %d MiB. Raise the process's limit on memory or threads, or shorten the expression."
              .formatted(bytes >> 20));
    }
  }

  private Stacks() {}

  /// Runs `work` on a large stack and waits for it. If that overflows, it runs again on the
  /// largest, so it must have no effect but its result. What it throws is rethrown as it is.
  public static <T extends @Nullable Object> T deep(Supplier<T> work) {
    if (ownBytes() == LARGEST_BYTES) {
      return work.get();
    }
    try {
      return on(ORDINARY_BYTES, work);
    } catch (StackOverflowError needsTheLargest) {
      return on(LARGEST_BYTES, work);
    }
  }

  /// Runs `work` just once, with room for that many levels: on this thread, if they are few.
  public static <T extends @Nullable Object> T withRoom(int levels, Supplier<T> work) {
    long bytes = LARGEST_BYTES / Limits.EXPRESSION_DEPTH * levels;
    return levels < SHALLOW
        ? work.get()
        : on(Math.clamp(bytes, ORDINARY_BYTES, LARGEST_BYTES), work);
  }

  private static <T extends @Nullable Object> T on(long bytes, Supplier<T> work) {
    if (ownBytes() >= bytes) {
      return work.get();
    }
    Interrupts.check();
    FutureTask<T> task = new FutureTask<>(work::get);
    Thread thread = new DeepThread("arrayfuse-deep", task, bytes, caller());
    try {
      thread.start();
    } catch (OutOfMemoryError noRoom) {
      throw new Refused(bytes);
    }
    join(thread);
    return outcome(task);
  }

  private static long ownBytes() {
    return Thread.currentThread() instanceof DeepThread deep ? deep.bytes : 0;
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

  /// An unstarted daemon thread for a driver's compiler.
  public static Thread newThread(String name, Runnable task) {
    return new DeepThread(name, task, DRIVER_BYTES, null);
  }

  /// The thread that waits in [#deep] for this one, or else this one.
  public static Thread caller() {
    return Thread.currentThread() instanceof DeepThread deep && deep.waiter != null
        ? deep.waiter
        : Thread.currentThread();
  }

  private static final class DeepThread extends Thread {
    private final long bytes;
    private final @Nullable Thread waiter;

    DeepThread(String name, Runnable task, long bytes, @Nullable Thread waiter) {
      super(null, task, name, bytes);
      this.bytes = bytes;
      this.waiter = waiter;
      setDaemon(true);
    }
  }
}
