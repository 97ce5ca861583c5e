package dev.arrayfuse.internal.gpu.tornado;

import dev.arrayfuse.internal.columnar.memory.BlockSource;
import dev.arrayfuse.internal.gpu.kernel.KernelText;
import dev.arrayfuse.internal.gpu.launch.CommandQueue;
import dev.arrayfuse.internal.gpu.launch.DeviceBuffer;
import dev.arrayfuse.internal.gpu.launch.Kernel;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.Traits;
import dev.arrayfuse.internal.gpu.opencl.MappedMemory;
import dev.arrayfuse.internal.gpu.opencl.OpenClKernel;
import dev.arrayfuse.internal.gpu.opencl.Signals;
import dev.arrayfuse.internal.gpu.tornado.TornadoApi.CompiledKernel;
import dev.arrayfuse.internal.gpu.tornado.TornadoApi.CompiledProgram;
import dev.arrayfuse.internal.gpu.tornado.TornadoApi.DeviceContext;
import dev.arrayfuse.internal.gpu.tornado.TornadoApi.PlatformContext;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/// One of TornadoVM's devices.
final class TornadoLauncher implements Launcher {
  /// `CL_MEM_READ_WRITE`, in both back ends.
  private static final long READ_WRITE = 1;

  private final DeviceContext context;
  private final PlatformContext platform;
  private final Traits traits;
  private final boolean isCuda;
  private final BlockSource pinned;
  private @Nullable PlanThread releases;

  TornadoLauncher(DeviceContext context, Traits traits, boolean isCuda) {
    this.context = context;
    this.platform = context.getPlatformContext();
    this.traits = traits;
    this.isCuda = isCuda;
    this.pinned =
        isCuda
            ? new RegisteredMemory(TornadoApi.asCuda(platform))
            : new MappedMemory(platform::getContextId, context.getDeviceId());
  }

  @Override
  public Traits traits() {
    return traits;
  }

  /// The CUDA back end ignores the flags, so its source spells each float operation exactly.
  @Override
  public Kernel build(String source, String entryPoint) {
    byte[] text = (KernelText.WITH_RECEIPTS + source).getBytes(StandardCharsets.US_ASCII);
    CompiledProgram program = context.createProgramWithSource(text, new long[] {text.length});
    Runnable cleanup = () -> releases().release(program::cleanup);
    try {
      long device = context.getDeviceId();
      Enum<?> status =
          Signals.keeping(
              () -> {
                program.build(traits.compilerFlags());
                return program.getStatus(device);
              });
      if (!status.name().equals("CL_BUILD_SUCCESS")) {
        throw new DeviceException(
            "the driver rejects the kernels:\n" + program.getBuildLog(device));
      }
      CompiledKernel kernel = program.clCreateKernel(entryPoint);
      long id = kernel.getOclKernelID();
      if (id == 0) {
        throw new DeviceException("TornadoVM's device could not create a kernel");
      }
      // CUDA's compiler makes the kernel fit the launch bounds in its source.
      long largestGroup = isCuda ? traits.largestGroup() : OpenClKernel.largestGroup(id, device);
      return new TornadoKernel(kernel, largestGroup, cleanup);
    } catch (RuntimeException e) {
      cleanup.run();
      throw e;
    }
  }

  @Override
  public DeviceBuffer newBuffer(long bytes) {
    long buffer = platform.createBuffer(READ_WRITE, bytes).getBuffer();
    if (buffer == 0) {
      throw new DeviceException("TornadoVM's device could not allocate " + bytes + " bytes");
    }
    return new DeviceBuffer(buffer, bytes);
  }

  @Override
  public void free(DeviceBuffer buffer) {
    releases().release(() -> platform.releaseBuffer(buffer.handle()));
  }

  @Override
  public CommandQueue openQueue() {
    return new TornadoQueue(this, context, !isCuda);
  }

  @Override
  public BlockSource pinnedMemory() {
    return pinned;
  }

  private synchronized PlanThread releases() {
    if (releases == null) {
      releases = new PlanThread(context);
    }
    return releases;
  }
}
