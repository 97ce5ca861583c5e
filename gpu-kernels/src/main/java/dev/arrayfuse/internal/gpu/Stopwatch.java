package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.gpu.launch.Session;
import dev.arrayfuse.internal.hof.backend.Phases;
import dev.arrayfuse.internal.hof.backend.Phases.Phase;
import org.jspecify.annotations.Nullable;

/// Times the phases of one batch on a session, if that was asked for.
final class Stopwatch {
  private final Session session;
  private final Phases phases;
  private @Nullable Phase current;
  private long start;

  Stopwatch(Session session, Phases phases) {
    this.session = session;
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

  /// Waits for the session, which ends the phase.
  void await() {
    session.await();
    if (current != null) {
      phases.add(current, System.nanoTime() - start);
      current = null;
    }
  }
}
