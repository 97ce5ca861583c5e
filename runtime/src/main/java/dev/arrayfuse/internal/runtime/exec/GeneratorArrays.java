package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Columns;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Extent;
import dev.arrayfuse.internal.columnar.Ranges;
import dev.arrayfuse.internal.columnar.Repeats;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.View;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/// The arrays of one generator in some rows, and the columns that are made of their elements.
final class GeneratorArrays {
  private static final Shape POSITIONS =
      Shape.of(ArrowTypes.field("pos", DataType.Simple.INT), null);

  private final Column values;
  private final Ranges ranges;
  private final long lengths;
  private final @Nullable Extent extent;
  private final int fewestRows;
  private final boolean hasPosition;

  GeneratorArrays(Column arrays, int rows, boolean isOuter, boolean hasPosition, Workspace memory) {
    this.ranges = View.of(arrays, Selection.range(0, rows), memory).ranges();
    this.lengths = ranges.lengths();
    this.values =
        new Copier(memory, Copier.Sharing.MEMORY).select(arrays.child(0), ranges.elements());
    this.extent = Extent.of(values, memory);
    this.fewestRows = isOuter ? 1 : 0;
    this.hasPosition = hasPosition;
  }

  int length(int row) {
    return Native.getInt(Native.bounded(lengths + 4L * row));
  }

  /// How many rows the row's array gives.
  int rows(int row) {
    return Math.max(length(row), fewestRows);
  }

  long total() {
    return ranges.total();
  }

  /// What `count` elements from that index on hold, in elements and strings.
  long weight(int row, int index, int count) {
    return extent == null || length(row) == 0
        ? 0
        : extent.weightBefore(start(row) + index + count) - extent.weightBefore(start(row) + index);
  }

  private int start(int row) {
    return Native.getInt(ranges.starts() + 4L * row);
  }

  /// The elements of one batch of the result.
  final class Batch {
    private final Workspace memory;
    private final Selection.Builder selection;
    private final ArrowBuf positions;
    private final ArrowBuf validity;
    private @Nullable Column elements;
    private int size;

    Batch(int mostRows, Workspace memory) {
      this.memory = memory;
      selection = new Selection.Builder(mostRows, memory);
      positions = memory.allocate(hasPosition ? 4L * mostRows : 0);
      validity = Columns.allValid(hasPosition ? mostRows : 0, memory);
    }

    /// Adds `count` elements of a row: those from `index` on if `step` is 1, and that one if it is
    /// 0.
    void add(int row, int index, int count, int step) {
      if (length(row) == 0) {
        selection.add(Selection.NULLS, count);
      } else if (step == 0) {
        selection.repeat(start(row) + index, count);
      } else {
        selection.add(start(row) + index, count);
      }
      if (hasPosition) {
        for (int i = 0; i < count; i++) {
          Native.putInt(positions.memoryAddress() + 4L * (size + i), index + step * i);
        }
        if (length(row) == 0) {
          Bits.fill(validity.memoryAddress(), size, count, false);
        }
      }
      size += count;
    }

    /// Adds the rows from `first` on while they fit and their elements follow each other, as they
    /// mostly do. Returns the row at which it stopped.
    int addWholeRows(int first, int end, int room, Repeats repeated) {
      if (hasPosition || first == end) {
        return first;
      }
      int begin = start(first);
      int count = 0;
      int row = first;
      for (; row < end; row++) {
        int length = length(row);
        if (length < fewestRows || length > room - count || start(row) != begin + count) {
          break;
        }
        repeated.add(row, length);
        count += length;
      }
      selection.add(begin, count);
      size += count;
      return row;
    }

    int size() {
      return size;
    }

    Column positions() {
      return new Column(
          POSITIONS,
          size,
          List.of(validity.slice(0, (size + 7L) / 8), positions.slice(0, 4L * size)),
          List.of());
    }

    Column elements() {
      if (elements == null) {
        elements = new Copier(memory, Copier.Sharing.MEMORY).select(values, selection.build());
      }
      return elements;
    }

    /// It is null where its struct is, whatever it holds there.
    Column field(int ordinal) {
      Column structs = elements();
      Selection.Builder present = new Selection.Builder(size, memory);
      if (structs.nullCount() == 0) {
        present.add(0, size);
      } else {
        for (int i = 0; i < size; i++) {
          present.add(structs.isNull(i) ? Selection.NULLS : i, 1);
        }
      }
      return new Copier(memory, Copier.Sharing.MEMORY)
          .select(structs.child(ordinal), present.build());
    }
  }
}
