package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.internal.columnar.ArrowErrors;
import dev.arrayfuse.internal.columnar.Extent;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The results of a job that several runs fill, one for each range of its rows.
///
/// Where a result's size is known, each run writes straight into its window of the final buffer.
/// The others are copied there afterwards, as are bits, whose windows would share bytes.
final class SharedStores {
  private final List<StoreSize> sizes;
  private final Job job;
  private final int[] cuts;
  private final StoreBuffer[] whole;

  /// For each result with windows, where each range's starts, and then where the last one ends.
  private final long[] @Nullable [] windowStarts;

  SharedStores(List<StoreSize> sizes, Job job, int[] cuts) {
    this.sizes = sizes;
    this.job = job;
    this.cuts = cuts;
    this.whole = new StoreBuffer[sizes.size()];
    this.windowStarts = new long[sizes.size()][];
    for (int store = 0; store < whole.length; store++) {
      whole[store] = new StoreBuffer(sizes.get(store).storage(), job.memory());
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
    Extent extent = size.perRow() ? null : job.input().extent(size.slot());
    long[] starts = new long[cuts.length];
    for (int range = 1; range < cuts.length; range++) {
      long values = (long) cuts[range] - cuts[range - 1];
      if (extent != null && job.input().isParameter(size.slot())) {
        values *= extent.elementsBefore(1);
      } else if (extent != null) {
        values = extent.elementsBefore(cuts[range]) - extent.elementsBefore(cuts[range - 1]);
      }
      starts[range] = starts[range - 1] + Math.max(0, values);
    }
    return starts;
  }

  /// The window of each result that has one.
  @Nullable StoreBuffer[] windows(int range, Workspace overflow) {
    @Nullable StoreBuffer[] windows = new StoreBuffer[whole.length];
    for (int store = 0; store < whole.length; store++) {
      long[] starts = windowStarts[store];
      if (starts != null) {
        Storage storage = sizes.get(store).storage();
        long address = whole[store].address() + storage.bytes(starts[range]);
        windows[store] =
            StoreBuffer.inWindow(storage, address, starts[range + 1] - starts[range], overflow);
      }
    }
    return windows;
  }

  /// Joins the results of the runs, which are in the order of their rows.
  StoreBuffer[] join(List<StoreBuffer[]> runs) {
    List<Runnable> copies = new ArrayList<>();
    long copiedBytes = 0;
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
        whole[store] = new StoreBuffer(storage, job.memory());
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
    int workers = CostModel.isWorthSharing(copiedBytes) ? job.workers() : 1;
    Crew.forEach(workers, copies.size(), copy -> copies.get(copy).run());
    return whole;
  }

  private static void copy(StoreBuffer part, Storage storage, long target, long at) {
    if (storage == Storage.BIT) {
      Bits.copy(part.address(), 0, target, at, part.count());
    } else {
      Native.copy(part.address(), target + storage.bytes(at), storage.bytes(part.count()));
    }
  }
}
