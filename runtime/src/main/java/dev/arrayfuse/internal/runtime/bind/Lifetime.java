package dev.arrayfuse.internal.runtime.bind;

/// Frees what calls and streams share, once it is closed and the last of them has ended.
public final class Lifetime {
  private final String subject;
  private final Runnable free;
  private int users;
  private boolean closed;

  /// @param subject how an error speaks of it
  public Lifetime(String subject, Runnable free) {
    this.subject = subject;
    this.free = free;
  }

  public synchronized void enter() {
    if (closed) {
      throw new IllegalStateException(subject + " is closed");
    }
    users++;
  }

  public synchronized void exit() {
    if (--users == 0 && closed) {
      free.run();
    }
  }

  public synchronized void close() {
    if (!closed && users == 0) {
      free.run();
    }
    closed = true;
  }
}
