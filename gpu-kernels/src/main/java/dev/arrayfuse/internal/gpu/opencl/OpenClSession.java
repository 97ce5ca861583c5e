package dev.arrayfuse.internal.gpu.opencl;

import static dev.arrayfuse.internal.gpu.opencl.StatusCodes.check;
import static org.lwjgl.opencl.CL10.CL_MEM_READ_WRITE;
import static org.lwjgl.opencl.CL10.clCreateBuffer;
import static org.lwjgl.opencl.CL10.clCreateCommandQueue;
import static org.lwjgl.opencl.CL10.clCreateKernel;
import static org.lwjgl.opencl.CL10.clEnqueueCopyBuffer;
import static org.lwjgl.opencl.CL10.clEnqueueNDRangeKernel;
import static org.lwjgl.opencl.CL10.clFinish;
import static org.lwjgl.opencl.CL10.clReleaseCommandQueue;
import static org.lwjgl.opencl.CL10.clReleaseKernel;
import static org.lwjgl.opencl.CL10.clReleaseMemObject;
import static org.lwjgl.opencl.CL10.clSetKernelArg1i;
import static org.lwjgl.opencl.CL10.clSetKernelArg1p;
import static org.lwjgl.opencl.CL10.nclEnqueueReadBuffer;
import static org.lwjgl.opencl.CL10.nclEnqueueWriteBuffer;

import dev.arrayfuse.internal.gpu.kernel.KernelGenerator;
import dev.arrayfuse.internal.gpu.kernel.Support;
import dev.arrayfuse.internal.gpu.launch.Session;
import java.nio.IntBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;

/// A command queue, a buffer, and kernel objects of its own, since a kernel's arguments cannot be
/// shared between threads. Transfers go straight from and to Arrow's memory, and do not block.
final class OpenClSession implements Session {
  private final long context;
  private final IntBuffer status = BufferUtils.createIntBuffer(1);
  private final PointerBuffer globalSize = BufferUtils.createPointerBuffer(1);
  private final PointerBuffer groupSize = BufferUtils.createPointerBuffer(1);
  private long queue;
  private long stageKernel;
  private long supportKernel;
  private long heap;
  private long capacity;

  private OpenClSession(long context, int groupSize) {
    this.context = context;
    this.groupSize.put(0, groupSize);
  }

  static Session open(long context, long device, long program, long support, int groupSize) {
    OpenClSession session = new OpenClSession(context, groupSize);
    try {
      session.queue = clCreateCommandQueue(context, device, 0, session.status);
      check(session.status.get(0), "create a queue");
      session.stageKernel = session.kernel(program, KernelGenerator.ENTRY_POINT);
      session.supportKernel = session.kernel(support, Support.ENTRY_POINT);
      return session;
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  @Override
  public long capacity() {
    return capacity;
  }

  @Override
  public long roomFor(long bytes) {
    return Session.align(bytes + bytes / 4);
  }

  @Override
  public void grow(long newCapacity, long kept) {
    long larger = clCreateBuffer(context, CL_MEM_READ_WRITE, newCapacity, status);
    check(status.get(0), "allocate " + newCapacity + " bytes");
    long old = heap;
    heap = larger;
    capacity = newCapacity;
    if (old != 0) {
      int copied = kept == 0 ? 0 : clEnqueueCopyBuffer(queue, old, heap, 0, 0, kept, null, null);
      // The driver keeps it until the copy is done.
      clReleaseMemObject(old);
      check(copied, "move its data");
    }
  }

  @Override
  public void upload(long address, long offset, long bytes) {
    check(
        nclEnqueueWriteBuffer(queue, heap, CL10.CL_FALSE, offset, bytes, address, 0, 0, 0),
        "receive data");
  }

  @Override
  public void download(long offset, long address, long bytes) {
    check(
        nclEnqueueReadBuffer(queue, heap, CL10.CL_FALSE, offset, bytes, address, 0, 0, 0),
        "send results");
  }

  @Override
  public void launch(Kernel which, int groups, int... arguments) {
    long kernel = which == Kernel.STAGE ? stageKernel : supportKernel;
    check(clSetKernelArg1p(kernel, 0, heap), "take an argument");
    for (int i = 0; i < ARGUMENTS; i++) {
      check(
          clSetKernelArg1i(kernel, i + 1, i < arguments.length ? arguments[i] : 0),
          "take an argument");
    }
    globalSize.put(0, groups * groupSize.get(0));
    check(
        clEnqueueNDRangeKernel(queue, kernel, 1, null, globalSize, groupSize, null, null),
        "launch a kernel");
  }

  @Override
  public void await() {
    check(clFinish(queue), "finish its work");
  }

  @Override
  public void close() {
    if (queue != 0) {
      clFinish(queue);
      clReleaseCommandQueue(queue);
    }
    if (stageKernel != 0) {
      clReleaseKernel(stageKernel);
    }
    if (supportKernel != 0) {
      clReleaseKernel(supportKernel);
    }
    if (heap != 0) {
      clReleaseMemObject(heap);
    }
    queue = 0;
    stageKernel = 0;
    supportKernel = 0;
    heap = 0;
  }

  private long kernel(long program, String name) {
    long kernel = clCreateKernel(program, name, status);
    check(status.get(0), "create a kernel");
    return kernel;
  }
}
