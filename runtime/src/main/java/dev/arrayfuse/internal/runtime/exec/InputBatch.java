package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Extent;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.View;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.hash.Table;
import dev.arrayfuse.internal.runtime.bind.Arguments;
import dev.arrayfuse.internal.runtime.bind.TableChunk;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One checked batch, with the parameters' values. A slot is a column or, after them, a parameter.
public final class InputBatch {
  private final List<Column> columns;
  private final int rows;
  private final long firstRow;
  private final long firstNumber;
  private final boolean isLent;
  private final Arguments arguments;
  private final Workspace memory;
  private @Nullable TableChunk resident;
  private final Map<Integer, Optional<Extent>> extents = new HashMap<>();

  /// Borrows the columns.
  ///
  /// @param firstRow the place of its first row in the stream, by which an error names it
  /// @param firstNumber that row's number among all the projector's, from [Arguments#numberRows]
  /// @param isLent whether its reader may overwrite it with the next batch
  /// @param memory lives as long as the columns do
  public InputBatch(
      List<Column> columns,
      int rows,
      long firstRow,
      long firstNumber,
      boolean isLent,
      Arguments arguments,
      Workspace memory) {
    this.columns = columns;
    this.rows = rows;
    this.firstRow = firstRow;
    this.firstNumber = firstNumber;
    this.isLent = isLent;
    this.arguments = arguments;
    this.memory = memory;
  }

  /// A chunk of a resident table. It counts as lent, so that no result shares its memory.
  public static InputBatch of(
      TableChunk chunk, long firstRow, Arguments arguments, Workspace memory) {
    InputBatch batch =
        new InputBatch(
            chunk.columns(),
            chunk.rows(),
            firstRow,
            arguments.numberRows(chunk.rows()),
            true,
            arguments,
            memory);
    batch.resident = chunk;
    return batch;
  }

  public @Nullable TableChunk resident() {
    return resident;
  }

  /// What a slot after the columns holds, as an object that changes whenever that does.
  Object constant(int slot) {
    return arguments.slot(slot - columns.size());
  }

  public List<Column> columns() {
    return columns;
  }

  public int rows() {
    return rows;
  }

  public long firstRow() {
    return firstRow;
  }

  public long firstNumber() {
    return firstNumber;
  }

  /// Whether the rows of both are numbered as one run, which another call may have broken.
  public boolean isNumberedWith(InputBatch other) {
    return firstNumber - firstRow == other.firstNumber - other.firstRow;
  }

  public Arguments arguments() {
    return arguments;
  }

  public boolean isLent() {
    return isLent;
  }

  /// Some rows of a column, for a result.
  public Column select(int column, Selection selection, Workspace results) {
    return new Copier(results, isLent ? Copier.Sharing.DICTIONARIES : Copier.Sharing.MEMORY)
        .select(columns.get(column), selection);
  }

  boolean isParameter(int slot) {
    return slot >= columns.size();
  }

  private Column column(int slot) {
    return isParameter(slot) ? arguments.column(slot - columns.size()) : columns.get(slot);
  }

  /// The hash table in a slot, or null if that has a column.
  public @Nullable Table table(int slot) {
    return isParameter(slot) ? arguments.table(slot - columns.size()) : null;
  }

  View view(int slot, int from, int to, Workspace scratch) {
    Selection selection =
        isParameter(slot) ? Selection.range(0, 1) : Selection.range(from, to - from);
    return View.of(column(slot), selection, scratch);
  }

  synchronized @Nullable Extent extent(int slot) {
    return extents
        .computeIfAbsent(slot, _ -> Optional.ofNullable(Extent.of(column(slot), memory)))
        .orElse(null);
  }

  /// The mean length of those rows' lists that lie within `depth` others, for the slot where it is
  /// greatest. A slot with fewer levels gives its innermost, which a nested lambda may loop over.
  double listLength(int[] slots, int from, int to, int depth) {
    double longest = 0;
    for (int slot : slots) {
      Extent extent = table(slot) == null ? extent(slot) : null;
      if (extent != null && extent.nesting() > 0) {
        int level = Math.min(depth, extent.nesting() - 1);
        int first = isParameter(slot) ? 0 : from;
        int last = isParameter(slot) ? 1 : to;
        double lists = extent.elementsBefore(last, level) - extent.elementsBefore(first, level);
        double elements =
            extent.elementsBefore(last, level + 1) - extent.elementsBefore(first, level + 1);
        longest = Math.max(longest, elements / Math.max(1, lists));
      }
    }
    return longest;
  }

  /// The bytes of the strings in those rows.
  double textBytes(int[] slots, int from, int to) {
    double bytes = 0;
    for (int slot : slots) {
      Extent extent = isParameter(slot) ? null : extent(slot);
      if (extent != null) {
        bytes += Math.max(0, extent.bytesBefore(to) - extent.bytesBefore(from));
      }
    }
    return bytes;
  }

  /// Cuts the rows into about that many ranges, with equal numbers of those slots' elements. Two
  /// rows or more give two ranges or more, if that many are asked for.
  ///
  /// @return the first row of each range, then `to`
  public int[] cut(int[] slots, int from, int to, double ranges) {
    int count = (int) Math.clamp(Math.ceil(ranges), 1, Math.max(1, to - from));
    if (count == 1) {
      return new int[] {from, to};
    }
    List<Extent> weighed =
        Arrays.stream(slots)
            .filter(slot -> !isParameter(slot))
            .mapToObj(slot -> Optional.ofNullable(extent(slot)))
            .flatMap(Optional::stream)
            .toList();
    int[] cuts = new int[count + 1];
    cuts[0] = from;
    int made = 0;
    long first = weightBefore(weighed, from);
    long last = weightBefore(weighed, to);
    double share = (last - first) / (double) count;
    for (int start = from; start < to; start = cuts[made]) {
      double goal = weightBefore(weighed, start) + share;
      boolean isLast = made == count - 1 || (made > 0 && goal >= last);
      cuts[made + 1] = isLast ? to : firstRowAt(weighed, goal, start + 1, made == 0 ? to - 1 : to);
      made++;
    }
    return Arrays.copyOf(cuts, made + 1);
  }

  private static int firstRowAt(List<Extent> extents, double weight, int low, int high) {
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (weightBefore(extents, middle) >= weight) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private static long weightBefore(List<Extent> extents, int row) {
    long weight = row;
    for (int i = 0; i < extents.size(); i++) {
      weight += extents.get(i).weightBefore(row);
    }
    return weight;
  }

  /// The same rows with other arguments.
  public InputBatch with(Arguments others) {
    InputBatch same = new InputBatch(columns, rows, firstRow, firstNumber, isLent, others, memory);
    same.resident = resident;
    synchronized (this) {
      extents.forEach(
          (slot, extent) -> {
            if (!isParameter(slot)) {
              same.extents.put(slot, extent);
            }
          });
    }
    return same;
  }
}
