package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.gpu.kernel.Chore;
import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import dev.arrayfuse.internal.gpu.kernel.KernelText;
import dev.arrayfuse.internal.gpu.kernel.ScanStep;
import dev.arrayfuse.internal.gpu.launch.CommandQueue;
import dev.arrayfuse.internal.gpu.launch.DeviceBuffer;
import dev.arrayfuse.internal.gpu.launch.Kernel;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.hof.backend.Phases.Phase;
import dev.arrayfuse.internal.hof.backend.Tally;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// A queue and a heap on the device, which one batch uses at a time. It counts what it queues.
final class Session {
  /// Large regions of the heap start at multiples of this.
  static final int ALIGNMENT = 256;

  /// One piece crosses the bus while the next is copied.
  private static final long STAGED_PIECE = 1 << 20;

  private static final long STAGING_BYTES = 8 * STAGED_PIECE;

  private final Launcher launcher;
  private final PinnedMemory pinned;
  private final CommandQueue queue;
  private final Deque<Runnable> releases = new ArrayDeque<>();
  private @Nullable DeviceBuffer heap;

  @SuppressWarnings("NullAway.Init") // Set for each batch, as are the next two.
  private SupportKernels support;

  @SuppressWarnings("NullAway.Init")
  private Tally tally;

  @SuppressWarnings("NullAway.Init")
  private Stopwatch stopwatch;

  /// The batch's pinned memory for uploads, or 0, and how much of it may be on its way.
  private long staging;

  private long staged;

  private long bytesUp;

  Session(Launcher launcher, PinnedMemory pinned) {
    this.launcher = launcher;
    this.pinned = pinned;
    this.queue = launcher.openQueue();
  }

  void begin(SupportKernels kernels, Tally counts) {
    support = kernels;
    tally = counts;
    stopwatch = new Stopwatch(queue, counts.phases());
    staging = 0;
  }

  KernelTarget target() {
    return support.target();
  }

  DeviceBuffer heap() {
    return Objects.requireNonNull(heap, "nothing is reserved");
  }

  /// All that it has ever sent.
  long bytesUp() {
    return bytesUp;
  }

  /// Has something released once the batch's work has ended, in whatever way.
  void atEnd(Runnable release) {
    releases.push(release);
  }

  /// Host memory for as long as the batch, which is pinned if there is any.
  long borrow(long bytes) {
    long address = borrow(pinned.pool().tryBorrow(bytes));
    return address != 0 ? address : borrow(BlockPool.SHARED.borrow(bytes));
  }

  private long borrow(BlockPool.@Nullable Loan loan) {
    if (loan == null) {
      return 0;
    }
    atEnd(loan::close);
    return loan.address();
  }

  /// Makes the heap hold `bytes`, with room to spare up to `limit`, and keeps its first `kept`.
  void reserve(long bytes, long limit, long kept) {
    DeviceBuffer old = heap;
    if (old != null && bytes <= old.bytes()) {
      return;
    }
    if (old != null && kept == 0) {
      heap = null;
      launcher.free(old);
    }
    heap = launcher.newBuffer(Math.min(limit, bytes + bytes / 4));
    if (old != null && kept > 0) {
      atEnd(() -> launcher.free(old));
      launch(
          support.chores(),
          target().groups(kept / Long.BYTES),
          List.of(heap, old),
          KernelText.code(Chore.COPY),
          kept / Long.BYTES);
    }
  }

  /// Memory that is not pinned goes through some that is, which this thread fills.
  void upload(long address, DeviceBuffer buffer, long offset, long bytes) {
    stopwatch.enter(Phase.UPLOAD);
    tally.bytesUp().add(bytes);
    bytesUp += bytes;
    if (launcher.traits().sharesHostMemory() || pinned.holds(address) || !canStage()) {
      queue.upload(address, buffer, offset, bytes);
      return;
    }
    for (long done = 0; done < bytes; done += STAGED_PIECE) {
      Interrupts.check();
      long piece = Math.min(STAGED_PIECE, bytes - done);
      if (staged + piece > STAGING_BYTES) {
        queue.await();
        staged = 0;
      }
      copy(address + done, staging + staged, piece);
      queue.upload(staging + staged, buffer, offset + done, piece);
      staged += piece;
    }
  }

  private boolean canStage() {
    if (staging == 0) {
      staging = borrow(pinned.pool().tryBorrow(STAGING_BYTES));
      staged = 0;
    }
    return staging != 0;
  }

  /// Copies on the host, and counts it.
  void copy(long source, long target, long bytes) {
    Native.copy(source, target, bytes);
    tally.bytesCopied().add(bytes);
  }

  void download(long offset, long address, long bytes) {
    stopwatch.enter(Phase.DOWNLOAD);
    queue.download(heap(), offset, address, bytes);
    tally.bytesDown().add(bytes);
  }

  void launch(Kernel kernel, int groups, List<DeviceBuffer> buffers, long... numbers) {
    stopwatch.enter(Phase.KERNELS);
    queue.launch(kernel, groups, target().groupSize(), buffers, numbers);
    tally.launches().increment();
  }

  void run(Chore chore, long items, long... numbers) {
    if (items > 0) {
      launch(
          support.chores(),
          target().groups(items),
          List.of(heap(), heap()),
          LongStream.concat(LongStream.of(KernelText.code(chore), items), LongStream.of(numbers))
              .toArray());
    }
  }

  /// Queues the exclusive prefix sums of at most that many entries. All else are cells.
  void scan(long entries, int source, int sums, int count, int tileSums, int total) {
    int tiles = ScanStep.tiles(entries, target());
    for (ScanStep step : tiles > 1 ? List.of(ScanStep.values()) : List.of(ScanStep.SCAN_TILES)) {
      launch(
          support.scans(),
          step == ScanStep.SCAN_SUMS ? 1 : tiles,
          List.of(heap()),
          KernelText.code(step),
          source,
          sums,
          count,
          tileSums,
          total);
    }
  }

  void await() {
    stopwatch.await();
    staged = 0;
  }

  /// Ends a batch that has been awaited.
  void end() {
    while (!releases.isEmpty()) {
      releases.pop().run();
    }
  }

  /// Waits, and frees all. It raises nothing, even if the device is lost.
  void close() {
    queue.close();
    end();
    if (heap != null) {
      launcher.free(heap);
    }
  }
}
