package dev.arrayfuse.internal.gpu.opencl;

import static dev.arrayfuse.internal.gpu.opencl.StatusCodes.check;
import static org.lwjgl.opencl.CL10.CL_FALSE;
import static org.lwjgl.opencl.CL10.clFinish;
import static org.lwjgl.opencl.CL10.clFlush;
import static org.lwjgl.opencl.CL10.clReleaseCommandQueue;
import static org.lwjgl.opencl.CL10.nclEnqueueReadBuffer;
import static org.lwjgl.opencl.CL10.nclEnqueueWriteBuffer;

import dev.arrayfuse.internal.gpu.launch.CommandQueue;
import dev.arrayfuse.internal.gpu.launch.DeviceBuffer;
import dev.arrayfuse.internal.gpu.launch.Kernel;
import java.util.List;

/// An in-order command queue. A driver may hold commands back until they are flushed, so each is.
record OpenClQueue(long queue) implements CommandQueue {
  @Override
  public void upload(long address, DeviceBuffer buffer, long offset, long bytes) {
    start(
        nclEnqueueWriteBuffer(queue, buffer.handle(), CL_FALSE, offset, bytes, address, 0, 0, 0),
        "receive data");
  }

  @Override
  public void download(DeviceBuffer buffer, long offset, long address, long bytes) {
    start(
        nclEnqueueReadBuffer(queue, buffer.handle(), CL_FALSE, offset, bytes, address, 0, 0, 0),
        "send results");
  }

  @Override
  public void launch(
      Kernel kernel, int groups, int groupSize, List<DeviceBuffer> buffers, long... numbers) {
    ((OpenClKernel) kernel).enqueue(queue, groups, groupSize, buffers, numbers);
    check(clFlush(queue), "launch a kernel");
  }

  private void start(int enqueued, String action) {
    check(enqueued, action);
    check(clFlush(queue), action);
  }

  @Override
  public void await() {
    check(clFinish(queue), "finish its work");
  }

  @Override
  public void close() {
    clFinish(queue);
    clReleaseCommandQueue(queue);
  }
}
