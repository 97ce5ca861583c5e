package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.columnar.memory.BlockSource;
import dev.arrayfuse.internal.gpu.kernel.KernelGenerator;
import dev.arrayfuse.internal.gpu.launch.CommandQueue;
import dev.arrayfuse.internal.gpu.launch.DeviceBuffer;
import dev.arrayfuse.internal.gpu.launch.Kernel;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.Traits;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.it.gpu.Gpu;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/// A real device through its own launcher, which a test may watch and change. It counts what is
/// open, and builds each source only once.
public class Wrapped implements Launcher {
  /// The calls that can fail.
  public enum Call {
    BUILD,
    NEW_BUFFER,
    OPEN_QUEUE,
    UPLOAD,
    DOWNLOAD,
    LAUNCH,
    AWAIT
  }

  private record Source(Launcher launcher, String text) {}

  private static final Map<Source, Kernel> BUILT = new ConcurrentHashMap<>();

  private Launcher real;
  private final Set<DeviceBuffer> buffers = ConcurrentHashMap.newKeySet();
  private final AtomicInteger programs = new AtomicInteger();
  private final AtomicInteger queues = new AtomicInteger();
  private Device device;

  /// The best device, through this. Without one the test is skipped.
  public synchronized Device device() {
    if (device == null) {
      real = ((KernelDevice) Gpu.device()).driver();
      device = new KernelDevice(this);
    }
    return device;
  }

  /// The kernels of plans. The others last as long as the process.
  public int programs() {
    return programs.get();
  }

  public int buffers() {
    return buffers.size();
  }

  public long bufferBytes() {
    return buffers.stream().mapToLong(DeviceBuffer::bytes).sum();
  }

  public int openResources() {
    return programs() + buffers() + queues.get();
  }

  /// Runs on the calling thread before each call.
  protected void before(Call call) {}

  protected long largestGroup(long own) {
    return own;
  }

  /// Whether the kernels of plans are really built and freed.
  protected boolean buildsAnew() {
    return false;
  }

  @Override
  public Traits traits() {
    return real.traits();
  }

  @Override
  public Kernel build(String source, String entryPoint) {
    before(Call.BUILD);
    int ofPlan = entryPoint.equals(KernelGenerator.ENTRY_POINT) ? 1 : 0;
    boolean isOwn = ofPlan == 1 && buildsAnew();
    Kernel kernel =
        isOwn
            ? real.build(source, entryPoint)
            : BUILT.computeIfAbsent(new Source(real, source), _ -> real.build(source, entryPoint));
    programs.addAndGet(ofPlan);
    return new Built(
        kernel,
        largestGroup(kernel.largestGroup()),
        () -> {
          programs.addAndGet(-ofPlan);
          if (isOwn) {
            kernel.close();
          }
        });
  }

  private record Built(Kernel real, long largestGroup, Runnable release) implements Kernel {
    @Override
    public void close() {
      release.run();
    }
  }

  @Override
  public DeviceBuffer newBuffer(long bytes) {
    before(Call.NEW_BUFFER);
    DeviceBuffer buffer = real.newBuffer(bytes);
    buffers.add(buffer);
    return buffer;
  }

  @Override
  public void free(DeviceBuffer buffer) {
    if (!buffers.remove(buffer)) {
      throw new AssertionError("A buffer is freed twice");
    }
    real.free(buffer);
  }

  @Override
  public BlockSource pinnedMemory() {
    return real.pinnedMemory();
  }

  @Override
  public CommandQueue openQueue() {
    before(Call.OPEN_QUEUE);
    CommandQueue queue = real.openQueue();
    queues.incrementAndGet();
    return new CommandQueue() {
      @Override
      public void upload(long address, DeviceBuffer buffer, long offset, long bytes) {
        before(Call.UPLOAD);
        queue.upload(address, buffer, offset, bytes);
      }

      @Override
      public void download(DeviceBuffer buffer, long offset, long address, long bytes) {
        before(Call.DOWNLOAD);
        queue.download(buffer, offset, address, bytes);
      }

      @Override
      public void launch(
          Kernel kernel, int groups, int groupSize, List<DeviceBuffer> given, long... numbers) {
        before(Call.LAUNCH);
        if (groupSize > kernel.largestGroup()) {
          throw new AssertionError("A work-group of " + groupSize + " is too large for its kernel");
        }
        queue.launch(((Built) kernel).real(), groups, groupSize, given, numbers);
      }

      @Override
      public void await() {
        before(Call.AWAIT);
        queue.await();
      }

      @Override
      public void close() {
        queues.decrementAndGet();
        queue.close();
      }
    };
  }
}
