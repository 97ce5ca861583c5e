package dev.arrayfuse.internal.io;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// The threads that decode and encode. Inputs and outputs that allow the same number share them.
public final class Workers {
  private static final Map<Integer, Workers> BY_COUNT = new ConcurrentHashMap<>();

  public static final Workers ALL = of(Runtime.getRuntime().availableProcessors());

  /// None but the thread that joins a task.
  public static final Workers CALLER = of(1);

  private final int count;
  private final ThreadPoolExecutor pool;

  public interface Work<T extends @Nullable Object> {
    T run() throws IOException;
  }

  private Workers(int count) {
    this.count = count;
    this.pool =
        new ThreadPoolExecutor(
            count,
            count,
            30,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().name("arrayfuse-io-", 1).daemon().factory());
    pool.allowCoreThreadTimeOut(true);
  }

  /// At most one for each core.
  public static Workers of(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("There cannot be " + count + " workers");
    }
    int cores = Runtime.getRuntime().availableProcessors();
    return BY_COUNT.computeIfAbsent(Math.min(count, cores), Workers::new);
  }

  public int count() {
    return count;
  }

  /// How many tasks to keep started, so that each worker finds another while the oldest runs.
  public int readAhead() {
    return count == 1 ? 1 : 2 * count;
  }

  /// Offers the work to the workers.
  public <T extends @Nullable Object> Task<T> start(Work<T> work) {
    Task<T> task = new Task<>(work);
    if (count > 1) {
      pool.execute(task::run);
    }
    return task;
  }

  /// Work that runs at most once. Whoever joins it runs it unless a worker has begun, so tasks may
  /// join one another however busy the pool is.
  public static final class Task<T extends @Nullable Object> {
    private final AtomicReference<@Nullable Work<T>> unclaimed;
    private final CountDownLatch done = new CountDownLatch(1);
    private @Nullable T result;
    private @Nullable Throwable failure;

    private Task(Work<T> work) {
      this.unclaimed = new AtomicReference<>(work);
    }

    private void run() {
      Work<T> work = unclaimed.getAndSet(null);
      if (work != null) {
        try {
          result = work.run();
        } catch (IOException | RuntimeException | Error e) {
          failure = e;
        }
        done.countDown();
      }
    }

    public boolean isDone() {
      return done.getCount() == 0;
    }

    /// Returns what the work returned, or throws what it threw.
    @SuppressWarnings("NullAway") // Without a failure, the result is the work's own.
    public T join() throws IOException {
      run();
      try {
        if (!isDone()) {
          done.await();
        }
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("the thread was interrupted");
      }
      return switch (failure) {
        case null -> result;
        case IOException e -> throw e;
        case RuntimeException e -> throw e;
        default -> throw (Error) failure;
      };
    }

    /// Makes sure that the work is not running and never will, so that its memory can be freed. It
    /// waits even if interrupted.
    ///
    /// @return the result, if there is one
    public @Nullable T cancel() {
      if (unclaimed.getAndSet(null) != null) {
        failure = new InterruptedIOException("the work was cancelled");
        done.countDown();
      }
      boolean interrupted = false;
      while (!isDone()) {
        try {
          done.await();
        } catch (InterruptedException _) {
          interrupted = true;
        }
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      return result;
    }
  }
}
