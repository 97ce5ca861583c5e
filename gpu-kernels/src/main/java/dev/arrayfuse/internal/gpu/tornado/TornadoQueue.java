package dev.arrayfuse.internal.gpu.tornado;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.arrayfuse.internal.gpu.launch.CommandQueue;
import dev.arrayfuse.internal.gpu.launch.DeviceBuffer;
import dev.arrayfuse.internal.gpu.launch.Kernel;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.tornado.TornadoApi.DeviceContext;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// One of TornadoVM's command queues.
///
/// TornadoVM only prints a driver's errors, and carries on. So each kernel adds one to a count on
/// the device, the *receipt*, and a wait checks that against the launches.
final class TornadoQueue implements CommandQueue {
  private static final int[] NO_EVENTS = {};

  private final Launcher launcher;
  private final DeviceContext context;
  private final boolean needsFlush;
  private final DeviceBuffer receipt;
  private final MemorySegment signed = Arena.ofAuto().allocate(JAVA_LONG);
  private final PlanThread thread;
  private long launches;

  TornadoQueue(Launcher launcher, DeviceContext context, boolean needsFlush) {
    this.launcher = launcher;
    this.context = context;
    this.needsFlush = needsFlush;
    this.receipt = launcher.newBuffer(Long.BYTES);
    this.thread = new PlanThread(context);
    upload(signed.address(), receipt, 0, Long.BYTES);
    thread.post(() -> context.sync(thread.plan()));
  }

  @Override
  public void upload(long address, DeviceBuffer buffer, long offset, long bytes) {
    enqueue(
        plan ->
            context.enqueueWriteBuffer(
                plan, buffer.handle(), offset, bytes, address, 0, NO_EVENTS));
  }

  @Override
  public void download(DeviceBuffer buffer, long offset, long address, long bytes) {
    enqueue(
        plan ->
            context.enqueueReadBuffer(plan, buffer.handle(), offset, bytes, address, 0, NO_EVENTS));
  }

  @Override
  public void launch(
      Kernel kernel, int groups, int groupSize, List<DeviceBuffer> buffers, long... numbers) {
    long[] arguments =
        Stream.of(
                buffers.stream().mapToLong(DeviceBuffer::handle),
                Arrays.stream(Arrays.copyOf(numbers, NUMBERS)),
                LongStream.of(receipt.handle()))
            .flatMapToLong(part -> part)
            .toArray();
    long[] items = {(long) groups * groupSize};
    long[] group = {groupSize};
    launches++;
    enqueue(
        plan ->
            ((TornadoKernel) kernel)
                .launch(
                    arguments,
                    ready ->
                        context.enqueueNDRangeKernel(
                            plan, ready, 1, new long[1], items, group, NO_EVENTS)));
  }

  private void enqueue(LongConsumer command) {
    thread.post(
        () -> {
          command.accept(thread.plan());
          if (needsFlush) {
            context.flush(thread.plan());
          }
        });
  }

  @Override
  public void await() {
    thread.post(() -> signed.set(JAVA_LONG, 0, -1));
    download(receipt, 0, signed.address(), Long.BYTES);
    long ran =
        thread.call(
            () -> {
              context.sync(thread.plan());
              return signed.get(JAVA_LONG, 0);
            });
    if (ran != launches) {
      throw new DeviceException("TornadoVM's device did not run all that it was given");
    }
  }

  @Override
  public void close() {
    try {
      thread.close();
      launcher.free(receipt);
    } finally {
      Reference.reachabilityFence(signed);
    }
  }
}
