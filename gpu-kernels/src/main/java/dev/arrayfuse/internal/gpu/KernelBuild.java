package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Stacks;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// A driver's build of some kernels. It has a thread of its own, because a driver's compiler cannot
/// be interrupted, and recurses as deep as the kernels are long.
final class KernelBuild<T> {
  private final Supplier<T> builder;
  private CompletableFuture<T> attempt;
  private boolean failureWasRaised;

  /// Starts it.
  KernelBuild(Supplier<T> builder) {
    this.builder = builder;
    this.attempt = start(builder);
  }

  /// An interrupt ends the wait, and not the build. After a failure, the next call builds again.
  T await() {
    Future<T> awaited = attempt();
    try {
      return awaited.get();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new Interrupts.Stopped();
    } catch (ExecutionException _) {
      raised(awaited);
      return Stacks.outcome(awaited);
    }
  }

  /// Hands over the kernels now, or when they are built, or never if the build fails.
  @SuppressWarnings("FutureReturnValueIgnored") // Nobody is left to hear of a failure.
  synchronized void release(Consumer<T> disposal) {
    if (attempt.state() == Future.State.SUCCESS) {
      disposal.accept(attempt.resultNow());
    } else {
      attempt.thenAccept(disposal);
    }
  }

  private synchronized Future<T> attempt() {
    if (failureWasRaised) {
      attempt = start(builder);
      failureWasRaised = false;
    }
    return attempt;
  }

  @SuppressWarnings("ReferenceEquality") // Another caller may have started the next attempt.
  private synchronized void raised(Future<T> failed) {
    failureWasRaised |= failed == attempt;
  }

  private static <T> CompletableFuture<T> start(Supplier<T> builder) {
    return CompletableFuture.supplyAsync(
        builder,
        task -> {
          Thread thread = Stacks.newThread("arrayfuse-build", task);
          // A process that exits in the middle of a build unloads the compiler under it.
          thread.setDaemon(false);
          thread.start();
        });
  }
}
