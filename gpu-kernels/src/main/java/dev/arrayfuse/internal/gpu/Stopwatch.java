package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.gpu.launch.CommandQueue;
import dev.arrayfuse.internal.hof.backend.Phases;
import dev.arrayfuse.internal.hof.backend.Phases.Phase;
import org.jspecify.annotations.Nullable;

/// Times the phases of one batch on a queue, if that was asked for.
final class Stopwatch {
  private final CommandQueue queue;
  private final Phases phases;
  private @Nullable Phase current;
  private long start;

  Stopwatch(CommandQueue queue, Phases phases) {
    this.queue = queue;
    this.phases = phases;
  }

  /// Called before work of that phase is queued.
  void enter(Phase phase) {
    if (phases.isTiming() && phase != current) {
      if (current != null) {
        await();
      }
      current = phase;
      start = System.nanoTime();
    }
  }

  /// Waits for the queue, which ends the phase.
  void await() {
    queue.await();
    if (current != null) {
      phases.add(current, System.nanoTime() - start);
      current = null;
    }
  }
}
