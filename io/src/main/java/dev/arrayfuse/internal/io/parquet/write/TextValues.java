package dev.arrayfuse.internal.io.parquet.write;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.GrowingBuffer;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import org.jspecify.annotations.Nullable;

/// Strings or binaries. Each value is the number of an entry, so one that comes from a dictionary
/// is copied and hashed only once.
final class TextValues implements ChunkValues {
  /// In the plain encoding: each follows its length.
  private final GrowingBuffer entries;

  private final GrowingBuffer entryStarts;
  private final GrowingBuffer values;
  private @Nullable Column source;

  /// For each entry of the source, its own entry's number plus one, once it is used.
  private int[] entryOfSource = {};

  TextValues(Workspace workspace) {
    this(new GrowingBuffer(workspace), new GrowingBuffer(workspace), new GrowingBuffer(workspace));
  }

  private TextValues(GrowingBuffer entries, GrowingBuffer entryStarts, GrowingBuffer values) {
    this.entries = entries;
    this.entryStarts = entryStarts;
    this.values = values;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Such a dictionary never changes.
  public void add(Column column, int from, int to, boolean hasNulls) {
    Column dictionary = column.dictionary();
    if (dictionary != null && dictionary != source) {
      source = dictionary;
      entryOfSource = new int[dictionary.count()];
    }
    for (int row = from; row < to; row += Long.SIZE) {
      int count = Math.min(Long.SIZE, to - row);
      long valid = hasNulls ? Bits.read(column.address(0), row, count) : Bits.lowMask(count);
      long target = values.extend(4L * Long.bitCount(valid));
      if (dictionary != null) {
        addIndexes(column.address(1) + 4L * row, valid, dictionary, target);
        continue;
      }
      if (column.shape().layout() == Layout.BYTES && column.width() == Integer.BYTES) {
        addEntries(column.address(1) + 4L * row, count, valid, column.address(2), target);
        continue;
      }
      for (; valid != 0; valid &= valid - 1, target += Integer.BYTES) {
        Native.putInt(target, addEntry(column, row + Long.numberOfTrailingZeros(valid)));
      }
    }
  }

  private void addIndexes(long indexes, long valid, Column dictionary, long start) {
    int[] known = entryOfSource;
    for (long bits = valid, target = start; bits != 0; bits &= bits - 1, target += Integer.BYTES) {
      int index = Native.getInt(indexes + 4L * Long.numberOfTrailingZeros(bits));
      if (known[index] == 0) {
        known[index] = addEntry(dictionary, index) + 1;
      }
      Native.putInt(target, known[index] - 1);
    }
  }

  /// Takes room for the valid ones of `count` strings at once.
  private void addEntries(long offsets, int count, long valid, long bytes, long start) {
    int entry = entryCount();
    long starts = entryStarts.extend(4L * Long.bitCount(valid));
    long most = 4L * count + Native.getInt(offsets + 4L * count) - Native.getInt(offsets);
    long at = entries.extend(most);
    long end = at + most;
    long first = entries.address();
    for (long bits = valid, done = 0; bits != 0; bits &= bits - 1, done += Integer.BYTES) {
      long offset = offsets + 4L * Long.numberOfTrailingZeros(bits);
      int from = Native.getInt(offset);
      int size = Native.getInt(offset + 4) - from;
      Native.putInt(start + done, entry++);
      Native.putInt(starts + done, (int) (at - first));
      Native.putInt(at, size);
      Bytes.copyAhead(bytes + from, at + Integer.BYTES, size, end);
      at += Integer.BYTES + (long) size;
    }
    entries.truncate(at - first);
  }

  private int addEntry(Column column, int row) {
    Native.putInt(entryStarts.extend(Integer.BYTES), (int) entries.size());
    if (column.shape().layout() == Layout.BYTES) {
      long offset = column.address(1) + (long) row * column.width();
      long start = Column.integer(offset, column.width(), 0);
      long size = Column.integer(offset, column.width(), 1) - start;
      Bytes.copy(column.address(2) + start, room(size), size);
    } else {
      byte[] value = column.bytes(row);
      Bytes.write(value, room(value.length));
    }
    return entryCount() - 1;
  }

  private long room(long size) {
    long at = entries.extend(Integer.BYTES + size);
    Native.putInt(at, (int) size);
    return at + Integer.BYTES;
  }

  private int entryCount() {
    return (int) (entryStarts.size() / Integer.BYTES);
  }

  private int entryOf(int value) {
    return Native.getInt(values.address() + 4L * value);
  }

  private long addressOf(int entry) {
    return entries.address() + Native.getInt(entryStarts.address() + 4L * entry);
  }

  private static int plainSize(long entry) {
    return Integer.BYTES + Native.getInt(entry);
  }

  /// Whether the entries are the values, in their order.
  private boolean hasNoRepeats() {
    return entryCount() == count();
  }

  @Override
  public int count() {
    return (int) (values.size() / Integer.BYTES);
  }

  @Override
  public long byteSize() {
    return entries.size() + entryStarts.size() + values.size();
  }

  @Override
  public ChunkValues successor(Workspace workspace) {
    return new TextValues(
        entries.successor(workspace),
        entryStarts.successor(workspace),
        values.successor(workspace));
  }

  @Override
  public long plainBytes(int from, int to) {
    if (hasNoRepeats() && from < to) {
      return addressOf(to - 1) + plainSize(addressOf(to - 1)) - addressOf(from);
    }
    long bytes = 0;
    for (int i = from; i < to; i++) {
      bytes += plainSize(addressOf(entryOf(i)));
    }
    return bytes;
  }

  @Override
  public void writePlain(int from, int to, GrowingBuffer page) {
    if (hasNoRepeats() && from < to) {
      page.append(addressOf(from), plainBytes(from, to));
      return;
    }
    for (int i = from; i < to; i++) {
      long entry = addressOf(entryOf(i));
      page.append(entry, plainSize(entry));
    }
  }

  @Override
  public ChunkDictionary dictionary(Workspace workspace) {
    return new BytesDictionary(count(), workspace) {
      // For each entry, its index plus one, once it has been hashed.
      private final int[] known = new int[hasNoRepeats() ? 0 : entryCount()];

      @Override
      void index(int from, int count, int[] indexes, int at) {
        boolean isNew = false;
        for (int i = 0; i < count; i++) {
          int entry = entryOf(from + i);
          int index = known.length == 0 ? 0 : known[entry];
          indexes[at + i] = index - 1;
          if (index == 0) {
            lookFor(addressOf(entry), plainSize(addressOf(entry)), indexes, at + i);
            isNew = true;
          }
        }
        flush(indexes);
        for (int i = 0; i < count && isNew && known.length > 0; i++) {
          known[entryOf(from + i)] = indexes[at + i] + 1;
        }
      }
    };
  }

  @Override
  public void addTo(ChunkStatistics statistics) {
    for (int entry = 0; entry < entryCount(); entry++) {
      statistics.add(addressOf(entry) + Integer.BYTES, Native.getInt(addressOf(entry)));
    }
  }
}
