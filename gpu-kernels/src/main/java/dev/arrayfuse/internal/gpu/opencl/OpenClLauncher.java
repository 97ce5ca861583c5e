package dev.arrayfuse.internal.gpu.opencl;

import static dev.arrayfuse.internal.gpu.opencl.StatusCodes.check;
import static org.lwjgl.opencl.CL10.CL_CONTEXT_PLATFORM;
import static org.lwjgl.opencl.CL10.CL_MEM_READ_WRITE;
import static org.lwjgl.opencl.CL10.clCreateBuffer;
import static org.lwjgl.opencl.CL10.clCreateCommandQueue;
import static org.lwjgl.opencl.CL10.clCreateContext;
import static org.lwjgl.opencl.CL10.clReleaseMemObject;

import dev.arrayfuse.internal.columnar.memory.BlockSource;
import dev.arrayfuse.internal.gpu.launch.CommandQueue;
import dev.arrayfuse.internal.gpu.launch.DeviceBuffer;
import dev.arrayfuse.internal.gpu.launch.Kernel;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.Traits;
import java.nio.IntBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;

/// One OpenCL device. Its context is made on first use, and lives as long as the process.
final class OpenClLauncher implements Launcher {
  private final long platform;
  private final long device;
  private final Traits traits;
  private final String flags;
  private final BlockSource pinned;
  private long context;

  /// @param simulator whether it is Oclgrind, which cannot run all that its optimizer emits
  OpenClLauncher(long platform, long device, Traits traits, boolean simulator) {
    this.platform = platform;
    this.device = device;
    this.traits = traits;
    this.pinned = new MappedMemory(this::context, device);
    this.flags = traits.compilerFlags() + (simulator ? " -cl-opt-disable" : "");
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Kernel build(String source, String entryPoint) {
    return OpenClKernel.build(context(), device, source, entryPoint, flags);
  }

  @Override
  public DeviceBuffer newBuffer(long bytes) {
    IntBuffer status = BufferUtils.createIntBuffer(1);
    long buffer = clCreateBuffer(context(), CL_MEM_READ_WRITE, bytes, status);
    check(status.get(0), "allocate " + bytes + " bytes");
    return new DeviceBuffer(buffer, bytes);
  }

  @Override
  public void free(DeviceBuffer buffer) {
    clReleaseMemObject(buffer.handle());
  }

  @Override
  public CommandQueue openQueue() {
    IntBuffer status = BufferUtils.createIntBuffer(1);
    long queue = clCreateCommandQueue(context(), device, 0, status);
    check(status.get(0), "create a queue");
    return new OpenClQueue(queue);
  }

  @Override
  public BlockSource pinnedMemory() {
    return pinned;
  }

  private synchronized long context() {
    if (context == 0) {
      PointerBuffer properties = BufferUtils.createPointerBuffer(3);
      properties.put(0, CL_CONTEXT_PLATFORM).put(1, platform);
      IntBuffer status = BufferUtils.createIntBuffer(1);
      long created = clCreateContext(properties, device, null, 0, status);
      check(status.get(0), "be opened");
      context = created;
    }
    return context;
  }
}
