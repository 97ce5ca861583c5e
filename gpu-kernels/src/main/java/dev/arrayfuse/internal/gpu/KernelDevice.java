package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.gpu.kernel.KernelGenerator;
import dev.arrayfuse.internal.gpu.kernel.KernelPlan;
import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.Traits;
import dev.arrayfuse.internal.hof.backend.Batch;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.Executable;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Value;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A device that runs generated kernels, through any launcher.
final class KernelDevice implements Device {
  /// For tests: the work-group size of the plans compiled from now on.
  static final String GROUP_SIZE_PROPERTY = "arrayfuse.internal.gpu.groupSize";

  /// For tests: lowers the bytes that a batch may use.
  static final String MEMORY_PROPERTY = "arrayfuse.internal.gpu.memory";

  private static final String PINNED_PROPERTY = "arrayfuse.gpu.pinnedBytes";
  private static final int GROUP_SIZE = 256;

  private final Launcher launcher;
  private final Traits traits;
  private final long batchBytes;
  private final SessionPool pool;
  private final BlockPool resultPool;
  private @Nullable Speeds speeds;

  KernelDevice(Launcher launcher) {
    this.launcher = launcher;
    this.traits = launcher.traits();
    // A heap for each batch, one for a heap that is being moved, and as much for other programs.
    this.batchBytes =
        Math.min(traits.largestBuffer(), traits.memoryBytes() / (traits.concurrency() + 2));
    this.pool = new SessionPool(traits.concurrency(), batchBytes * (traits.concurrency() + 1));
    long pinnedBytes = Long.getLong(PINNED_PROPERTY, BlockPool.DEFAULT_LIMIT);
    this.resultPool =
        launcher
            .pinnedMemory()
            .map(source -> BlockPool.bounded(source, pinnedBytes))
            .orElse(BlockPool.SHARED);
  }

  @Override
  public String name() {
    return traits.name();
  }

  @Override
  public boolean isGpu() {
    return traits.isGpu();
  }

  @Override
  public String launcher() {
    return traits.launcher();
  }

  @Override
  public List<String> missingFeatures() {
    return Feature.missing(traits).map(Feature::description).toList();
  }

  @Override
  public Optional<String> lacks(Value value) {
    return Feature.lacked(traits, value);
  }

  @Override
  public long memoryBytes() {
    return Math.min(batchBytes, Long.getLong(MEMORY_PROPERTY, batchBytes));
  }

  @Override
  public BlockPool resultPool() {
    return resultPool;
  }

  @Override
  public synchronized Speeds speeds() {
    if (speeds == null) {
      speeds = Speedometer.measure(launcher, target(), resultPool);
    }
    return speeds;
  }

  @Override
  public String source(Program program) {
    return KernelGenerator.generate(program, target()).source();
  }

  @Override
  public Executable compile(Program program) {
    KernelTarget target = target();
    KernelPlan plan = KernelGenerator.generate(program, target);
    KernelBuild build = new KernelBuild(() -> launcher.build(plan.source(), target));
    KnownBits knownBits = new KnownBits(plan);
    return new Executable() {
      @Override
      public boolean run(Batch batch) {
        Map<Value, Boolean> known = knownBits.in(batch);
        try (Arena arena = Arena.ofConfined()) {
          return pool.use(
              build.await(),
              lease -> new BatchRun(plan, target, lease, memoryBytes(), batch, known, arena).run());
        }
      }

      @Override
      public void close() {
        build.release(
            kernels -> {
              pool.discard(kernels);
              kernels.close();
            });
      }
    };
  }

  Launcher driver() {
    return launcher;
  }

  KernelTarget target() {
    int wanted = Integer.getInteger(GROUP_SIZE_PROPERTY, GROUP_SIZE);
    return new KernelTarget(
        Integer.highestOneBit((int) Math.min(wanted, traits.largestGroup())), traits.doubles());
  }
}
