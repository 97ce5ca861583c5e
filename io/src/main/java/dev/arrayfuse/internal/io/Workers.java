package dev.arrayfuse.internal.io;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// The threads that decode and encode for every input and output, one for each core.
public final class Workers {
  public static final int COUNT = Runtime.getRuntime().availableProcessors();

  private static final Executor POOL = createPool();

  private Workers() {}

  public interface Work<T extends @Nullable Object> {
    T run() throws IOException;
  }

  private static Executor createPool() {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            COUNT,
            COUNT,
            30,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().name("arrayfuse-io-", 1).daemon().factory());
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  /// Offers the work to the workers.
  public static <T extends @Nullable Object> Task<T> start(Work<T> work) {
    Task<T> task = new Task<>(work);
    POOL.execute(task::run);
    return task;
  }

  /// Keeps the work for whoever first joins it.
  public static <T extends @Nullable Object> Task<T> defer(Work<T> work) {
    return new Task<>(work);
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
