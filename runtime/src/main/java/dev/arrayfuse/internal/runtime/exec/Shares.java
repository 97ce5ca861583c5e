package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Deals out a range's rows to its workers. Several feed a device, so that one's upload, another's
/// kernels and a third's download overlap. A CPU that helps takes rows from the other end, so the
/// two meet wherever their true speeds put it.
final class Shares {
  /// With less, a device's launches would take as long as its transfers.
  private static final double SMALLEST_DEVICE_SHARE = 8 << 20;

  private static final double LARGEST_DEVICE_SHARE = 64 << 20;

  /// The shares `[first, end)`.
  private record Turn(int first, int end) {}

  private final RowRange range;
  private final int[] cuts;
  private final SharedStores stores;

  /// What each turn has made, at its first share.
  private final List<List<StoreBuffer[]>> runs;

  private int front;
  private int back;
  private long explodes;
  private long uploads;

  private Shares(RowRange range, int[] cuts, Processor processor) {
    this.range = range;
    this.cuts = cuts;
    this.back = cuts.length - 1;
    this.stores = new SharedStores(processor.sizes(), range, cuts, processor.engine().resultPool());
    this.runs = Stream.<List<StoreBuffer[]>>generate(ArrayList::new).limit(back).toList();
  }

  /// The stores of all the range's rows.
  static StoreBuffer[] fill(
      RowRange range, CostEstimate cost, Processor processor, @Nullable Processor partner) {
    int workers = range.workers();
    int feeders =
        processor.engine() instanceof Device device
            ? Math.min(device.concurrency(), partner == null ? workers : Math.ceilDiv(workers, 4))
            : workers;
    Processor helper = feeders < workers ? partner : null;
    double own = workers == 1 ? 1 : ownShares(range, cost, processor, feeders);
    int[] cuts =
        range
            .input()
            .cut(
                cost.slots(),
                range.from(),
                range.to(),
                helper == null
                    ? own
                    : Math.max(2 * own, 2 * CpuCosts.shares(cost.amount(range), workers)));
    if (cuts.length == 2) {
      StoreBuffer[] whole =
          processor.attempt(
              range,
              range.from(),
              range.to(),
              processor.noWindows(),
              range.memory(),
              processor.tally());
      if (whole != null) {
        return whole;
      }
      cuts = processor.halves(range.input(), range.from(), range.to());
    }
    Shares shares = new Shares(range, cuts, processor);
    int mostAtOnce = helper == null ? 1 : (int) Math.ceil((cuts.length - 1) / Math.max(1, own));
    try (Workspace parts = new Workspace(range.memory().allocator())) {
      int threads = Math.min(helper == null ? feeders : workers, cuts.length - 1);
      TaskGroup.forEach(
          threads,
          threads,
          worker -> {
            if (helper == null || worker < feeders) {
              shares.work(processor, () -> shares.fromFront(mostAtOnce, feeders), parts);
            } else {
              shares.work(helper, shares::fromBack, parts);
            }
          });
      StoreBuffer[] joined =
          shares.stores.join(shares.runs.stream().flatMap(List::stream).toList());
      if (processor.engine() instanceof Device) {
        processor.tally().bytesCopied().add(shares.stores.copiedBytes());
        processor.tally().explodes().add(shares.explodes);
        processor.tally().uploads().add(shares.uploads);
      }
      return joined;
    }
  }

  private static double ownShares(
      RowRange range, CostEstimate cost, Processor processor, int feeders) {
    if (!(processor.engine() instanceof Device)) {
      return CpuCosts.shares(cost.amount(range), feeders);
    }
    double bytes = processor.traffic(range.input(), range.from(), range.to()).bytes();
    return feeders == 1
        ? 1
        : Math.min(
            Math.floor(bytes / SMALLEST_DEVICE_SHARE),
            Math.max(2 * feeders, bytes / LARGEST_DEVICE_SHARE));
  }

  private void work(Processor processor, Supplier<@Nullable Turn> turns, Workspace parts) {
    try {
      for (Turn turn = turns.get(); turn != null; turn = turns.get()) {
        Tally counts = processor.tally().forShare();
        processor.fill(
            range,
            cuts[turn.first],
            cuts[turn.end],
            stores.windows(turn.first, turn.end, parts),
            parts,
            counts,
            runs.get(turn.first));
        note(counts);
      }
    } finally {
      stop();
    }
  }

  private synchronized void note(Tally share) {
    explodes = Math.max(explodes, share.explodes().sum());
    uploads = Math.max(uploads, share.uploads().sum());
  }

  /// Turns shrink towards the end, so that nobody waits long for the last.
  private synchronized @Nullable Turn fromFront(int most, int feeders) {
    int first = front;
    front += Math.min(most, Math.ceilDiv(back - front, 2 * feeders));
    return first == front ? null : new Turn(first, front);
  }

  private synchronized @Nullable Turn fromBack() {
    return front == back ? null : new Turn(--back, back + 1);
  }

  /// After a failure, the others take no more.
  private synchronized void stop() {
    back = front;
  }
}
