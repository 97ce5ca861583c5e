package dev.arrayfuse.internal.io.parquet.write;

import dev.arrayfuse.internal.columnar.memory.GrowingBuffer;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.lang.foreign.MemorySegment;

/// Gives the values of a column chunk their indexes, page by page, for as long as that pays.
abstract class ChunkDictionary {
  /// The values between two looks at the dictionary's size.
  static final int BLOCK = 1024;

  /// So many values tell how many different ones the whole chunk has, by how few of them repeat.
  private static final int SAMPLE = 8 * BLOCK;

  private final GrowingBuffer plain;
  private final int mostEntries;
  private final long mostBytes;
  private int entries;

  /// What the pages so far need.
  private int usedEntries;

  private long usedBytes;

  ChunkDictionary(int mostEntries, long mostBytes, Workspace workspace) {
    this.mostEntries = mostEntries;
    this.mostBytes = mostBytes;
    this.plain = new GrowingBuffer(workspace);
  }

  /// Writes the indexes of at most a block of values, from position `at` on.
  abstract void index(int from, int count, int[] indexes, int at);

  /// Returns the new entry's index.
  final int addEntry(long address, int size) {
    plain.append(address, size);
    return entries++;
  }

  final GrowingBuffer plain() {
    return plain;
  }

  final int entries() {
    return entries;
  }

  /// Returns false if these values, and all later ones, are better left plain.
  final boolean indexPage(int from, int count, int[] indexes) {
    for (int done = 0; done < count; done += BLOCK) {
      index(from + done, Math.min(BLOCK, count - done), indexes, done);
      // Among `d` different values, `n` repeat about `n * n / (2 * d)` times.
      boolean seemsTooVaried =
          from == 0
              && done + BLOCK == SAMPLE
              && count >= SAMPLE
              && mostEntries >= SAMPLE
              && 4L * (SAMPLE - entries) * mostEntries < (long) SAMPLE * SAMPLE;
      if (seemsTooVaried || entries > mostEntries || plain.size() > mostBytes) {
        return false;
      }
    }
    usedEntries = entries;
    usedBytes = plain.size();
    return true;
  }

  final int usedEntries() {
    return usedEntries;
  }

  final MemorySegment usedPlain() {
    return plain.segment().asSlice(0, usedBytes);
  }
}
