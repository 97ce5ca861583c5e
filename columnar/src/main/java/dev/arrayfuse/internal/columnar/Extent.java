package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// How the elements and the string bytes of a column are spread over its rows, so that work can be
/// cut by their count. It gives estimates: it counts what lies under null rows, and does not check
/// offsets.
public final class Extent {
  /// How many bytes of a string weigh as much as an element.
  private static final int BYTES_PER_ELEMENT = 8;

  /// What a column's values are made of.
  private enum Content {
    ELEMENTS,
    BYTES,
    /// A struct's fields, or the values behind an encoding.
    PARTS
  }

  private final Content content;
  private final int count;
  private final IntToLongFunction before;
  private final List<Extent> inner;

  /// Whether `before` gives positions in the inner columns. If not, each of their values counts as
  /// the mean.
  private final boolean isInOrder;

  private final int nesting;

  private Extent(
      Content content,
      Column column,
      IntToLongFunction before,
      List<Extent> inner,
      boolean isInOrder) {
    this.content = content;
    this.count = column.count();
    this.before = before;
    this.inner = inner;
    this.isInOrder = isInOrder;
    int deepest = 0;
    for (Extent extent : inner) {
      deepest = Math.max(deepest, extent.nesting);
    }
    this.nesting = deepest + (content == Content.ELEMENTS ? 1 : 0);
  }

  /// Null if the column holds no lists and no strings. Only layouts without running offsets are
  /// scanned.
  public static @Nullable Extent of(Column column, Workspace workspace) {
    return of(column, true, workspace);
  }

  /// @param mayDecode false within a struct, whose field may never be read
  private static @Nullable Extent of(Column column, boolean mayDecode, Workspace workspace) {
    Shape shape = column.shape();
    if (column.dictionary() != null || shape.layout() == Layout.RUNS) {
      if (mayDecode && shape.decoded().layout().isList()) {
        return decoded(column, workspace);
      }
      Column values = column.dictionary() != null ? column.dictionary() : column.child(1);
      return parts(column, List.of(values), false, workspace);
    }
    if (shape.layout() == Layout.STRUCT) {
      return parts(column, column.children(), true, workspace);
    }
    if (shape.isText()) {
      return new Extent(Content.BYTES, column, running(column, workspace), List.of(), true);
    }
    if (!shape.layout().isList()) {
      return null;
    }
    boolean isInOrder = shape.layout() != Layout.LIST_VIEW;
    List<Extent> inner = all(column.children(), mayDecode && isInOrder, workspace);
    return new Extent(Content.ELEMENTS, column, running(column, workspace), inner, isInOrder);
  }

  private static @Nullable Extent parts(
      Column column, List<Column> parts, boolean isInOrder, Workspace workspace) {
    List<Extent> inner = all(parts, false, workspace);
    return inner.isEmpty() ? null : new Extent(Content.PARTS, column, row -> row, inner, isInOrder);
  }

  private static List<Extent> all(List<Column> columns, boolean mayDecode, Workspace workspace) {
    List<Extent> extents = new ArrayList<>();
    for (Column column : columns) {
      Extent extent = of(column, mayDecode, workspace);
      if (extent != null) {
        extents.add(extent);
      }
    }
    return extents;
  }

  private static Extent decoded(Column column, Workspace workspace) {
    try (Workspace scratch = new Workspace(workspace.allocator())) {
      View view = View.of(column, Selection.range(0, column.count()), scratch);
      long lengths = view.ranges().lengths();
      IntToLongFunction before =
          totals(column.count(), row -> Native.getInt(lengths + 4L * row), workspace);
      return new Extent(
          Content.ELEMENTS, column, before, all(view.column().children(), false, workspace), false);
    }
  }

  /// The elements or bytes before each row.
  private static IntToLongFunction running(Column column, Workspace workspace) {
    Layout layout = column.shape().layout();
    int width = column.shape().width();
    if (column.count() == 0) {
      return _ -> 0;
    }
    if (layout == Layout.FIXED || layout == Layout.FIXED_LIST) {
      return row -> (long) row * width;
    }
    long limit =
        layout.isList()
            ? column.child(0).count()
            : layout == Layout.BYTES ? column.buffers().get(2).capacity() : Integer.MAX_VALUE;
    if (layout == Layout.LIST || layout == Layout.BYTES) {
      long offsets = column.address(1);
      return row -> Math.clamp(Column.integer(offsets, width, row), 0, limit);
    }
    long validity = column.address(0);
    long sizes = column.address(layout == Layout.LIST_VIEW ? 2 : 1);
    int sizeWidth = layout == Layout.LIST_VIEW ? width : Integer.BYTES;
    return totals(
        column.count(),
        row ->
            Native.getBit(validity, row)
                ? Math.clamp(Column.integer(sizes + (long) row * width, sizeWidth, 0), 0, limit)
                : 0,
        workspace);
  }

  private static IntToLongFunction totals(
      int count, IntToLongFunction length, Workspace workspace) {
    long totals = workspace.scratch(8 * (count + 1L));
    long total = 0;
    Native.putLong(totals, 0);
    for (int row = 0; row < count; row++) {
      total += length.applyAsLong(row);
      Native.putLong(totals + 8 * (row + 1L), total);
    }
    return row -> Native.getLong(totals + 8L * row);
  }

  /// How many lists deep its values are, through structs too.
  public int nesting() {
    return nesting;
  }

  /// Subtract two of these for the elements of a list column, or the bytes of a string column,
  /// between two rows.
  public long elementsBefore(int row) {
    return content == Content.PARTS ? bytesBefore(row) : before.applyAsLong(row);
  }

  /// The elements that lie within that many lists. The rows are level 0.
  public long elementsBefore(int row, int level) {
    if (level == 0) {
      return row;
    }
    int left = content == Content.ELEMENTS ? level - 1 : level;
    long own = before.applyAsLong(row);
    if (left == 0) {
      return own;
    }
    long total = 0;
    for (Extent extent : inner) {
      total += scaled(extent, own, extent.elementsBefore(position(extent, own), left));
    }
    return total;
  }

  /// The bytes of the strings at every level.
  public long bytesBefore(int row) {
    long own = before.applyAsLong(row);
    long total = content == Content.BYTES ? own : 0;
    for (Extent extent : inner) {
      total += scaled(extent, own, extent.bytesBefore(position(extent, own)));
    }
    return total;
  }

  /// The elements at every level, and the strings.
  public long weightBefore(int row) {
    long weight = bytesBefore(row) / BYTES_PER_ELEMENT;
    for (int level = 1; level <= nesting; level++) {
      weight += elementsBefore(row, level);
    }
    return weight;
  }

  private int position(Extent extent, long own) {
    return isInOrder ? (int) own : extent.count;
  }

  private long scaled(Extent extent, long own, long amount) {
    return isInOrder ? amount : (long) ((double) amount * own / Math.max(1, extent.count));
  }
}
