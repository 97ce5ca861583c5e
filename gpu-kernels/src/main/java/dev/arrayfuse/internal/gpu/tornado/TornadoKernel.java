package dev.arrayfuse.internal.gpu.tornado;

import dev.arrayfuse.internal.gpu.launch.Kernel;
import dev.arrayfuse.internal.gpu.tornado.TornadoApi.CompiledKernel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;

/// A kernel that TornadoVM has built.
final class TornadoKernel implements Kernel {
  private final CompiledKernel kernel;
  private final long largestGroup;
  private final Runnable cleanup;
  private final ByteBuffer argument =
      ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private boolean closed;

  TornadoKernel(CompiledKernel kernel, long largestGroup, Runnable cleanup) {
    this.kernel = kernel;
    this.largestGroup = largestGroup;
    this.cleanup = cleanup;
  }

  @Override
  public long largestGroup() {
    return largestGroup;
  }

  /// Keeps other queues from changing the arguments until `enqueue` has returned.
  ///
  /// @param arguments handles and integers alike are 64 bits wide
  synchronized void launch(long[] arguments, Consumer<CompiledKernel> enqueue) {
    if (closed) {
      throw new IllegalStateException("the kernel is closed");
    }
    for (int i = 0; i < arguments.length; i++) {
      kernel.setArg(i, argument.clear().putLong(arguments[i]));
    }
    enqueue.accept(kernel);
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      cleanup.run();
    }
  }
}
