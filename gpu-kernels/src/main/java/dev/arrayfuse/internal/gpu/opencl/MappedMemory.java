package dev.arrayfuse.internal.gpu.opencl;

import static org.lwjgl.opencl.CL10.CL_MAP_READ;
import static org.lwjgl.opencl.CL10.CL_MAP_WRITE;
import static org.lwjgl.opencl.CL10.CL_MEM_ALLOC_HOST_PTR;
import static org.lwjgl.opencl.CL10.CL_MEM_READ_WRITE;
import static org.lwjgl.opencl.CL10.CL_TRUE;
import static org.lwjgl.opencl.CL10.clCreateBuffer;
import static org.lwjgl.opencl.CL10.clCreateCommandQueue;
import static org.lwjgl.opencl.CL10.clFinish;
import static org.lwjgl.opencl.CL10.clReleaseMemObject;
import static org.lwjgl.opencl.CL10.nclEnqueueMapBuffer;
import static org.lwjgl.opencl.CL10.nclEnqueueUnmapMemObject;

import dev.arrayfuse.internal.columnar.memory.BlockSource;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.lwjgl.BufferUtils;

/// Host memory that the device writes directly, whereas any other is filled through a buffer of the
/// driver's. OpenCL gives it only as a buffer that stays mapped, and that no kernel uses.
public final class MappedMemory implements BlockSource {
  private final LongSupplier context;
  private final long device;
  private final IntBuffer status = BufferUtils.createIntBuffer(1);
  private final Map<Long, Long> buffersByAddress = new HashMap<>();
  private long queue;

  public MappedMemory(LongSupplier context, long device) {
    this.context = context;
    this.device = device;
  }

  @Override
  public synchronized long allocate(long bytes) {
    if (queue == 0) {
      queue = clCreateCommandQueue(context.getAsLong(), device, 0, status);
    }
    long flags = CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR;
    long buffer = queue == 0 ? 0 : clCreateBuffer(context.getAsLong(), flags, bytes, status);
    if (buffer == 0) {
      return 0;
    }
    long address =
        nclEnqueueMapBuffer(
            queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, 0, 0, 0);
    if (address == 0) {
      clReleaseMemObject(buffer);
    } else {
      buffersByAddress.put(address, buffer);
    }
    return address;
  }

  @Override
  public synchronized void free(long address) {
    long buffer = Objects.requireNonNull(buffersByAddress.remove(address));
    nclEnqueueUnmapMemObject(queue, buffer, address, 0, 0, 0);
    clFinish(queue);
    clReleaseMemObject(buffer);
  }
}
