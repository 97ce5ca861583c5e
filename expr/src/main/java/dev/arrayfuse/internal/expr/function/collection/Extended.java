package dev.arrayfuse.internal.expr.function.collection;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/// A list and then some more elements, which never changes. Lists that extend each other share one
/// array, so a fold that appends takes linear time. A list claims its place there only when it is
/// first read, since fused code also makes those of the branches that are not taken.
final class Extended extends AbstractList<@Nullable Object> implements RandomAccess {
  /// A shorter list is as cheap to copy.
  static final int SHORTEST = 16;

  /// An array whose first elements are those of all the lists that share it.
  private static final class Shared {
    private final @Nullable Object[] items;
    private int used;

    Shared(@Nullable Object[] items, int used) {
      this.items = items;
      this.used = used;
    }

    synchronized boolean append(int at, List<?> more) {
      if (at != used || more.size() > items.length - at) {
        return false;
      }
      more.forEach(item -> items[used++] = item);
      return true;
    }
  }

  private final int size;

  /// Both are dropped once it has its place.
  private List<?> head;

  private List<?> tail;

  private volatile @Nullable Shared placed;

  Extended(List<?> head, List<?> tail) {
    // Else a chain of lists that are never read would nest as deep as it is long.
    for (List<?> part : List.of(head, tail)) {
      if (part instanceof Extended earlier) {
        earlier.shared();
      }
    }
    this.head = head;
    this.tail = tail;
    size = head.size() + tail.size();
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public @Nullable Object get(int index) {
    return shared().items[Objects.checkIndex(index, size)];
  }

  @Override
  public @Nullable Object[] toArray() {
    return Arrays.copyOf(shared().items, size);
  }

  private Shared shared() {
    Shared known = placed;
    return known != null ? known : place();
  }

  private synchronized Shared place() {
    Shared shared = placed;
    if (shared == null) {
      shared = head instanceof Extended earlier ? earlier.shared() : null;
      if (shared == null || !shared.append(head.size(), tail)) {
        // Only a list that is extended a second time is likely to go on growing.
        shared =
            new Shared(
                Arrays.copyOf(
                    head.toArray(), shared == null ? size : size + size / 2, Object[].class),
                head.size());
        shared.append(head.size(), tail);
      }
      head = List.of();
      tail = List.of();
      placed = shared;
    }
    return shared;
  }
}
