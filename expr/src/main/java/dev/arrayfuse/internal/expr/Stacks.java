package dev.arrayfuse.internal.expr;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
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
    try {
      // An interrupt does not end the wait: the work may be reading what the caller would free.
      return CompletableFuture.supplyAsync(work, task -> newThread("arrayfuse-deep", task).start())
          .join();
    } catch (CompletionException e) {
      switch (e.getCause()) {
        case RuntimeException cause -> throw cause;
        case Error cause -> throw cause;
        case null, default -> throw e;
      }
    }
  }

  /// An unstarted daemon thread on which [#deep] runs its work directly.
  public static Thread newThread(String name, Runnable task) {
    return new DeepThread(name, task);
  }

  private static final class DeepThread extends Thread {
    DeepThread(String name, Runnable task) {
      super(null, task, name, STACK_BYTES);
      setDaemon(true);
    }
  }
}
