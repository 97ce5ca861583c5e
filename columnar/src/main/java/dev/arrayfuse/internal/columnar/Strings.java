package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;

/// The selected strings or binaries of a column as ranges of one stretch of bytes, whichever layout
/// it has.
///
/// @param starts an `int` for each string: its first position among the bytes
/// @param lengths an `int` for each string, which is 0 for a null one
/// @param total the sum of the lengths
/// @param bytes the address of the column's own bytes or, if the strings lie far apart, of a copy
/// @param size how many bytes there are
public record Strings(long starts, long lengths, long total, long bytes, int size) {
  /// A window may hold this many unused bytes, beyond one for each that is used.
  private static final int TOLERATED_WASTE = 64;

  static Strings of(Column column, Selection selection, InputBuffer validity, Workspace workspace) {
    long starts = workspace.scratch(4L * selection.count());
    long lengths = workspace.scratch(4L * selection.count());
    if (selection.isRange()
        && column.shape().layout() == Layout.BYTES
        && Ranges.split(
            column, selection, validity, column.buffers().get(2).capacity(), starts, lengths)) {
      long first = offset(column, selection.start(0));
      int size =
          ArrowErrors.checkedCount(
              offset(column, (long) selection.start(0) + selection.count()) - first);
      return new Strings(
          starts, lengths, size, size == 0 ? starts : column.address(2) + first, size);
    }
    return scattered(column, selection, validity, starts, lengths, workspace);
  }

  /// The address of a `long` for each string: its eight bytes of that number, counted from its
  /// start or from its end. What lies outside the string is garbage.
  public long words(int number, boolean fromEnd, int count, Workspace workspace) {
    long words = workspace.scratch(8L * count);
    long offset = fromEnd ? -8L * (number + 1) : 8L * number;
    for (long i = 0; i < count; i++) {
      long at =
          Native.getInt(starts + 4 * i) + offset + (fromEnd ? Native.getInt(lengths + 4 * i) : 0);
      Native.putLong(
          words + 8 * i, at >= 0 && at <= size - 8 ? Native.getLong(bytes + at) : wordAtEdge(at));
    }
    return words;
  }

  private long wordAtEdge(long at) {
    long word = 0;
    for (long i = Math.max(at, 0); i < Math.min(at + 8, size); i++) {
      word |= (Native.getByte(bytes + i) & 0xFFL) << (8 * (i - at));
    }
    return word;
  }

  private static Strings scattered(
      Column column,
      Selection selection,
      InputBuffer validity,
      long starts,
      long lengths,
      Workspace workspace) {
    int count = selection.count();
    long addresses = workspace.scratch(8L * count);
    locate(column, selection, validity, addresses, lengths);
    long total = 0;
    long low = Long.MAX_VALUE;
    long high = 0;
    for (long i = 0; i < count; i++) {
      int length = Native.getInt(lengths + 4 * i);
      if (length > 0) {
        long address = Native.getLong(addresses + 8 * i);
        low = Math.min(low, address);
        high = Math.max(high, address + length);
        total += length;
      }
    }
    // Views lie in several buffers, and the memory between those is not the column's.
    boolean copies =
        total == 0
            || column.shape().layout() == Layout.BYTE_VIEWS
            || high - low > Math.min(2 * total + TOLERATED_WASTE, Integer.MAX_VALUE);
    int size = ArrowErrors.checkedCount(copies ? total : high - low);
    long bytes = copies ? workspace.scratch(size) : low;
    int end = 0;
    for (long i = 0; i < count; i++) {
      int length = Native.getInt(lengths + 4 * i);
      long address = Native.getLong(addresses + 8 * i);
      int start = copies || length == 0 ? end : (int) (address - low);
      if (copies && length > 0) {
        Bytes.copy(address, bytes + start, length);
      }
      Native.putInt(starts + 4 * i, start);
      end = start + length;
    }
    return new Strings(starts, lengths, total, bytes, size);
  }

  /// Writes each string's checked address and length.
  private static void locate(
      Column column, Selection selection, InputBuffer validity, long addresses, long lengths) {
    Layout layout = column.shape().layout();
    int width = column.shape().width();
    long data = column.address(layout == Layout.BYTES ? 2 : 1);
    long limit = layout == Layout.BYTES ? column.buffers().get(2).capacity() : 0;
    int position = 0;
    for (int run = 0; run < selection.runs(); run++) {
      for (long at = selection.start(run), stop = at + selection.length(run);
          at < stop;
          at++, position++) {
        long address = 0;
        long length = 0;
        if (View.isSet(validity, position)) {
          address = data + at * width;
          length = width;
          if (layout == Layout.BYTES) {
            long start = offset(column, at);
            long end = offset(column, at + 1);
            Ranges.check(column.shape(), at, start, end, limit);
            address = data + start;
            length = end - start;
          } else if (layout == Layout.BYTE_VIEWS) {
            length = Native.getInt(address);
            address = IndirectCopier.viewedBytes(column, address);
          }
        }
        Native.putLong(addresses + 8L * position, address);
        Native.putInt(lengths + 4L * position, ArrowErrors.checkedCount(length));
      }
    }
  }

  private static long offset(Column column, long index) {
    return Column.integer(column.address(1), column.shape().width(), index);
  }
}
