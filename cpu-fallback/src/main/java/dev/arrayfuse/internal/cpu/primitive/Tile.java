package dev.arrayfuse.internal.cpu.primitive;

import dev.arrayfuse.internal.columnar.memory.Native;
import java.util.Arrays;
import java.util.stream.IntStream;

/// Up to [#CAPACITY] positions of a domain, as segments: runs that belong to one parent position.
/// None is empty.
public final class Tile {
  /// A multiple of 64, so that a full tile's bits are whole words.
  public static final int CAPACITY = 4096;

  /// What [#position] keeps of a position or a count.
  public static final int POSITION_MASK = 2 * CAPACITY - 1;

  private static final int[] POSITIONS = IntStream.range(0, CAPACITY).toArray();

  /// The position of each segment's parent, in the parent's tile.
  public final int[] parent;

  /// The index of each segment's first element, within its parent.
  public final int[] first;

  /// Where each segment begins in this tile, and then where the last one ends.
  public final int[] begin;

  public int segments;
  public int size;

  /// No index in this tile, or in an earlier one of the same parents, is as great as this.
  public int indexLimit;

  /// The bytes of the hash tables and orders that have been made for its positions.
  public long arrangedBytes;

  public Tile(int mostSegments) {
    parent = new int[mostSegments];
    first = new int[mostSegments];
    begin = new int[mostSegments + 1];
  }

  public void clear() {
    arrangedBytes = 0;
    segments = 0;
    size = 0;
  }

  public void add(int parentPosition, int firstIndex, int count) {
    parent[segments] = parentPosition;
    first[segments] = firstIndex;
    size += count;
    begin[++segments] = size;
    indexLimit = Math.max(indexLimit, firstIndex + count);
  }

  /// Adds all the elements of one parent after another, while they leave room for more.
  ///
  /// @param lengths the address of an `int` for each parent
  /// @return the first parent from `from` on that was not added, or `to`
  public int addWhole(long lengths, int from, int to) {
    int next = from;
    while (true) {
      next = addNonEmpty(lengths, next, to);
      if (next == to || Native.getInt(lengths + (long) next * Integer.BYTES) != 0) {
        return next;
      }
      next++;
    }
  }

  /// With short rows this loop is as costly as the work on them, so it does only what must be done
  /// one parent at a time.
  private int addNonEmpty(long lengths, int from, int to) {
    long cells = Native.bounded(lengths) + (long) position(from) * Integer.BYTES;
    int most = position(Math.min(to - from, CAPACITY - segments));
    int known = segments;
    int end = size;
    int longest = indexLimit;
    int added = 0;
    for (; added < most; added++) {
      int length = Native.getInt(cells + (long) added * Integer.BYTES);
      if (length == 0 || length >= CAPACITY - end) {
        break;
      }
      end += length;
      longest = Math.max(longest, length);
      begin[known + added + 1] = end;
    }
    System.arraycopy(POSITIONS, from, parent, known, added);
    Arrays.fill(first, known, known + added, 0);
    segments = known + added;
    size = end;
    indexLimit = longest;
    return from + added;
  }

  /// Changes no position or count within a tile, but proves to the JIT compiler that it is small.
  public static int position(int position) {
    return position & POSITION_MASK;
  }

  public int length(int segment) {
    return begin[segment + 1] - begin[segment];
  }
}
