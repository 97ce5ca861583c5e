package dev.arrayfuse.internal.gpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.gpu.kernel.KernelGenerator;
import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import dev.arrayfuse.internal.gpu.kernel.KernelText;
import dev.arrayfuse.internal.gpu.kernel.Support;
import dev.arrayfuse.internal.gpu.launch.Kernels;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.Session;
import dev.arrayfuse.internal.hof.backend.Device;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/// Times a device's transfers, launches and arithmetic.
final class Speedometer {
  private static final int BYTES = 8 << 20;
  private static final int REPEATS = 3;

  /// Work is doubled until it takes this long, which a launch's own cost is small beside.
  private static final double ENOUGH_SECONDS = 0.004;

  private static final int ROUNDS_CELL = 0;
  private static final int RESULTS_CELL = 1;
  private static final int OPERATIONS_PER_ROUND = 4;

  private final Session session;
  private final MemorySegment host;
  private final long results;

  private Speedometer(Session session, MemorySegment host, long results) {
    this.results = results;
    this.session = session;
    this.host = host;
  }

  static Device.Speeds measure(Launcher launcher, KernelTarget target, BlockPool resultPool) {
    String empty =
        KernelText.prelude(target)
            + "KERNEL("
            + KernelGenerator.ENTRY_POINT
            + ") { SIGN_RECEIPT(); }\n";
    long start = System.nanoTime();
    try (Arena arena = Arena.ofConfined();
        BufferAllocator allocator = new RootAllocator();
        Workspace memory = new Workspace(allocator);
        Kernels kernels = launcher.build(empty, target);
        Session session = kernels.open()) {
      session.grow(BYTES, 0);
      long results = memory.allocate(BYTES, resultPool).memoryAddress();
      return new Speedometer(session, arena.allocate(BYTES, Session.ALIGNMENT), results)
          .measure(target, start);
    }
  }

  private Device.Speeds measure(KernelTarget target, long start) {
    // TornadoVM builds a kernel when it first runs, and an upload must come first.
    session.upload(host.address(), 0, Session.ALIGNMENT);
    double launch = seconds(() -> session.launch(Session.Kernel.STAGE, 1));
    double build = (System.nanoTime() - start) / 1e9;
    double up = seconds(() -> session.upload(host.address(), 0, BYTES));
    double down = seconds(() -> session.download(0, results, BYTES));
    int items = BYTES / Integer.BYTES / 4;
    for (int rounds = 4; ; rounds *= 4) {
      double spin = spin(target.groups(items), rounds);
      if (spin > launch + ENOUGH_SECONDS || rounds >= 1 << 20) {
        return new Device.Speeds(
            BYTES / up,
            BYTES / down,
            launch,
            (double) items * rounds * OPERATIONS_PER_ROUND / spin,
            build);
      }
    }
  }

  private double spin(int groups, int rounds) {
    host.setAtIndex(JAVA_LONG, ROUNDS_CELL, rounds);
    host.setAtIndex(JAVA_LONG, RESULTS_CELL, Session.ALIGNMENT);
    session.upload(host.address(), 0, Session.ALIGNMENT);
    return seconds(
        () ->
            session.launch(
                Session.Kernel.SUPPORT,
                groups,
                Support.SPIN.code(),
                RESULTS_CELL,
                RESULTS_CELL,
                ROUNDS_CELL));
  }

  /// The best of a few tries, since the first builds kernels and touches pages.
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
