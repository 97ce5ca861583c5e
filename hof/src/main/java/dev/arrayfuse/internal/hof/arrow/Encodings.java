package dev.arrayfuse.internal.hof.arrow;

import dev.arrayfuse.internal.hof.memory.Native;
import dev.arrayfuse.internal.hof.memory.Workspace;
import org.apache.arrow.vector.types.pojo.ArrowType;

/// Turns a selection of an encoded column into a selection of its values.
final class Encodings {
  private Encodings() {}

  static Selection throughDictionary(
      Column indexes, int entries, Selection selection, Workspace workspace) {
    int width = indexes.shape().width();
    long mask =
        ((ArrowType.Int) indexes.shape().type()).getIsSigned() ? -1 : -1L >>> (64 - 8 * width);
    long validity = indexes.address(0);
    long data = indexes.address(1);
    Selection.Builder values = new Selection.Builder(selection.count(), workspace);
    for (int run = 0; run < selection.runs(); run++) {
      int start = selection.start(run);
      int length = selection.length(run);
      if (start == Selection.NULLS) {
        values.add(Selection.NULLS, length);
        continue;
      }
      for (int at = start; at < start + length; at++) {
        if (!Native.getBit(validity, at)) {
          values.add(Selection.NULLS, 1);
          continue;
        }
        long index = Column.integer(data, width, at) & mask;
        if (index < 0 || index >= entries) {
          throw ArrowErrors.malformed(
              indexes.shape(),
              "value %d has index %d, and its dictionary has %d entries"
                  .formatted(at, index, entries));
        }
        values.add((int) index, 1);
      }
    }
    return values.build();
  }

  static Selection throughRuns(Column column, Selection selection, Workspace workspace) {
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
        long end = end(ends, value);
        if (end <= at) {
          throw ArrowErrors.malformed(column.shape(), "its run ends go backwards at run " + value);
        }
        int next = (int) Math.min(end, stop);
        consumer.accept(value, next - at);
        at = next;
      }
    }
  }

  private static int firstEndAfter(Column ends, int position) {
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
}
