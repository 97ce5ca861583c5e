package dev.arrayfuse.internal.io.parquet.read;

import static dev.arrayfuse.internal.io.CorruptException.require;
import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.parquet.Bitmaps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds where the rows of one column end among its segments, and weighs them.
final class RowCutter implements AutoCloseable {
  /// Up to this size, the entries of a dictionary are not weighed one by one.
  private static final int SHORT_ENTRY = 256;

  private final LeafColumn leaf;
  private final SegmentQueue segments;
  private List<Stretch> taken = new ArrayList<>();
  private @Nullable Segment segment;
  private int position;
  private int valuePosition;
  private @Nullable Column weighed;
  private long longestEntry;

  RowCutter(LeafColumn leaf, SegmentQueue segments) {
    this.leaf = leaf;
    this.segments = segments;
  }

  void prepare() {
    segments.prepare();
  }

  void startGroup() throws IOException {
    require(
        nextSegment() && (requireNonNull(segment).rowStarts()[0] & 1) != 0,
        "a column does not start with a row");
  }

  void endGroup() throws IOException {
    require(!hasEntry(), "a column has more rows than its row group");
    segments.endChunk();
  }

  private boolean hasEntry() throws IOException {
    return segment != null && (position < segment.entries() || nextSegment());
  }

  private boolean nextSegment() throws IOException {
    segment = segments.next();
    position = 0;
    valuePosition = 0;
    return segment != null;
  }

  /// Adds rows of the row group to the cut, and returns about how many bytes they take in Arrow.
  ///
  /// @param memory keeps their values alive
  long take(int rows, Workspace memory) throws IOException {
    long bytes = 0;
    int wanted = rows;
    // A row with lists in it is known to be whole only when the next one starts.
    while ((wanted > 0 || leaf.levels().repetition() > 0) && hasEntry()) {
      Segment from = requireNonNull(segment);
      int end = Bitmaps.select(from.rowStarts(), position, wanted, from.entries());
      if (end == position) {
        break;
      }
      wanted -= Bitmaps.count(from.rowStarts(), position, end);
      bytes += add(from, end, memory);
    }
    require(wanted == 0, "a column has fewer rows than its row group");
    return bytes;
  }

  private long add(Segment from, int end, Workspace memory) {
    int values = Bitmaps.count(from.present(), position, end);
    Stretch stretch = new Stretch(from, position, end, valuePosition, values);
    if (position > 0 && !taken.isEmpty()) {
      Stretch last = taken.removeLast();
      stretch = new Stretch(from, last.from(), end, last.firstValue(), last.valueCount() + values);
    } else {
      segments.retainIn(memory);
    }
    taken.add(stretch);
    long bytes =
        (long) (end - position) * Math.max(1, leaf.shape().width())
            + textBytes(from.values(), values);
    position = end;
    valuePosition += values;
    return bytes;
  }

  @SuppressWarnings("ReferenceEquality") // A chunk has one dictionary.
  private long textBytes(Column values, int count) {
    if (!leaf.shape().layout().isBytes()) {
      return 0;
    }
    Column dictionary = values.dictionary();
    if (dictionary != null && dictionary != weighed) {
      weighed = dictionary;
      longestEntry = longest(dictionary);
    }
    if (dictionary != null && longestEntry <= SHORT_ENTRY) {
      // Indexes are mostly passed on as they are.
      return count * longestEntry / 4;
    }
    if (dictionary == null && values.shape().layout() == Layout.BYTES) {
      return values.integer(valuePosition + count) - values.integer(valuePosition);
    }
    long bytes = 0;
    for (int i = valuePosition; i < valuePosition + count; i++) {
      bytes += dictionary == null ? length(values, i) : length(dictionary, (int) values.integer(i));
    }
    return bytes;
  }

  private static long longest(Column strings) {
    long longest = 0;
    for (int i = 0; i < strings.count(); i++) {
      longest = Math.max(longest, length(strings, i));
    }
    return longest;
  }

  private static long length(Column strings, int row) {
    long at = strings.address(1) + (long) row * strings.width();
    return strings.shape().layout() == Layout.BYTES
        ? Native.getInt(at + strings.width()) - Native.getInt(at)
        : Native.getInt(at);
  }

  /// What has been taken since the last cut.
  List<Stretch> cut() {
    List<Stretch> all = taken;
    taken = new ArrayList<>();
    return all;
  }

  @Override
  public void close() {
    segments.close();
  }
}
