package dev.arrayfuse.internal.hof.backend;

import java.util.concurrent.atomic.AtomicLongArray;

/// Where a device's time goes. It is measured only on request, since the device must then finish
/// each phase before the next is queued.
public final class Phases {
  public enum Phase {
    UPLOAD,
    KERNELS,
    DOWNLOAD
  }

  private final AtomicLongArray nanos = new AtomicLongArray(Phase.values().length);
  private volatile boolean timing;

  public void startTiming() {
    timing = true;
  }

  public boolean isTiming() {
    return timing;
  }

  @SuppressWarnings("EnumOrdinal") // The array is indexed by nothing else.
  public void add(Phase phase, long elapsedNanos) {
    nanos.addAndGet(phase.ordinal(), elapsedNanos);
  }

  @SuppressWarnings("EnumOrdinal")
  public long nanos(Phase phase) {
    return nanos.get(phase.ordinal());
  }
}
