package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;

/// Where the selected lists of a column have their elements, whichever list layout it has.
///
/// @param starts an `int` for each list: its first position among `elements`
/// @param lengths an `int` for each list, which is 0 for a null one
/// @param total the sum of the lengths, which lists that overlap make greater than `elements`
/// @param elements the window of the child that the lists lie in or, if they use little of it, only
///   their own elements
public record Ranges(long starts, long lengths, long total, Selection elements) {
  /// A window may hold this many unused elements, beyond one for each that is used.
  private static final int TOLERATED_WASTE = 64;

  static Ranges of(Column lists, Selection selection, InputBuffer validity, Workspace workspace) {
    long starts = workspace.scratch(4L * selection.count());
    long lengths = workspace.scratch(4L * selection.count());
    if (selection.isRange()
        && lists.shape().layout() == Layout.LIST
        && split(lists, selection, validity, lists.child(0).count(), starts, lengths)) {
      long first = lists.integer(selection.start(0));
      int total = (int) (lists.integer(selection.start(0) + selection.count()) - first);
      return new Ranges(starts, lengths, total, Selection.range((int) first, total));
    }
    return scattered(lists, selection, validity, starts, lengths, workspace);
  }

  /// Writes a range of running offsets as lengths, and as starts that count from the first. Returns
  /// false if that will not do, since a null has elements or bytes under it.
  static boolean split(
      Column column, Selection range, InputBuffer validity, long limit, long starts, long lengths) {
    int from = range.start(0);
    int count = range.count();
    if (column.width() == Integer.BYTES
        && splitInts(column.address(1) + 4L * from, count, limit, starts, lengths)) {
      return validity.isAllValid() || areEmptyWhereNull(lengths, validity);
    }
    long first = column.integer(from);
    for (int i = 0; i < count && validity.isAllValid(); i++) {
      long start = column.integer(from + i);
      long end = column.integer(from + i + 1);
      check(column.shape(), from + i, start, end, limit);
      Native.putInt(starts + 4L * i, (int) (start - first));
      Native.putInt(lengths + 4L * i, (int) (end - start));
    }
    return validity.isAllValid();
  }

  /// It has no branch. Returns whether they are in order and within the limit.
  private static boolean splitInts(long offsets, int count, long limit, long starts, long lengths) {
    int first = Native.getInt(offsets);
    int signs = first;
    for (int i = 0; i < count; i++) {
      int start = Native.getInt(Native.bounded(offsets) + 4L * i);
      int end = Native.getInt(Native.bounded(offsets) + 4L * i + 4);
      signs |= end | (end - start);
      Native.putInt(Native.bounded(starts) + 4L * i, start - first);
      Native.putInt(Native.bounded(lengths) + 4L * i, end - start);
    }
    return signs >= 0 && Native.getInt(offsets + 4L * count) <= limit;
  }

  private static boolean areEmptyWhereNull(long lengths, InputBuffer validity) {
    int count = validity.count();
    int hidden = 0;
    for (int base = 0; base < count; base += Long.SIZE) {
      int bits = Math.min(Long.SIZE, count - base);
      for (long nulls =
              ~Bits.read(validity.address(), validity.bitOffset() + (long) base, bits)
                  & Bits.lowMask(bits);
          nulls != 0;
          nulls &= nulls - 1) {
        hidden |= Native.getInt(lengths + 4L * (base + Long.numberOfTrailingZeros(nulls)));
      }
    }
    return hidden == 0;
  }

  private static Ranges scattered(
      Column lists,
      Selection selection,
      InputBuffer validity,
      long starts,
      long lengths,
      Workspace workspace) {
    locate(lists, selection, validity, starts, lengths);
    int count = selection.count();
    long total = 0;
    int low = Integer.MAX_VALUE;
    int high = 0;
    for (int i = 0; i < count; i++) {
      int length = Native.getInt(lengths + 4L * i);
      if (length > 0) {
        int start = Native.getInt(starts + 4L * i);
        low = Math.min(low, start);
        high = Math.max(high, start + length);
        total += length;
      }
    }
    low = Math.min(low, high);
    boolean sparse = high - low > 2 * total + TOLERATED_WASTE;
    Selection.Builder own = new Selection.Builder(count, workspace);
    int end = 0;
    for (int i = 0; i < count; i++) {
      int length = Native.getInt(lengths + 4L * i);
      int start = Native.getInt(starts + 4L * i);
      if (sparse) {
        own.add(start, length);
      }
      // An empty list starts where the last one ended, so that it breaks no contiguous stretch.
      start = sparse || length == 0 ? end : start - low;
      Native.putInt(starts + 4L * i, start);
      end = start + length;
    }
    return new Ranges(
        starts, lengths, total, sparse ? own.build() : Selection.range(low, high - low));
  }

  /// Writes each list's checked position in the whole child.
  private static void locate(
      Column lists, Selection selection, InputBuffer validity, long starts, long lengths) {
    Layout layout = lists.shape().layout();
    int width = lists.shape().width();
    int limit = lists.child(0).count();
    long offsets = layout == Layout.FIXED_LIST ? 0 : lists.address(1);
    long sizes = layout == Layout.LIST_VIEW ? lists.address(2) : 0;
    long written = 0;
    for (int run = 0; run < selection.runs(); run++) {
      int from = selection.start(run);
      for (int i = 0, count = selection.length(run); i < count; i++, written += 4) {
        int at = from + i;
        boolean valid = View.isSet(validity, (int) (written / 4));
        long start = 0;
        long end = 0;
        if (layout == Layout.LIST && from != Selection.NULLS) {
          start = Column.integer(offsets, width, at);
          end = Column.integer(offsets, width, at + 1L);
        } else if (valid && layout == Layout.LIST_VIEW) {
          start = Column.integer(offsets, width, at);
          end = start + Column.integer(sizes, width, at);
        } else if (valid) {
          start = (long) at * width;
          end = start + width;
        }
        if (layout == Layout.LIST) {
          check(lists.shape(), at, start, end, limit);
        } else {
          checkView(lists.shape(), at, start, end, limit);
        }
        Native.putInt(starts + written, (int) start);
        Native.putInt(lengths + written, valid ? (int) (end - start) : 0);
      }
    }
  }

  /// Checks the offsets of the value at `at` against the number of elements or bytes there are.
  static void check(Shape shape, long at, long start, long end, long limit) {
    if (start < 0 || end < start || end > limit) {
      throw outOfBounds(shape, at, start, end, limit);
    }
  }

  /// Arrow Java cuts a view's child after the last element in use, so empty views may be past it.
  static void checkView(Shape shape, long at, long start, long end, long limit) {
    if (start != end || start < 0) {
      check(shape, at, start, end, limit);
    }
  }

  private static ColumnException outOfBounds(
      Shape shape, long at, long start, long end, long limit) {
    return ArrowErrors.malformed(
        shape,
        "the offsets of value %d run from %d to %d, %s"
            .formatted(
                at, start, end, end < start ? "backwards" : "outside the " + limit + " there are"));
  }
}
