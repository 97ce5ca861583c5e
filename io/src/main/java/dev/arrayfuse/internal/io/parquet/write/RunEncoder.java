package dev.arrayfuse.internal.io.parquet.write;

import dev.arrayfuse.internal.columnar.memory.GrowingBuffer;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.io.parquet.LevelBits;
import java.util.Arrays;

/// Writes the mix of runs and bit-packed groups that levels and dictionary indexes use.
final class RunEncoder {
  private static final int GROUP = 8;

  /// As many as a header of one byte can count.
  private static final int MOST_GROUPS = 63;

  /// A shorter run of levels would save less than its headers cost.
  private static final int SHORTEST_LEVEL_RUN = 24;

  /// Stores are whole words, and may go past the end.
  private static final int SPARE_BYTES = 64;

  private final GrowingBuffer page;
  private final int width;
  private long position;

  /// The header of the bit-packed groups so far.
  private long header;

  private int groups;

  private RunEncoder(GrowingBuffer page, int width, int count) {
    this.page = page;
    this.width = width;
    this.position = page.extend((count / GROUP + 1L) * (width + 2) + SPARE_BYTES);
  }

  /// Writes them after their length, as a version 1 page has them.
  static void writeLevels(LevelBits levels, int from, int to, GrowingBuffer page) {
    if (levels.width() == 0) {
      return;
    }
    long start = page.size();
    page.extend(Integer.BYTES);
    RunEncoder encoder = new RunEncoder(page, levels.width(), to - from);
    for (int at = from; at < to; ) {
      at = encoder.addLevels(levels, at, to);
    }
    encoder.finish();
    Native.putInt(page.address() + start, (int) (page.size() - start - Integer.BYTES));
  }

  private int addLevels(LevelBits levels, int from, int to) {
    int level = levels.get(from);
    int end = from;
    for (int equal = Long.SIZE; equal == Long.SIZE && end < to; end += equal) {
      equal = Long.numberOfTrailingZeros(~levels.equalTo(level, end));
    }
    end = Math.min(end, to);
    if (end - from >= SHORTEST_LEVEL_RUN || end == to) {
      addRun(level, end - from);
      return end;
    }
    Native.putLong(addGroup(), levels.packed(from));
    return from + GROUP;
  }

  /// Writes them after their width.
  ///
  /// @param indexes has room for a whole last group
  static void writeIndexes(int[] indexes, int count, int entries, GrowingBuffer page) {
    int width = Math.max(1, LevelBits.bitWidth(entries - 1));
    Native.putByte(page.extend(1), (byte) width);
    Arrays.fill(indexes, count, count + GROUP, 0);
    RunEncoder encoder = new RunEncoder(page, width, count);
    for (int at = 0; at < count; ) {
      at = encoder.addIndexes(indexes, at, count);
    }
    encoder.finish();
  }

  /// Adds one run, or some groups, and returns where it stopped.
  private int addIndexes(int[] indexes, int from, int to) {
    int end = from + 1;
    while (end < to && indexes[end] == indexes[from]) {
      end++;
    }
    if (end - from >= GROUP) {
      addRun(indexes[from], end - from);
      return end;
    }
    int at = from;
    int stop = Math.min(to, from + GROUP * MOST_GROUPS);
    do {
      pack(indexes, at, addGroup());
      at += GROUP;
    } while (at < stop && indexes[at] != indexes[at + GROUP - 1]);
    return at;
  }

  private void pack(int[] indexes, int from, long target) {
    if (width <= 16) {
      long low = four(indexes, from);
      long high = four(indexes, from + 4);
      Native.putLong(target, low | ((high << (4 * width - 1)) << 1));
      Native.putLong(target + 8, high >>> (Long.SIZE - 4 * width));
      return;
    }
    long pending = 0;
    for (int i = 0, bit = 0; i < GROUP; i++, bit += width) {
      pending |= (long) indexes[from + i] << (bit & 7);
      Native.putLong(target + (bit >>> 3), pending);
      pending >>>= ((bit & 7) + width) & -8;
    }
  }

  private long four(int[] indexes, int from) {
    long first = indexes[from] | ((long) indexes[from + 1] << width);
    long second = indexes[from + 2] | ((long) indexes[from + 3] << width);
    return first | (second << (2 * width));
  }

  /// Returns where its bits go.
  private long addGroup() {
    if (groups == MOST_GROUPS) {
      endGroups();
    }
    if (groups++ == 0) {
      header = position++;
    }
    position += width;
    return position - width;
  }

  private void endGroups() {
    if (groups > 0) {
      Native.putByte(header, (byte) ((groups << 1) | 1));
      groups = 0;
    }
  }

  private void addRun(int value, int count) {
    endGroups();
    int rest = count << 1;
    for (; rest > 0x7f; rest >>>= 7) {
      Native.putByte(position++, (byte) (rest | 0x80));
    }
    Native.putByte(position++, (byte) rest);
    Native.putInt(position, value);
    position += (width + 7) >>> 3;
  }

  private void finish() {
    endGroups();
    page.truncate(position - page.address());
  }
}
