package dev.arrayfuse.internal.gpu.tornado;

import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import uk.ac.manchester.tornado.api.exceptions.TornadoMemoryException;
import uk.ac.manchester.tornado.api.exceptions.TornadoOutOfMemoryException;

/// The one thread that calls TornadoVM, which keeps a command queue for each thread that runs a
/// plan: work queued from two threads would not be in order.
final class TornadoThread {
  private static final ExecutorService THREAD =
      Executors.newSingleThreadExecutor(task -> Stacks.newThread("arrayfuse-tornado", task));

  private TornadoThread() {}

  static void run(Runnable work) {
    call(
        () -> {
          work.run();
          return true;
        });
  }

  /// It cannot be interrupted, since the work may be using the caller's memory.
  static <T> T call(Supplier<T> work) {
    try {
      return CompletableFuture.supplyAsync(work, THREAD).join();
    } catch (CompletionException e) {
      Throwable cause = e.getCause();
      if (cause instanceof TornadoOutOfMemoryException || cause instanceof TornadoMemoryException) {
        throw new DeviceException("TornadoVM's device is out of memory", cause);
      }
      if (cause instanceof DeviceException failure) {
        throw failure;
      }
      throw new IllegalStateException("TornadoVM could not run the kernels: " + cause, cause);
    }
  }
}
