package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.gpu.kernel.Chore;
import dev.arrayfuse.internal.gpu.kernel.KernelPlan;
import dev.arrayfuse.internal.gpu.kernel.KernelText;
import dev.arrayfuse.internal.gpu.kernel.ScanStep;
import dev.arrayfuse.internal.hof.backend.WantedRows;
import dev.arrayfuse.internal.hof.ir.Sink.Store;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.util.List;
import java.util.function.ToLongFunction;

/// Finds a batch's [WantedRows] on the device, and brings back only their values.
///
/// For the best k, the rows are dealt into a few more than k hands. The kth best of the hands' best
/// is a bar that at least k rows reach, and seldom many more. The host ranks those.
final class RowSelection {
  /// Setting the bar takes time in proportion to the square of this.
  private static final long MOST_RANKED = 4096;

  /// A prime, so that no period in the data deals all the best rows into one hand.
  private static final int FEWEST_HANDS = 251;

  /// A hand is first searched by several work-items, of which each takes about that many rows.
  private static final int ROWS_PER_ITEM = 32;

  /// The cells of the scan come first, and then those that `chores.cl` names.
  private static final int RANKS = 0;

  private static final int TILE_SUMS = 1;
  private static final int TOTAL = 2;
  private static final int WANTED = 3;
  private static final int CELLS_BEFORE_KEYS = 4;
  private static final int CELLS_OF_A_KEY = 5;

  /// A result with a value for each row.
  ///
  /// @param start in the heap
  /// @param address on the host
  record Column(Storage storage, long start, long address) {}

  private final WantedRows wanted;
  private final Session session;
  private final BatchHeap heap;
  private final int rows;
  private final int firstCell;
  private final long hands;
  private final long searchers;
  private final long bestOfSearchers;
  private final long bestOfHands;
  private final long gathered;
  private final long gatheredBytes;

  /// Takes room in the heap, and [#cells] cells from the first on.
  ///
  /// @param wholeBytes those of the results that have a value for each row
  RowSelection(
      WantedRows wanted,
      Session session,
      BatchHeap heap,
      int rows,
      int firstCell,
      long wholeBytes) {
    this.wanted = wanted;
    this.session = session;
    this.heap = heap;
    this.rows = rows;
    this.firstCell = firstCell;
    hands = ranks(wanted, rows) ? Math.max(FEWEST_HANDS, 2 * wanted.limit() + 1) : 0;
    searchers = hands == 0 ? 0 : hands * Math.ceilDiv(rows, hands * ROWS_PER_ITEM);
    bestOfSearchers = heap.allocate(Storage.I32.bytes(searchers));
    bestOfHands = heap.allocate(Storage.I32.bytes(hands));
    gatheredBytes = wholeBytes;
    gathered = heap.allocate(wholeBytes);
    heap.set(firstCell + RANKS, heap.allocate(Storage.I32.bytes(rows + 1L)));
    heap.set(
        firstCell + TILE_SUMS,
        heap.allocate(Storage.I64.bytes(ScanStep.tiles(rows, session.target()))));
  }

  static int cells(WantedRows wanted) {
    return WANTED + CELLS_BEFORE_KEYS + CELLS_OF_A_KEY * wanted.order().size();
  }

  /// Whether their order leaves some of that many rows out.
  static boolean ranks(WantedRows wanted, int rows) {
    return !wanted.order().isEmpty() && wanted.limit() < Math.min(rows, MOST_RANKED + 1);
  }

  /// Fills its cells.
  ///
  /// @param starts gives a store's in the heap, or what stands for that in [Chore]
  void describe(ToLongFunction<Store> starts) {
    int cell = firstCell + WANTED;
    heap.set(
        cell++,
        hands > 0 && wanted.limit() == 0 ? Chore.NONE_SET : starts.applyAsLong(wanted.kept()));
    heap.set(cell++, starts.applyAsLong(wanted.failed()));
    heap.set(cell++, -1);
    heap.set(cell++, wanted.order().size());
    for (WantedRows.SortKey key : wanted.order()) {
      heap.set(cell++, starts.applyAsLong(key.validity()));
      heap.set(cell++, starts.applyAsLong(key.values()));
      heap.set(cell++, key.isUnsigned() ? Chore.UNSIGNED : KernelText.code(key.values().storage()));
      heap.set(cell++, key.isDescending() ? 1 : 0);
      heap.set(cell++, key.hasNullsFirst() ? 1 : 0);
    }
  }

  /// Queues the search, after the plan's own commands.
  void search() {
    int cells = firstCell + WANTED;
    session.run(Chore.BEST_OF, searchers, cells, -1, rows, bestOfSearchers);
    session.run(Chore.BEST_OF, hands, cells, bestOfSearchers, searchers, bestOfHands);
    session.run(Chore.SET_BAR, hands, cells, bestOfHands, wanted.limit());
    session.run(Chore.MARK, rows, cells, heap.get(firstCell + RANKS));
    session.scan(
        rows,
        firstCell + RANKS,
        firstCell + RANKS,
        KernelPlan.ROWS_CELL,
        firstCell + TILE_SUMS,
        firstCell + TOTAL);
  }

  /// Fills the columns at the wanted rows, once the table is back.
  ///
  /// @return false if those are so many that the whole columns had better be fetched
  boolean fetch(List<Column> columns) {
    int count = (int) heap.get(firstCell + TOTAL);
    long[] offsets = new long[columns.size() + 1];
    offsets[0] = bytes(Storage.I32, count);
    for (int i = 0; i < columns.size(); i++) {
      offsets[i + 1] = offsets[i] + bytes(columns.get(i).storage(), count);
    }
    long bytes = offsets[columns.size()];
    if (bytes > gatheredBytes) {
      return false;
    }
    long host = session.borrow(bytes);
    if (count > 0) {
      session.run(Chore.LIST, rows, heap.get(firstCell + RANKS), gathered);
      for (int i = 0; i < columns.size(); i++) {
        session.run(
            Chore.GATHER,
            count,
            gathered,
            columns.get(i).start(),
            gathered + offsets[i],
            columns.get(i).storage().bits());
      }
      session.download(gathered, host, bytes);
      session.await();
    }
    for (int i = 0; i < columns.size(); i++) {
      scatter(host + offsets[i], host, count, columns.get(i));
    }
    return true;
  }

  /// A bit takes a byte.
  private static long bytes(Storage storage, int count) {
    return Math.ceilDiv(count * storage.bytes(1), Long.BYTES) * Long.BYTES;
  }

  private void scatter(long values, long list, int count, Column column) {
    Storage storage = column.storage();
    if (storage == Storage.BIT || storage == Storage.I32) {
      Native.fill(column.address(), storage.bytes(rows), (byte) 0);
    }
    for (long i = 0; i < count; i++) {
      long row = Native.getInt(list + i * Integer.BYTES);
      long target = column.address() + storage.bytes(row);
      switch (storage) {
        case BIT -> Native.putBit(column.address(), row, Native.getByte(values + i) != 0);
        case I8 -> Native.putByte(target, Native.getByte(values + i));
        case I16 -> Native.putShort(target, Native.getShort(values + i * Short.BYTES));
        case I32, F32 -> Native.putInt(target, Native.getInt(values + i * Integer.BYTES));
        case I64, F64 -> Native.putLong(target, Native.getLong(values + i * Long.BYTES));
      }
    }
  }
}
