package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.gpu.kernel.Chore;
import dev.arrayfuse.internal.hof.backend.Device;

/// Times a device's transfers, launches, arithmetic and memory.
record Speedometer(Session session) {
  private static final int BYTES = 16 << 20;

  /// More than any cache holds.
  private static final long MEMORY_BYTES = 512 << 20;

  private static final int REPEATS = 3;

  /// Work is multiplied until it takes this long, which a launch's own cost is small beside.
  private static final double ENOUGH_SECONDS = 0.004;

  private static final int SPINNING_ITEMS = 1 << 19;
  private static final int OPERATIONS_PER_ROUND = 4;

  Device.Speeds measure(double buildSeconds) {
    session.reserve(BYTES, BYTES, 0);
    long host = session.borrow(BYTES);
    double launch = seconds(() -> session.run(Chore.SPIN, 1, 0));
    double up = seconds(() -> session.upload(host, session.heap(), 0, BYTES));
    double down = seconds(() -> session.download(0, host, BYTES));
    for (int rounds = 4; ; rounds *= 4) {
      double spin = spin(rounds);
      if (spin > launch + ENOUGH_SECONDS || rounds >= 1 << 20) {
        return new Device.Speeds(
            BYTES / up,
            BYTES / down,
            launch,
            (double) SPINNING_ITEMS * rounds * OPERATIONS_PER_ROUND / spin,
            buildSeconds);
      }
    }
  }

  /// The bytes in a second of a kernel that copies one half of a heap to the other.
  double memory(long largestHeap) {
    long words = Math.min(MEMORY_BYTES, largestHeap) / 2 / Long.BYTES;
    long bytes = 2 * words * Long.BYTES;
    session.reserve(bytes, bytes, 0);
    // Pages that were never written may all be one page.
    session.run(Chore.SPIN, words * 2, 0);
    return bytes / seconds(() -> session.run(Chore.COPY, words, bytes / 2));
  }

  private double spin(int rounds) {
    return seconds(() -> session.run(Chore.SPIN, SPINNING_ITEMS, rounds));
  }

  /// The best of a few tries, since the first finishes building kernels and touches pages.
  private double seconds(Runnable work) {
    long best = Long.MAX_VALUE;
    for (int i = 0; i < REPEATS; i++) {
      long start = System.nanoTime();
      work.run();
      session.await();
      best = Math.min(best, System.nanoTime() - start);
    }
    return Math.max(best, 1) / 1e9;
  }
}
