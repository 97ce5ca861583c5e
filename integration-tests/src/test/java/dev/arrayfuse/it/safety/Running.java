package dev.arrayfuse.it.safety;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.arrayfuse.ArrayFuseException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.function.Executable;

/// Work on a thread of its own, which a test stops once it is under way.
final class Running {
  private final Thread thread;
  private @Nullable Throwable thrown;
  private boolean wasLeftInterrupted;

  Running(Executable work) {
    thread =
        Thread.ofPlatform()
            .daemon()
            .name("arrayfuse-caller")
            .unstarted(
                () -> {
                  try {
                    work.execute();
                  } catch (Throwable e) {
                    thrown = e;
                  }
                  wasLeftInterrupted = Thread.currentThread().isInterrupted();
                });
  }

  /// Starts, and returns when that many threads are in a class whose name holds `place`.
  Running reach(String place, int threads) throws InterruptedException {
    thread.start();
    for (int seen = 0; seen < 3; seen = threadsIn(place).size() >= threads ? seen + 1 : 0) {
      thread.join(10);
      assertFalse(thread.getState() == Thread.State.TERMINATED, () -> "it ended: " + thrown);
    }
    return this;
  }

  void assertStopsOnInterrupt() throws InterruptedException {
    thread.interrupt();
    assertEndsWith("INTERRUPTED");
  }

  /// The thread keeps an interrupt only if it was the test's, and nothing works for it any longer.
  void assertEndsWith(String condition) throws InterruptedException {
    thread.join();
    ArrayFuseException error = assertInstanceOf(ArrayFuseException.class, thrown);
    assertEquals(condition, error.condition(), error.getMessage());
    assertEquals(List.of(), List.of(error.getSuppressed()));
    assertEquals(condition.equals("INTERRUPTED"), wasLeftInterrupted);
    assertNothingRuns();
  }

  static void assertNothingRuns() {
    for (String place : List.of("arrayfuse.internal.hof", "arrayfuse.internal.cpu", "expr.eval")) {
      assertEquals(List.of(), threadsIn(place));
    }
  }

  private static List<String> threadsIn(String place) {
    return Thread.getAllStackTraces().entrySet().stream()
        .filter(entry -> entry.getKey().getName().startsWith("arrayfuse-"))
        .filter(
            entry ->
                Arrays.stream(entry.getValue())
                    .anyMatch(frame -> frame.getClassName().contains(place)))
        .map(entry -> entry.getKey().getName())
        .toList();
  }
}
