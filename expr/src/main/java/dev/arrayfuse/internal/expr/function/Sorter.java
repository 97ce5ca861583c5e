package dev.arrayfuse.internal.expr.function;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A stable sort that asks for one comparison at a time, so that many rows can be sorted side by
/// side.
///
/// Up to [#RUN] elements, it asks what `java.util.Arrays.sort` asks, as Spark does, so it meets the
/// same failures and gives the same order for a comparator that is inconsistent. Longer arrays are
/// sorted in such runs, and then merged.
public final class Sorter {
  private static final int RUN = 31;

  private enum Phase {
    SCAN,
    INSERT,
    MERGE,
    DONE
  }

  private @Nullable Object[] items;
  private @Nullable Object[] spare = {};
  private Phase phase = Phase.DONE;

  /// The run, or the pair of runs, at hand.
  private int start;

  private int middle;
  private int end;

  /// The element to scan or insert, or the place that a merge fills next.
  private int next;

  /// The bounds of a binary search, or the heads of the two runs of a merge.
  private int low;

  private int high;
  private boolean descending;
  private long width = RUN;

  public Sorter(List<?> elements) {
    items = elements.toArray();
    beginRun(0);
  }

  /// No array of that length needs more comparisons.
  public static int mostComparisons(int length) {
    return (int)
        Math.min(
            Integer.MAX_VALUE, length * (Integer.SIZE + 1L - Integer.numberOfLeadingZeros(length)));
  }

  public boolean isDone() {
    return phase == Phase.DONE;
  }

  /// The comparator's first argument.
  public @Nullable Object left() {
    return items[phase == Phase.MERGE ? high : next];
  }

  public @Nullable Object right() {
    return switch (phase) {
      case SCAN -> items[next - 1];
      case INSERT -> items[(low + high) >>> 1];
      case MERGE, DONE -> items[low];
    };
  }

  /// Takes the comparator's answer for [#left] and [#right].
  public void answer(int order) {
    switch (phase) {
      case SCAN -> scan(order < 0);
      case INSERT -> insert(order < 0);
      case MERGE -> merge(order < 0);
      case DONE -> throw new IllegalStateException("The sort is done");
    }
  }

  public List<@Nullable Object> result() {
    return Arrays.asList(items);
  }

  private void beginRun(int from) {
    start = from;
    end = from + Math.min(RUN, items.length - from);
    next = from + 1;
    phase = Phase.SCAN;
    if (next >= end) {
      beginMerge(0);
    }
  }

  /// Finds the prefix that is in order, or strictly in reverse.
  private void scan(boolean less) {
    descending = next == start + 1 ? less : descending;
    if (less == descending && ++next < end) {
      return;
    }
    if (descending) {
      Collections.reverse(Arrays.asList(items).subList(start, next));
    }
    beginInsert();
  }

  private void beginInsert() {
    phase = Phase.INSERT;
    low = start;
    high = next;
    if (next == end) {
      beginRun(end);
    }
  }

  private void insert(boolean less) {
    int probe = (low + high) >>> 1;
    high = less ? probe : high;
    low = less ? low : probe + 1;
    if (low == high) {
      Object item = items[next];
      System.arraycopy(items, low, items, low + 1, next - low);
      items[low] = item;
      next++;
      beginInsert();
    }
  }

  private void beginMerge(int from) {
    if (width >= items.length) {
      phase = Phase.DONE;
      return;
    }
    phase = Phase.MERGE;
    spare = spare.length == 0 ? new Object[items.length] : spare;
    middle = (int) Math.min(from + width, items.length);
    end = (int) Math.min(middle + width, items.length);
    next = from;
    low = from;
    high = middle;
    finishMergeIfARunIsEmpty();
  }

  private void merge(boolean less) {
    spare[next++] = less ? items[high++] : items[low++];
    finishMergeIfARunIsEmpty();
  }

  private void finishMergeIfARunIsEmpty() {
    if (low < middle && high < end) {
      return;
    }
    System.arraycopy(items, low < middle ? low : high, spare, next, end - next);
    if (end == items.length) {
      @Nullable Object[] merged = spare;
      spare = items;
      items = merged;
      width *= 2;
    }
    beginMerge(end == items.length ? 0 : end);
  }
}
