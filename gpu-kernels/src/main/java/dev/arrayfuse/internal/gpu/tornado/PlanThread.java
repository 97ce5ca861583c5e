package dev.arrayfuse.internal.gpu.tornado;

import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.gpu.tornado.TornadoApi.DeviceContext;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A thread and a plan's number, which together name one of TornadoVM's command queues. Work runs
/// in the order in which it is given.
final class PlanThread implements AutoCloseable {
  /// TornadoVM numbers its own plans upwards from 1.
  private static final AtomicLong PLANS = new AtomicLong();

  private final DeviceContext context;
  private final long plan = PLANS.decrementAndGet();
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("arrayfuse-tornado").daemon().factory());

  /// The first failure of work that nobody waited for. Only the thread touches it.
  private @Nullable RuntimeException failure;

  PlanThread(DeviceContext context) {
    this.context = context;
    // Making the queue also makes CUDA's context the thread's own, which freeing memory needs.
    post(() -> context.sync(plan));
  }

  long plan() {
    return plan;
  }

  /// Does not wait. If the work fails, later work is skipped until [#call] has raised that.
  void post(Runnable work) {
    thread.execute(
        () -> {
          try {
            if (failure == null) {
              work.run();
            }
          } catch (RuntimeException e) {
            failure = e;
          }
        });
  }

  /// It cannot be interrupted, since the work may be using the caller's memory.
  <T> T call(Supplier<T> work) {
    CompletableFuture<T> task = CompletableFuture.supplyAsync(() -> unlessFailed(work), thread);
    try {
      return task.join();
    } catch (CompletionException _) {
      return Stacks.outcome(task);
    }
  }

  private <T> T unlessFailed(Supplier<T> work) {
    RuntimeException earlier = failure;
    failure = null;
    if (earlier != null) {
      throw earlier;
    }
    return work.get();
  }

  /// Waits for a release, which must not raise even if the device is lost.
  void release(Runnable work) {
    try {
      CompletableFuture.runAsync(work, thread).join();
    } catch (CompletionException e) {
      System.getLogger("dev.arrayfuse")
          .log(System.Logger.Level.WARNING, "TornadoVM could not free what it holds", e.getCause());
    }
  }

  @Override
  public void close() {
    release(
        () -> {
          context.sync(plan);
          context.reset(plan);
        });
    thread.shutdown();
  }
}
