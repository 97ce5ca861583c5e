package dev.arrayfuse.internal.gpu.tornado;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray.ARRAY_HEADER;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import dev.arrayfuse.internal.gpu.kernel.KernelText;
import dev.arrayfuse.internal.gpu.launch.Session;
import dev.arrayfuse.internal.gpu.tornado.Graphs.Graph;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/// A heap in one of TornadoVM's arrays.
///
/// TornadoVM sends an array only whole, so uploads are gathered in a small staging array, from
/// which a kernel copies them into the heap. It fetches a range only to the same place in the
/// host's copy of the heap, from which downloads are copied on.
final class TornadoSession implements Session {
  /// Where in the array the heap starts.
  static final int ORIGIN = KernelText.TORNADO_ORIGIN;

  private static final long SMALLEST_HEAP = 1 << 20;
  private static final long SMALLEST_STAGING = 64 << 10;
  private static final long LARGEST_STAGING = 16 << 20;

  /// A plan remembers each of its executions, so it is replaced after this many.
  private static final long MOST_EXECUTIONS = 100_000;

  /// The host's side of the arrays, with TornadoVM's headers.
  private record Memory(
      Arena arena, MemorySegment heap, MemorySegment staging, MemorySegment arguments) {}

  private final TornadoLauncher launcher;
  private final Graphs.Texts sources;
  private final KernelTarget target;
  private @Nullable Memory memory;
  private @Nullable Graphs graphs;

  /// The range of the heap that the staging array holds.
  private long stagedFrom;

  private long stagedBytes;

  TornadoSession(TornadoLauncher launcher, Graphs.Texts sources, KernelTarget target) {
    this.launcher = launcher;
    this.sources = sources;
    this.target = target;
  }

  @Override
  public long capacity() {
    return memory == null ? 0 : memory.heap().byteSize() - ORIGIN;
  }

  /// Generous, since a new array needs a new plan, which builds its kernels again.
  @Override
  public long roomFor(long bytes) {
    return Math.max(SMALLEST_HEAP, 2 * bytes);
  }

  @Override
  public boolean isWorn() {
    return graphs != null && graphs.executions() > MOST_EXECUTIONS;
  }

  @Override
  public void grow(long capacity, long kept) {
    Arena arena = Arena.ofShared();
    Memory larger;
    try {
      larger = allocate(arena, Session.align(capacity));
      if (kept > 0) {
        download(0, larger.heap().address() + ORIGIN, kept);
        await();
      }
    } catch (RuntimeException | Error e) {
      arena.close();
      throw e;
    }
    close();
    memory = larger;
    graphs =
        TornadoThread.call(
            () ->
                new Graphs(
                    launcher,
                    sources,
                    target,
                    LongArray.fromSegmentShallow(larger.heap()),
                    LongArray.fromSegmentShallow(larger.staging()),
                    LongArray.fromSegmentShallow(larger.arguments())));
    upload(larger.heap().address() + ORIGIN, 0, kept);
  }

  @Override
  public void upload(long address, long offset, long bytes) {
    MemorySegment payload = memory().staging().asSlice(ORIGIN);
    if (offset != Session.align(stagedFrom + stagedBytes)) {
      flush();
    }
    for (long done = 0; done < bytes; ) {
      if (stagedBytes > 0 && offset + done - stagedFrom >= payload.byteSize()) {
        flush();
      }
      if (stagedBytes == 0) {
        stagedFrom = offset + done;
      }
      long at = offset + done - stagedFrom;
      long step = Math.min(bytes - done, payload.byteSize() - at);
      Native.copy(address + done, payload.address() + at, step);
      stagedBytes = at + step;
      done += step;
    }
  }

  @Override
  public void download(long offset, long address, long bytes) {
    fetch(ORIGIN + offset, bytes);
    Native.copy(memory().heap().address() + ORIGIN + offset, address, bytes);
  }

  @Override
  public void launch(Kernel kernel, int groups, int... arguments) {
    flush();
    execute(
        kernel == Kernel.STAGE ? Graph.STAGE : Graph.SUPPORT,
        memory().arguments(),
        groups,
        arguments);
  }

  /// TornadoVM only prints a driver's errors, and carries on. So each kernel signs a receipt.
  @Override
  public void await() {
    fetch(KernelText.TORNADO_RECEIPT, Long.BYTES);
    if (memory().heap().get(JAVA_LONG, KernelText.TORNADO_RECEIPT) != graphs().executions()) {
      throw new DeviceException("TornadoVM's device did not run every kernel");
    }
  }

  @Override
  public void close() {
    Graphs open = graphs;
    if (open != null) {
      TornadoThread.run(() -> close(open));
    }
    if (memory != null) {
      memory.arena().close();
    }
    graphs = null;
    memory = null;
    stagedBytes = 0;
  }

  private static void close(Graphs graphs) {
    try {
      graphs.close();
    } catch (TornadoExecutionPlanException | IOException e) {
      System.getLogger(TornadoSession.class.getName())
          .log(System.Logger.Level.WARNING, "A TornadoVM plan could not be freed", e);
    }
  }

  private static Memory allocate(Arena arena, long capacity) {
    long staging = Session.align(Math.clamp(capacity / 32, SMALLEST_STAGING, LARGEST_STAGING));
    return new Memory(
        arena,
        arena.allocate(ORIGIN + capacity, ALIGNMENT),
        arena.allocate(ORIGIN + staging, ALIGNMENT),
        arena.allocate(ORIGIN, ALIGNMENT));
  }

  private void flush() {
    if (stagedBytes > 0) {
      int words = (int) Math.ceilDiv(stagedBytes, Long.BYTES);
      stagedBytes = 0;
      execute(
          Graph.LOADER,
          memory().staging(),
          target.groups(words),
          Math.toIntExact(stagedFrom / Long.BYTES),
          words);
    }
  }

  private void execute(Graph graph, MemorySegment request, int groups, int... arguments) {
    Graphs plan = graphs();
    for (int i = 0; i < ARGUMENTS; i++) {
      request.set(
          JAVA_INT,
          ARRAY_HEADER + (long) i * Integer.BYTES,
          i < arguments.length ? arguments[i] : 0);
    }
    request.set(JAVA_LONG, KernelText.TORNADO_RECEIPT, plan.executions());
    TornadoThread.run(() -> plan.execute(graph, groups));
  }

  /// Updates a range of the host's copy, counted from the array's header.
  private void fetch(long from, long bytes) {
    flush();
    Graphs plan = graphs();
    TornadoThread.run(
        () -> plan.fetch((from - ARRAY_HEADER) / Long.BYTES, Math.ceilDiv(bytes, Long.BYTES)));
  }

  private Memory memory() {
    return Objects.requireNonNull(memory, "the session has no heap");
  }

  private Graphs graphs() {
    return Objects.requireNonNull(graphs, "the session has no heap");
  }
}
