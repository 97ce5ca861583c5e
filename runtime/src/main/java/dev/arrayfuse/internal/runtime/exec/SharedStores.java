package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.columnar.ArrowErrors;
import dev.arrayfuse.internal.columnar.Extent;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The results of a range that several runs fill, one for each share of its rows.
///
/// Where a result's size is known, each run writes straight into its window of the final buffer.
/// The others are copied there afterwards, as are bits, whose windows would share bytes.
final class SharedStores {
  private final List<StoreSize> sizes;
  private final RowRange range;
  private final int[] cuts;
  private final StoreBuffer[] whole;
  private long copiedBytes;

  /// For each result with windows, where each share's starts, and then where the last one ends.
  private final long[] @Nullable [] windowStarts;

  SharedStores(List<StoreSize> sizes, RowRange range, int[] cuts, BlockPool pool) {
    this.sizes = sizes;
    this.range = range;
    this.cuts = cuts;
    this.whole = new StoreBuffer[sizes.size()];
    this.windowStarts = new long[sizes.size()][];
    for (int store = 0; store < whole.length; store++) {
      whole[store] = new StoreBuffer(sizes.get(store).storage(), range.memory(), pool);
      long[] starts = windowStarts(sizes.get(store));
      if (starts != null) {
        whole[store].reserve(starts[cuts.length - 1]);
        windowStarts[store] = starts;
      }
    }
  }

  private long @Nullable [] windowStarts(StoreSize size) {
    if (!size.exact() || size.storage() == Storage.BIT) {
      return null;
    }
    Extent extent = size.perRow() ? null : range.input().extent(size.slot());
    long[] starts = new long[cuts.length];
    for (int share = 1; share < cuts.length; share++) {
      long values = (long) cuts[share] - cuts[share - 1];
      if (extent != null && range.input().isParameter(size.slot())) {
        values *= extent.elementsBefore(1);
      } else if (extent != null) {
        values = extent.elementsBefore(cuts[share]) - extent.elementsBefore(cuts[share - 1]);
      }
      starts[share] = starts[share - 1] + Math.max(0, values);
    }
    return starts;
  }

  /// The window of each result that has one, for the shares `[share, end)`.
  @Nullable StoreBuffer[] windows(int share, int end, Workspace overflow) {
    @Nullable StoreBuffer[] windows = new StoreBuffer[whole.length];
    for (int store = 0; store < whole.length; store++) {
      long[] starts = windowStarts[store];
      if (starts != null) {
        Storage storage = sizes.get(store).storage();
        long address = whole[store].address() + storage.bytes(starts[share]);
        windows[store] =
            StoreBuffer.inWindow(storage, address, starts[end] - starts[share], overflow);
      }
    }
    return windows;
  }

  /// Joins the results of the runs, which are in the order of their rows.
  StoreBuffer[] join(List<StoreBuffer[]> runs) {
    List<Runnable> copies = new ArrayList<>();

    for (int store = 0; store < whole.length; store++) {
      Storage storage = sizes.get(store).storage();
      List<StoreBuffer> parts = new ArrayList<>();
      long total = 0;
      for (StoreBuffer[] run : runs) {
        parts.add(run[store]);
        total += run[store].count();
      }
      boolean inPlace = parts.stream().allMatch(StoreBuffer::isInWindow);
      if (!inPlace) {
        whole[store] = new StoreBuffer(storage, range.memory());
        whole[store].reserve(ArrowErrors.checkedCount(total));
      }
      whole[store].finish(total);
      List<Runnable> own = new ArrayList<>();
      long target = whole[store].address();
      long written = 0;
      for (StoreBuffer part : parts) {
        long at = written;
        if (part.count() > 0 && part.address() != target + storage.bytes(at)) {
          own.add(() -> copy(part, storage, target, at));
          copiedBytes += storage.bytes(part.count());
        }
        written += part.count();
      }
      // Copies that overlap, or that share a byte, keep their order.
      if (inPlace || storage == Storage.BIT) {
        copies.add(() -> own.forEach(Runnable::run));
      } else {
        copies.addAll(own);
      }
    }
    int workers = CpuCosts.isWorthSharing(copiedBytes) ? range.workers() : 1;
    TaskGroup.forEach(workers, copies.size(), copy -> copies.get(copy).run());
    return whole;
  }

  /// How much [#join] has had to move.
  long copiedBytes() {
    return copiedBytes;
  }

  private static void copy(StoreBuffer part, Storage storage, long target, long at) {
    if (storage == Storage.BIT) {
      Bits.copy(part.address(), 0, target, at, part.count());
    } else {
      Native.copy(part.address(), target + storage.bytes(at), storage.bytes(part.count()));
    }
  }
}
