package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.runtime.bind.Errors;
import java.util.ArrayDeque;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The workers of one call or stream: its own thread, and helpers from the pool that all share.
///
/// Whoever is idle takes the oldest task. The owner works while it waits, so it makes progress
/// however busy the pool is.
public final class TaskGroup implements AutoCloseable {
  /// To park and wake a thread takes about as long as a morsel, so a short wait spins.
  private static final long SPIN_NANOS = 50_000;

  public static final class Task {
    private final Runnable work;
    private @Nullable Throwable failure;
    private volatile boolean done;

    private Task(Runnable work) {
      this.work = work;
    }
  }

  private static final class Pool {
    static final Executor SHARED = create();

    private static Executor create() {
      int threads = Runtime.getRuntime().availableProcessors();

      ThreadPoolExecutor pool =
          new ThreadPoolExecutor(
              threads,
              threads,
              30,
              TimeUnit.SECONDS,
              new LinkedBlockingQueue<>(),
              Thread.ofPlatform().name("arrayfuse-worker-", 1).daemon().factory());
      pool.allowCoreThreadTimeOut(true);
      return pool;
    }
  }

  private final int mostHelpers;
  private final ArrayDeque<Task> waiting = new ArrayDeque<>();
  private final Cancellation cancellation = new Cancellation();
  private volatile boolean hasWaiting;
  private volatile boolean closed;
  private int helpers;
  private int running;

  public TaskGroup(int workers) {
    this.mostHelpers = workers - 1;
  }

  /// Runs the action for each index, and rethrows the failure of the lowest. Nothing is still
  /// running when it returns.
  static void forEach(int workers, int count, IntConsumer action) {
    if (workers == 1 || count == 1) {
      for (int i = 0; i < count; i++) {
        action.accept(i);
      }
      return;
    }
    try (TaskGroup tasks = new TaskGroup(Math.min(workers, count))) {
      IntStream.range(0, count)
          .mapToObj(index -> tasks.submit(() -> action.accept(index)))
          .toList()
          .forEach(tasks::await);
    }
  }

  public Task submit(Runnable work) {
    Task task = new Task(work);
    boolean needsHelper;
    synchronized (this) {
      waiting.add(task);
      hasWaiting = true;
      needsHelper = helpers < mostHelpers;
      helpers += needsHelper ? 1 : 0;
    }
    if (needsHelper) {
      Pool.SHARED.execute(this::help);
    }
    return task;
  }

  /// Works until the task is done, and rethrows what it threw.
  public void await(Task task) {
    while (!task.done) {
      Interrupts.check();
      if (closed) {
        throw new Interrupts.Stopped();
      }
      if (!runNext()) {
        spinUntil(() -> task.done);
        sleepUntilDone(task);
      }
    }
    Errors.rethrow(task.failure);
  }

  private synchronized void sleepUntilDone(Task task) {
    try {
      while (!task.done && !closed) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Interrupts.Stopped();
    }
  }

  private void help() {
    while (true) {
      if (!runNext()) {
        spinUntil(() -> hasWaiting || closed);
        synchronized (this) {
          if (waiting.isEmpty()) {
            helpers--;
            return;
          }
        }
      }
    }
  }

  private boolean runNext() {
    Task task;
    synchronized (this) {
      task = waiting.poll();
      if (task == null) {
        return false;
      }
      hasWaiting = !waiting.isEmpty();
      running++;
    }
    try {
      cancellation.enter();
      task.work.run();
    } catch (Throwable e) {
      task.failure = e;
    } finally {
      cancellation.leave();
      synchronized (this) {
        running--;
        task.done = true;
        notifyAll();
      }
    }
    return true;
  }

  private static void spinUntil(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean() && System.nanoTime() - start < SPIN_NANOS) {
      Thread.onSpinWait();
    }
  }

  public boolean isCalledByTask() {
    return cancellation.holds(Stacks.caller());
  }

  /// Drops the tasks that have not started, and interrupts the others. Any thread may call it.
  public synchronized void cancel() {
    closed = true;
    waiting.clear();
    hasWaiting = false;
    cancellation.cancel();
    notifyAll();
  }

  /// Cancels the tasks, and waits for them even if interrupted: they use memory that the owner is
  /// about to free.
  @Override
  public synchronized void close() {
    cancel();
    boolean interrupted = false;
    while (running > 0) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
