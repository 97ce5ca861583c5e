package dev.arrayfuse.internal.hof.arrow;

import dev.arrayfuse.internal.hof.arrow.Shape.Kind;
import dev.arrayfuse.internal.hof.memory.Native;
import dev.arrayfuse.internal.hof.memory.Workspace;
import org.jspecify.annotations.Nullable;

/// How the elements of a list column are spread over its rows, so that work can be cut by their
/// count. It gives estimates: it counts elements under null rows, and does not check offsets.
public final class Extent {
  private final Column lists;
  private final long runningTotals;
  private final @Nullable Extent inner;
  private final double leavesPerElement;

  private Extent(Column lists, long runningTotals, @Nullable Extent inner, double perElement) {
    this.lists = lists;
    this.runningTotals = runningTotals;
    this.inner = inner;
    this.leavesPerElement = perElement;
  }

  /// Null if the column holds no lists. Only layouts without running offsets are scanned.
  public static @Nullable Extent of(Column column, Workspace workspace) {
    if (!column.shape().decoded().kind().isList()) {
      return null;
    }
    Kind kind = column.shape().kind();
    if (kind == Kind.LIST || kind == Kind.FIXED_LIST) {
      return new Extent(column, 0, of(column.child(0), workspace), 1);
    }
    long totals = workspace.scratch(8 * (column.count() + 1L));
    try (Workspace scratch = new Workspace(workspace.allocator())) {
      View view = View.of(column, Selection.range(0, column.count()), scratch);
      long lengths = view.ranges().lengths();
      long total = 0;
      Native.putLong(totals, 0);
      for (long row = 0; row < column.count(); row++) {
        total += Native.getInt(lengths + 4 * row);
        Native.putLong(totals + 8 * (row + 1), total);
      }
      return new Extent(column, totals, null, leavesPerValue(view.column().child(0)));
    }
  }

  private static double leavesPerValue(Column column) {
    if (column.dictionary() != null) {
      return leavesPerValue(column.dictionary());
    }
    if (column.shape().kind() == Kind.RUNS) {
      return leavesPerValue(column.child(1));
    }
    return column.shape().kind().isList() && column.count() > 0
        ? Math.max(1, leavesPerValue(column.child(0)) * column.child(0).count() / column.count())
        : 1;
  }

  /// Subtract two of these for the elements between two rows.
  public long elementsBefore(int row) {
    if (runningTotals != 0) {
      return Native.getLong(runningTotals + 8L * row);
    }
    if (lists.count() == 0) {
      return 0;
    }
    int width = lists.shape().width();
    return lists.shape().kind() == Kind.FIXED_LIST
        ? (long) row * width
        : Math.clamp(Column.integer(lists.address(1), width, row), 0, lists.child(0).count());
  }

  /// As [#elementsBefore], with the elements of nested lists too.
  public long weightBefore(int row) {
    long elements = elementsBefore(row);
    return inner == null
        ? (long) (elements * leavesPerElement)
        : elements + inner.weightBefore((int) elements);
  }
}
