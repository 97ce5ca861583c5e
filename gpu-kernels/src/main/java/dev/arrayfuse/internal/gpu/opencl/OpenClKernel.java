package dev.arrayfuse.internal.gpu.opencl;

import static dev.arrayfuse.internal.gpu.opencl.StatusCodes.check;
import static org.lwjgl.opencl.CL10.CL_BUILD_PROGRAM_FAILURE;
import static org.lwjgl.opencl.CL10.CL_KERNEL_WORK_GROUP_SIZE;
import static org.lwjgl.opencl.CL10.CL_PROGRAM_BUILD_LOG;
import static org.lwjgl.opencl.CL10.clBuildProgram;
import static org.lwjgl.opencl.CL10.clCreateKernel;
import static org.lwjgl.opencl.CL10.clCreateProgramWithSource;
import static org.lwjgl.opencl.CL10.clEnqueueNDRangeKernel;
import static org.lwjgl.opencl.CL10.clGetKernelWorkGroupInfo;
import static org.lwjgl.opencl.CL10.clGetProgramBuildInfo;
import static org.lwjgl.opencl.CL10.clReleaseKernel;
import static org.lwjgl.opencl.CL10.clReleaseProgram;
import static org.lwjgl.opencl.CL10.clSetKernelArg1l;
import static org.lwjgl.opencl.CL10.clSetKernelArg1p;

import dev.arrayfuse.internal.gpu.launch.CommandQueue;
import dev.arrayfuse.internal.gpu.launch.DeviceBuffer;
import dev.arrayfuse.internal.gpu.launch.Kernel;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryUtil;

/// A program and its one kernel.
public final class OpenClKernel implements Kernel {
  private final long device;
  private final long program;
  private final long kernel;
  private final PointerBuffer globalSize = BufferUtils.createPointerBuffer(1);
  private final PointerBuffer localSize = BufferUtils.createPointerBuffer(1);
  private boolean closed;

  private OpenClKernel(long device, long program, long kernel) {
    this.device = device;
    this.program = program;
    this.kernel = kernel;
  }

  static Kernel build(long context, long device, String source, String entryPoint, String flags) {
    IntBuffer status = BufferUtils.createIntBuffer(1);
    long program = clCreateProgramWithSource(context, source, status);
    check(status.get(0), "take the kernels");
    try {
      int built = Signals.keeping(() -> clBuildProgram(program, device, flags, null, 0));
      if (built == CL_BUILD_PROGRAM_FAILURE) {
        throw new DeviceException("the driver rejects the kernels:\n" + buildLog(program, device));
      }
      check(built, "build the kernels");
      long kernel = clCreateKernel(program, entryPoint, status);
      check(status.get(0), "create a kernel");
      return new OpenClKernel(device, program, kernel);
    } catch (RuntimeException e) {
      clReleaseProgram(program);
      throw e;
    }
  }

  private static String buildLog(long program, long device) {
    PointerBuffer size = BufferUtils.createPointerBuffer(1);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, (ByteBuffer) null, size);
    ByteBuffer log = BufferUtils.createByteBuffer((int) size.get(0) + 1);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, log, null);
    return MemoryUtil.memUTF8(log).trim();
  }

  @Override
  public long largestGroup() {
    return largestGroup(kernel, device);
  }

  /// As [Kernel#largestGroup], for any `cl_kernel`.
  public static long largestGroup(long kernel, long device) {
    PointerBuffer size = BufferUtils.createPointerBuffer(1);
    check(
        clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, size, null),
        "describe a kernel");
    return size.get(0);
  }

  /// The driver copies the arguments as it queues the launch, so only until then do others wait.
  synchronized void enqueue(
      long queue, int groups, int groupSize, List<DeviceBuffer> buffers, long[] numbers) {
    if (closed) {
      throw new IllegalStateException("the kernel is closed");
    }
    int argument = 0;
    for (DeviceBuffer buffer : buffers) {
      check(clSetKernelArg1p(kernel, argument++, buffer.handle()), "take an argument");
    }
    for (long number : Arrays.copyOf(numbers, CommandQueue.NUMBERS)) {
      check(clSetKernelArg1l(kernel, argument++, number), "take an argument");
    }
    globalSize.put(0, (long) groups * groupSize);
    localSize.put(0, groupSize);
    check(
        clEnqueueNDRangeKernel(queue, kernel, 1, null, globalSize, localSize, null, null),
        "launch a kernel");
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      clReleaseKernel(kernel);
      clReleaseProgram(program);
    }
  }
}
