package dev.arrayfuse.internal.gpu;

import static dev.arrayfuse.internal.gpu.launch.Session.align;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.gpu.kernel.Command;
import dev.arrayfuse.internal.gpu.kernel.HeapColumn;
import dev.arrayfuse.internal.gpu.kernel.KernelPlan;
import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import dev.arrayfuse.internal.gpu.kernel.PositionCount;
import dev.arrayfuse.internal.gpu.kernel.Support;
import dev.arrayfuse.internal.gpu.launch.Session;
import dev.arrayfuse.internal.hof.backend.Batch;
import dev.arrayfuse.internal.hof.backend.Phases.Phase;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/// One batch on its way through a device: it lays out the heap, sends the inputs, queues the plan's
/// commands, and fetches the results.
final class BatchRun {
  /// Positions are 32-bit, and those of the last work-group's idle items must be too.
  private static final long MOST_POSITIONS = Integer.MAX_VALUE - 2048;

  private final KernelPlan plan;
  private final KernelTarget target;
  private final SessionPool.Lease lease;
  private final Session session;
  private final Stopwatch stopwatch;
  private final long memoryLimit;
  private final Batch batch;
  private final Map<Value, Boolean> known;

  /// The host's copy of the table of cells.
  private final MemorySegment table;

  private long used;

  /// @param arena must stay open until the session has been awaited or closed
  BatchRun(
      KernelPlan plan,
      KernelTarget target,
      SessionPool.Lease lease,
      long memoryLimit,
      Batch batch,
      Map<Value, Boolean> known,
      Arena arena) {
    this.plan = plan;
    this.target = target;
    this.lease = lease;
    this.session = lease.session();
    this.stopwatch = new Stopwatch(session, batch.tally().phases());
    this.memoryLimit = memoryLimit;
    this.batch = batch;
    this.known = known;
    this.table = arena.allocate(JAVA_LONG, plan.cells());
  }

  /// Returns false if the batch is too large. Either way, the session is idle afterwards.
  boolean run() {
    if (!layOut()) {
      return false;
    }
    upload(table.address(), 0, table.byteSize());
    plan.inputs().forEach(this::upload);
    for (Command command : plan.commands()) {
      Interrupts.check();
      switch (command) {
        case Command.Stage stage -> launch(stage);
        case Command.Scan scan -> scan(scan);
        case Command.Pack pack -> pack(pack);
        case Command.Measure(List<PositionCount.Measured> limits) -> {
          fetchTable();
          if (limits.stream().anyMatch(limit -> get(limit.cell()) > MOST_POSITIONS)
              || !place(limits::contains, used)) {
            return false;
          }
          upload(table.address(), 0, table.byteSize());
        }
      }
    }
    fetchTable();
    fetchResults();
    return true;
  }

  private boolean layOut() {
    if (batch.rows() > MOST_POSITIONS) {
      return false;
    }
    set(KernelPlan.ONE_CELL, 1);
    set(KernelPlan.ROWS_CELL, batch.rows());
    allocate(table.byteSize());
    for (KernelPlan.Input input : plan.inputs()) {
      InputBuffer buffer = batch.input(input.index());
      if (buffer.total() > MOST_POSITIONS) {
        return false;
      }
      long start = allocate(bytes(input));
      if (input.source().storage() == Storage.BIT) {
        start = buffer.isAllValid() ? KernelPlan.ABSENT : start * Byte.SIZE + buffer.bitOffset();
      }
      set(input.cell(), start);
      set(input.countCell(), buffer.count());
    }
    for (KernelPlan.Output output : plan.outputs()) {
      if (known.containsKey(output.store().value())) {
        output.optional().forEach(column -> set(column.cell(), KernelPlan.ABSENT));
      }
    }
    return place(limit -> !(limit instanceof PositionCount.Measured), 0);
  }

  /// Finds room for the columns whose size is now known.
  private boolean place(Predicate<PositionCount.Limit> ready, long kept) {
    for (HeapColumn column : plan.columns()) {
      if (ready.test(column.extent().limit()) && isPresent(column)) {
        long positions = limit(column.extent());
        set(column.cell(), allocate(column.bytes(positions, batch.rows(), target)));
      }
    }
    if (used > memoryLimit) {
      return false;
    }
    lease.reserve(used, memoryLimit, kept);
    return true;
  }

  private long allocate(long bytes) {
    long start = used;
    used += align(bytes);
    return start;
  }

  private long limit(PositionCount extent) {
    return switch (extent.limit()) {
      case PositionCount.One _ -> 1;
      case PositionCount.Rows _ -> batch.rows();
      case PositionCount.Total(int input) -> batch.input(input).total();
      case PositionCount.Measured(int cell) -> get(cell);
    };
  }

  private long bytes(KernelPlan.Input input) {
    InputBuffer buffer = batch.input(input.index());
    Storage storage = input.source().storage();
    if (buffer.isAllValid() || buffer.count() == 0) {
      return 0;
    }
    return storage.bytes((long) buffer.count() + (storage == Storage.BIT ? buffer.bitOffset() : 0));
  }

  private void upload(KernelPlan.Input input) {
    Source.Input source = input.source();
    long bytes = bytes(input);
    if (bytes > 0) {
      long start = get(input.cell());
      upload(
          batch.input(input.index()).address(),
          source.storage() == Storage.BIT ? start / Byte.SIZE : start,
          bytes);
      if (source.part() == Source.Part.VALUES && !source.path().isEmpty()) {
        batch.tally().uploads().increment();
      }
    }
  }

  private void launch(Command.Stage stage) {
    int groups = target.groups(limit(stage.items()));
    if (groups > 0) {
      launch(Session.Kernel.STAGE, groups, stage.entry());
      if (stage.explodes()) {
        batch.tally().explodes().increment();
      }
    }
  }

  private void scan(Command.Scan scan) {
    long positions = limit(scan.source().extent());
    boolean ofBits = !scan.source().equals(scan.sums());
    int tiles = Support.tiles(ofBits ? Math.ceilDiv(positions, Integer.SIZE) : positions, target);
    if (tiles > 1) {
      scan(Support.SUM_TILES, tiles, scan);
      scan(Support.SCAN_SUMS, 1, scan);
    }
    scan(Support.SCAN_TILES, tiles, scan);
  }

  private void scan(Support routine, int groups, Command.Scan scan) {
    launch(
        Session.Kernel.SUPPORT,
        groups,
        routine.code(),
        scan.source().cell(),
        scan.sums().cell(),
        scan.source().extent().cell(),
        scan.tiles().cell(),
        scan.totalCell());
  }

  private void pack(Command.Pack pack) {
    HeapColumn bits = pack.bits();
    int groups = target.groups(Storage.BIT.bytes(limit(bits.extent())));
    if (groups > 0 && isPresent(bits)) {
      launch(
          Session.Kernel.SUPPORT,
          groups,
          Support.PACK.code(),
          pack.bytes().cell(),
          bits.cell(),
          bits.extent().cell());
    }
  }

  private void fetchTable() {
    download(0, table.address(), table.byteSize());
    stopwatch.await();
  }

  private void fetchResults() {
    List<KernelPlan.Output> outputs = plan.outputs();
    // Reserving may raise, so no transfer starts until all have their memory.
    long[] addresses = new long[outputs.size()];
    for (int i = 0; i < addresses.length; i++) {
      addresses[i] = batch.result(i).reserve(count(outputs.get(i)));
    }
    for (int i = 0; i < addresses.length; i++) {
      fetch(outputs.get(i), addresses[i]);
    }
    stopwatch.await();
    for (int i = 0; i < addresses.length; i++) {
      batch.result(i).finish(count(outputs.get(i)));
    }
  }

  private void fetch(KernelPlan.Output output, long address) {
    long count = count(output);
    Boolean bit = known.get(output.store().value());
    if (bit != null) {
      Bits.fill(address, 0, count, bit);
    } else if (count > 0) {
      HeapColumn values = Objects.requireNonNull(output.values());
      download(get(values.cell()), address, output.store().storage().bytes(count));
    }
  }

  private long count(KernelPlan.Output output) {
    return get(output.extent().cell());
  }

  private void launch(Session.Kernel kernel, int groups, int... arguments) {
    stopwatch.enter(Phase.KERNELS);
    session.launch(kernel, groups, arguments);
    batch.tally().launches().increment();
  }

  private void upload(long address, long offset, long bytes) {
    stopwatch.enter(Phase.UPLOAD);
    session.upload(address, offset, bytes);
    batch.tally().bytesUp().add(bytes);
  }

  private void download(long offset, long address, long bytes) {
    stopwatch.enter(Phase.DOWNLOAD);
    session.download(offset, address, bytes);
    batch.tally().bytesDown().add(bytes);
  }

  private boolean isPresent(HeapColumn column) {
    return get(column.cell()) != KernelPlan.ABSENT;
  }

  private long get(int cell) {
    return table.getAtIndex(JAVA_LONG, cell);
  }

  private void set(int cell, long value) {
    table.setAtIndex(JAVA_LONG, cell, value);
  }
}
