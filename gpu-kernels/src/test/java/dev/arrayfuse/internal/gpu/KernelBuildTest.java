package dev.arrayfuse.internal.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.expr.Interrupts;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class KernelBuildTest {
  private final String kernels = "the kernels";

  private final CompletableFuture<String> driver = new CompletableFuture<>();

  @Test
  void anInterruptEndsTheWaitAndTheBuildGoesOn() {
    KernelBuild<String> build = new KernelBuild<>(driver::join);

    Thread.currentThread().interrupt();
    try {
      assertThrows(Interrupts.Stopped.class, build::await);
      assertTrue(Thread.interrupted());
    } finally {
      driver.complete(kernels);
    }

    assertSame(kernels, build.await());
  }

  @Test
  void aFailureIsRaisedOnceAndThenTheKernelsAreBuiltAgain() {
    IllegalStateException failure = new IllegalStateException("no luck");
    AtomicInteger builds = new AtomicInteger();
    KernelBuild<String> build =
        new KernelBuild<>(
            () -> {
              if (builds.incrementAndGet() == 1) {
                throw failure;
              }
              return kernels;
            });

    assertSame(failure, assertThrows(IllegalStateException.class, build::await));
    assertSame(kernels, build.await());
    assertSame(kernels, build.await());
    assertEquals(2, builds.get());
  }

  @Test
  void kernelsThatAreReleasedEarlyAreDisposedOfOnceBuilt() throws Exception {
    KernelBuild<String> build = new KernelBuild<>(driver::join);
    CompletableFuture<String> disposed = new CompletableFuture<>();

    build.release(disposed::complete);
    boolean early = disposed.isDone();
    driver.complete(kernels);

    assertFalse(early);
    assertSame(kernels, disposed.get());
  }
}
