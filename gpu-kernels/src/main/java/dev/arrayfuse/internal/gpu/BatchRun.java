package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.gpu.kernel.Chore;
import dev.arrayfuse.internal.gpu.kernel.Command;
import dev.arrayfuse.internal.gpu.kernel.HeapColumn;
import dev.arrayfuse.internal.gpu.kernel.KernelPlan;
import dev.arrayfuse.internal.gpu.kernel.PositionCount;
import dev.arrayfuse.internal.hof.backend.Batch;
import dev.arrayfuse.internal.hof.backend.WantedRows;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// One batch on its way through a device: it lays out the heap, sends the inputs, queues the plan's
/// commands, and fetches the results.
final class BatchRun {
  /// Positions are 32-bit, and those of the last work-group's idle items must be too.
  private static final long MOST_POSITIONS = Integer.MAX_VALUE - 2048;

  private final BuiltPlan built;
  private final KernelPlan plan;
  private final Session session;
  private final long memoryLimit;
  private final Batch batch;
  private final Map<Value, Boolean> known;
  private final BatchHeap heap;
  private final @Nullable WantedRows wanted;
  private final @Nullable RowSelection selection;

  BatchRun(
      BuiltPlan built,
      @Nullable WantedRows wanted,
      Session session,
      long memoryLimit,
      Batch batch) {
    this.built = built;
    this.wanted = wanted;
    this.plan = built.plan();
    this.session = session;
    this.memoryLimit = memoryLimit;
    this.batch = batch;
    known = built.knownBits().in(batch);
    WantedRows some =
        wanted != null
                && (RowSelection.ranks(wanted, batch.rows())
                    || !known.getOrDefault(wanted.kept().value(), false))
            ? wanted
            : null;
    heap =
        new BatchHeap(
            session,
            plan.cells() + (some == null ? 0 : RowSelection.cells(some)),
            built.inputs().of(batch));
    selection =
        some == null
            ? null
            : new RowSelection(
                some,
                session,
                heap,
                batch.rows(),
                plan.cells(),
                plan.outputs().stream()
                    .filter(this::isSelected)
                    .mapToLong(output -> output.store().storage().bytes(batch.rows()))
                    .sum());
  }

  /// Returns false if the batch is too large. Either way, the session is idle afterwards.
  boolean run() {
    if (!layOut()) {
      return false;
    }
    heap.send(batch.tally());
    for (Command command : plan.commands()) {
      Interrupts.check();
      switch (command) {
        case Command.Stage stage -> launch(stage);
        case Command.Scan scan -> scan(scan);
        case Command.Pack pack -> pack(pack);
        case Command.Measure(List<PositionCount.Measured> limits) -> {
          heap.fetchTable();
          if (limits.stream().anyMatch(limit -> heap.get(limit.cell()) > MOST_POSITIONS)
              || !place(limits::contains, heap.used())) {
            return false;
          }
          heap.sendTable();
        }
      }
    }
    if (selection != null) {
      selection.search();
    }
    heap.fetchTable();
    fetchResults();
    return true;
  }

  private boolean layOut() {
    if (batch.rows() > MOST_POSITIONS
        || plan.inputs().stream()
            .anyMatch(input -> batch.input(input.index()).total() > MOST_POSITIONS)) {
      return false;
    }
    heap.set(KernelPlan.ONE_CELL, 1);
    heap.set(KernelPlan.ROWS_CELL, batch.rows());
    for (KernelPlan.Output output : plan.outputs()) {
      if (known.containsKey(output.store().value())) {
        output.optional().forEach(column -> heap.set(column.cell(), KernelPlan.ABSENT));
      }
    }
    boolean fits = place(limit -> !(limit instanceof PositionCount.Measured), 0);
    if (selection != null) {
      selection.describe(this::start);
    }
    return fits;
  }

  /// Finds room for the columns whose size is now known.
  private boolean place(Predicate<PositionCount.Limit> ready, long kept) {
    for (HeapColumn column : plan.columns()) {
      if (ready.test(column.extent().limit()) && isPresent(column)) {
        heap.set(
            column.cell(),
            heap.allocate(column.bytes(limit(column.extent()), batch.rows(), session.target())));
      }
    }
    if (heap.used() > memoryLimit) {
      return false;
    }
    session.reserve(heap.used(), memoryLimit, kept);
    return true;
  }

  private long limit(PositionCount extent) {
    return switch (extent.limit()) {
      case PositionCount.One _ -> 1;
      case PositionCount.Rows _ -> batch.rows();
      case PositionCount.Total(int input) -> batch.input(input).total();
      case PositionCount.Measured(int cell) -> heap.get(cell);
    };
  }

  private void launch(Command.Stage stage) {
    int groups = session.target().groups(limit(stage.items()));
    if (groups > 0) {
      session.launch(built.kernel(), groups, heap.buffers(), stage.entry());
      if (stage.explodes()) {
        batch.tally().explodes().increment();
      }
    }
  }

  private void scan(Command.Scan scan) {
    PositionCount extent = scan.source().extent();
    boolean ofBits = !scan.source().equals(scan.sums());
    session.scan(
        ofBits ? Math.ceilDiv(limit(extent), Integer.SIZE) : limit(extent),
        scan.source().cell(),
        scan.sums().cell(),
        extent.cell(),
        scan.tiles().cell(),
        scan.totalCell());
  }

  private void pack(Command.Pack pack) {
    HeapColumn bits = pack.bits();
    if (isPresent(bits)) {
      session.run(
          Chore.PACK,
          Storage.BIT.bytes(limit(bits.extent())),
          pack.bytes().cell(),
          bits.cell(),
          bits.extent().cell());
    }
  }

  private void fetchResults() {
    List<KernelPlan.Output> outputs = plan.outputs();
    // Reserving may raise, so no transfer starts until all have their memory.
    long[] addresses = new long[outputs.size()];
    List<RowSelection.Column> selected = new ArrayList<>();
    for (int i = 0; i < addresses.length; i++) {
      KernelPlan.Output output = outputs.get(i);
      addresses[i] = batch.result(i).reserve(count(output));
      if (selection != null && isSelected(output)) {
        selected.add(
            new RowSelection.Column(output.store().storage(), start(output), addresses[i]));
      }
    }
    boolean areFew = selection != null && selection.fetch(selected);
    for (int i = 0; i < addresses.length; i++) {
      if (!(areFew && isSelected(outputs.get(i)))) {
        fetch(outputs.get(i), addresses[i]);
      }
    }
    session.await();
    for (int i = 0; i < addresses.length; i++) {
      batch.result(i).finish(count(outputs.get(i)));
    }
  }

  /// Whether only its wanted rows need come back. A bitmap that is known need not, unless it says
  /// which those are.
  private boolean isSelected(KernelPlan.Output output) {
    Sink.Store store = output.store();
    return wanted != null
        && WantedRows.isPerRow(store)
        && (store.equals(wanted.kept()) || !known.containsKey(store.value()));
  }

  private void fetch(KernelPlan.Output output, long address) {
    long count = count(output);
    Boolean bit = known.get(output.store().value());
    if (bit != null) {
      Bits.fill(address, 0, count, bit);
    } else if (count > 0) {
      session.download(start(output), address, output.store().storage().bytes(count));
    }
  }

  private long start(Sink.Store store) {
    return start(
        plan.outputs().stream()
            .filter(output -> output.store().equals(store))
            .findFirst()
            .orElseThrow());
  }

  private long start(KernelPlan.Output output) {
    Boolean bit = known.get(output.store().value());
    return bit == null
        ? heap.get(Objects.requireNonNull(output.values()).cell())
        : bit ? Chore.ALL_SET : Chore.NONE_SET;
  }

  private long count(KernelPlan.Output output) {
    return heap.get(output.extent().cell());
  }

  private boolean isPresent(HeapColumn column) {
    return heap.get(column.cell()) != KernelPlan.ABSENT;
  }
}
