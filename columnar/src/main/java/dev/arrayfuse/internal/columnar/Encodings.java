package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.ArrowType;

/// Turns a selection of an encoded column into a selection of its values.
final class Encodings {
  /// The indexes of a column into a dictionary of that many entries.
  record Indexes(Shape shape, long validity, long data, long mask, int entries) {
    static Indexes of(Column column, int entries) {
      Shape shape = column.shape();
      long mask =
          ((ArrowType.Int) shape.type()).getIsSigned() ? -1 : -1L >>> (64 - 8 * shape.width());
      return new Indexes(shape, column.address(0), column.address(1), mask, entries);
    }

    /// The checked index, or [Selection#NULLS].
    int at(int position) {
      if (!Native.getBit(validity, position)) {
        return Selection.NULLS;
      }
      long index = Column.integer(data, shape.width(), position) & mask;
      if (index < 0 || index >= entries) {
        throw badIndex(shape, position, index, entries);
      }
      return (int) index;
    }
  }

  private Encodings() {}

  /// The values behind any dictionary or runs that the selected positions stand for.
  static Copier.Piece through(Column column, Selection selection, Workspace workspace) {
    if (column.shape().dictionary() != null) {
      Column entries = Objects.requireNonNull(column.dictionary(), "the dictionary was not read");
      return through(
          entries, throughDictionary(column, entries.count(), selection, workspace), workspace);
    }
    return column.shape().layout() == Layout.RUNS
        ? through(column.child(1), throughRuns(column, selection, workspace), workspace)
        : new Copier.Piece(column, selection);
  }

  private static Selection throughDictionary(
      Column indexes, int entries, Selection selection, Workspace workspace) {
    Indexes checked = Indexes.of(indexes, entries);
    Selection.Builder values = new Selection.Builder(selection.count(), workspace);
    for (int run = 0; run < selection.runs(); run++) {
      int start = selection.start(run);
      int length = selection.length(run);
      if (start == Selection.NULLS) {
        values.add(Selection.NULLS, length);
        continue;
      }
      for (int at = start; at < start + length; at++) {
        values.add(checked.at(at), 1);
      }
    }
    return values.build();
  }

  private static Selection throughRuns(Column column, Selection selection, Workspace workspace) {
    Selection.Builder values = new Selection.Builder(selection.count(), workspace);
    forEachRun(
        column,
        selection,
        (value, repeats) -> {
          for (int i = 0; i < repeats; i++) {
            values.add(value, 1);
          }
        });
    return values.build();
  }

  interface RunConsumer {
    /// Takes a position among the values, or [Selection#NULLS].
    void accept(int value, int repeats);
  }

  /// Visits the selected part of a run-end-encoded column.
  static void forEachRun(Column column, Selection selection, RunConsumer consumer) {
    Column ends = column.child(0);
    for (int run = 0; run < selection.runs(); run++) {
      int at = selection.start(run);
      if (at == Selection.NULLS) {
        consumer.accept(Selection.NULLS, selection.length(run));
        continue;
      }
      int stop = at + selection.length(run);
      for (int value = firstEndAfter(ends, at); at < stop; value++) {
        if (value == ends.count()) {
          throw ArrowErrors.malformed(column.shape(), "its runs end before value " + at);
        }
        int next = (int) Math.min(end(ends, value), stop);
        consumer.accept(value, next - at);
        at = next;
      }
    }
  }

  /// Runs are found by bisection, so one that is out of order can mislead the search for any row.
  static void checkRunOrder(Column column) {
    Column ends = column.child(0);
    for (int run = 0; run < ends.count(); run++) {
      if (end(ends, run) <= (run == 0 ? 0 : end(ends, run - 1))) {
        throw ArrowErrors.malformed(column.shape(), "its run ends go backwards at run " + run);
      }
    }
  }

  static int firstEndAfter(Column ends, int position) {
    int low = 0;
    int high = ends.count();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (end(ends, middle) > position) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private static long end(Column ends, int run) {
    return Column.integer(ends.address(1), ends.shape().width(), run);
  }

  static ColumnException badIndex(Shape shape, int position, long index, int entries) {
    return ArrowErrors.malformed(
        shape,
        "value %d has index %d, and its dictionary has %d entries"
            .formatted(position, index, entries));
  }
}
