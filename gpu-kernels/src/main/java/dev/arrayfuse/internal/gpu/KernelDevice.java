package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.gpu.kernel.Chore;
import dev.arrayfuse.internal.gpu.kernel.KernelGenerator;
import dev.arrayfuse.internal.gpu.kernel.KernelPlan;
import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import dev.arrayfuse.internal.gpu.launch.Kernel;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.Traits;
import dev.arrayfuse.internal.hof.backend.Batch;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import dev.arrayfuse.internal.hof.backend.Executable;
import dev.arrayfuse.internal.hof.backend.Residency;
import dev.arrayfuse.internal.hof.backend.Resident;
import dev.arrayfuse.internal.hof.backend.Tally;
import dev.arrayfuse.internal.hof.backend.WantedRows;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/// A device that runs generated kernels, through any launcher.
final class KernelDevice implements Device {
  /// For tests: the work-group size of the plans compiled from now on.
  static final String GROUP_SIZE_PROPERTY = "arrayfuse.internal.gpu.groupSize";

  /// For tests: lowers the bytes that a batch may use.
  static final String MEMORY_PROPERTY = "arrayfuse.internal.gpu.memory";

  private static final int GROUP_SIZE = 256;

  private final Launcher launcher;
  private final Traits traits;
  private final long batchBytes;
  private final PinnedMemory pinned;
  private final SessionPool sessions;
  private final DeviceCopies copies;
  private final Map<KernelTarget, SupportKernels> supports = new HashMap<>();
  private @Nullable Speeds speeds;

  KernelDevice(Launcher launcher) {
    this.launcher = launcher;
    this.traits = launcher.traits();
    // Half is for resident tables. The rest is a heap for each batch, and one that is being moved.
    this.batchBytes =
        Math.min(traits.largestBuffer(), traits.memoryBytes() / 2 / (SessionPool.CONCURRENCY + 1));
    this.pinned = new PinnedMemory(launcher.pinnedMemory());
    this.sessions = new SessionPool(launcher, pinned);
    this.copies = new DeviceCopies(launcher);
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
  public int concurrency() {
    return SessionPool.CONCURRENCY;
  }

  @Override
  public boolean mayKeep(Residency residency, long bytes) {
    return copies.mayKeep(residency, bytes);
  }

  @Override
  public BlockPool resultPool() {
    return pinned.pool();
  }

  @Override
  public synchronized Speeds speeds() {
    if (speeds == null) {
      long start = System.nanoTime();
      // The time to build this kernel stands for a plan's.
      launcher.build(Chore.source(target()), Chore.ENTRY_POINT).close();
      double build = (System.nanoTime() - start) / 1e9;
      speeds =
          sessions.use(
              support(target()), new Tally(), session -> new Speedometer(session).measure(build));
    }
    return speeds;
  }

  @Override
  public OptionalDouble memoryBytesPerSecond() {
    return OptionalDouble.of(
        sessions.use(
            support(target()),
            new Tally(),
            session -> new Speedometer(session).memory(batchBytes)));
  }

  @Override
  public String source(Program program) {
    return KernelGenerator.generate(program, target()).source();
  }

  @Override
  public Executable compile(Program program) {
    return new Compiled(program, null);
  }

  @Override
  public Executable compile(Program program, WantedRows wanted) {
    return new Compiled(program, wanted);
  }

  private final class Compiled implements Executable {
    private final @Nullable WantedRows wanted;
    private final KernelBuild<BuiltPlan> build;
    private final AtomicBoolean closed = new AtomicBoolean();

    Compiled(Program program, @Nullable WantedRows wanted) {
      KernelTarget target = target();
      this.wanted = wanted;
      this.build = new KernelBuild<>(() -> build(program, target));
      sessions.join();
    }

    @Override
    public boolean keep(Resident rows, Tally tally) {
      return build.await().inputs().keep(rows, tally);
    }

    @Override
    public boolean run(Batch batch) {
      BuiltPlan built = build.await();
      try {
        return sessions.use(
            built.support(),
            batch.tally(),
            session -> new BatchRun(built, wanted, session, memoryBytes(), batch).run());
      } catch (DeviceException e) {
        copies.emptyAll();
        throw e;
      }
    }

    @Override
    public void close() {
      if (!closed.getAndSet(true)) {
        build.release(BuiltPlan::close);
        sessions.leave();
      }
    }
  }

  /// A kernel that needs many registers allows smaller work-groups than its device does.
  private BuiltPlan build(Program program, KernelTarget wanted) {
    SupportKernels support = support(wanted);
    KernelPlan plan = KernelGenerator.generate(program, support.target());
    Kernel kernel = launcher.build(plan.source(), KernelGenerator.ENTRY_POINT);
    long largest = kernel.largestGroup();
    if (largest < support.target().groupSize()) {
      kernel.close();
      return build(program, within(largest));
    }
    return new BuiltPlan(
        plan, kernel, support, new KnownBits(plan), new InputSupply(plan.inputs(), copies));
  }

  private SupportKernels support(KernelTarget target) {
    SupportKernels support;
    synchronized (supports) {
      support = supports.computeIfAbsent(target, _ -> SupportKernels.build(launcher, target));
    }
    return support.largestGroup() < target.groupSize()
        ? support(within(support.largestGroup()))
        : support;
  }

  private KernelTarget within(long largestGroup) {
    if (largestGroup < KernelTarget.SMALLEST_GROUP) {
      throw new DeviceException("the driver allows a kernel work-groups of only " + largestGroup);
    }
    return new KernelTarget((int) Long.highestOneBit(largestGroup), traits.doubles());
  }

  Launcher driver() {
    return launcher;
  }

  KernelTarget target() {
    return within(
        Math.min(Integer.getInteger(GROUP_SIZE_PROPERTY, GROUP_SIZE), traits.largestGroup()));
  }
}
