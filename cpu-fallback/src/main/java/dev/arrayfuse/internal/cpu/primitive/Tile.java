package dev.arrayfuse.internal.cpu.primitive;

import dev.arrayfuse.internal.hof.memory.Native;

/// Up to [#CAPACITY] positions of a domain, as segments: runs that belong to one parent position.
/// None is empty.
public final class Tile {
  /// A multiple of 64, so that a full tile's bits are whole words.
  public static final int CAPACITY = 4096;

  public static final int SLACK = 64;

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

  public Tile(int mostSegments) {
    parent = new int[mostSegments];
    first = new int[mostSegments];
    begin = new int[mostSegments + 1];
  }

  public void clear() {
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
    int count = segments;
    int end = size;
    int longest = indexLimit;
    int next = from;
    for (; next < to; next++) {
      int length = Native.getInt(lengths + (long) next * Integer.BYTES);
      if (length >= CAPACITY - end) {
        break;
      }
      end += length;
      longest = Math.max(longest, length);
      parent[count] = next;
      first[count] = 0;
      begin[count + 1] = end;
      count += -length >>> 31;
    }
    segments = count;
    size = end;
    indexLimit = longest;
    return next;
  }

  public int length(int segment) {
    return begin[segment + 1] - begin[segment];
  }
}
