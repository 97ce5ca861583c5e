package dev.arrayfuse.internal.cpu.primitive;

/// Up to [#CAPACITY] positions of a domain, as segments: runs that belong to one parent position.
/// None is empty.
public final class Tile {
  /// A multiple of 64, so that a full tile's bits are whole words.
  public static final int CAPACITY = 2048;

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

  public int length(int segment) {
    return begin[segment + 1] - begin[segment];
  }
}
