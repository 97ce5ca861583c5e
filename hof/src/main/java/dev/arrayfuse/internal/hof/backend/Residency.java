package dev.arrayfuse.internal.hof.backend;

import java.util.ArrayList;
import java.util.List;

/// The lifetime of some memory that never changes. A device may keep a copy of it until it is
/// closed. Many threads may use it at once.
public final class Residency implements AutoCloseable {
  private final List<Runnable> releases = new ArrayList<>();
  private boolean closed;

  /// Has a copy released when this is closed.
  ///
  /// @return false if it is closed already, so that no copy may be kept
  public synchronized boolean onClose(Runnable release) {
    return !closed && releases.add(release);
  }

  /// A batch that is running keeps the copies that it reads until it ends.
  @Override
  public void close() {
    List<Runnable> due;
    synchronized (this) {
      closed = true;
      due = List.copyOf(releases);
      releases.clear();
    }
    due.forEach(Runnable::run);
  }
}
