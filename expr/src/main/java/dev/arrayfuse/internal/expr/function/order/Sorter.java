package dev.arrayfuse.internal.expr.function.order;

import dev.arrayfuse.internal.expr.Outcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A stable sort that asks for one comparison at a time, so that many rows can be sorted side by
/// side.
///
/// It is Timsort, and asks what `java.util.Arrays.sort` asks, as Spark does. So it meets the same
/// failures, and gives the same order for a comparator that is inconsistent, as one that never says
/// "equal" or overlooks nulls is.
public final class Sorter {
  /// A shorter array is one run.
  private static final int SHORTEST_MERGED = 32;

  private enum Phase {
    SCAN,
    INSERT,
    MERGE,
    DONE,
    INCONSISTENT
  }

  private final @Nullable Object[] items;
  private final int shortestRun;
  private Phase phase = Phase.DONE;

  /// The lengths of the sorted runs, which reach from the first element up to `start`.
  private final List<Integer> runs = new ArrayList<>();

  private @Nullable Merger merger;

  /// The run that is being made.
  private int start;

  private int end;

  /// The element to scan or insert.
  private int next;

  /// The bounds of a binary search.
  private int low;

  private int high;
  private boolean descending;

  public Sorter(List<?> elements) {
    items = elements.toArray();
    int halvings = 0;
    while (items.length >> halvings >= SHORTEST_MERGED) {
      halvings++;
    }
    shortestRun = Math.ceilDiv(items.length, 1 << halvings);
    goOn();
  }

  /// No array of that length needs more comparisons. Uneven merges may move each element half as
  /// often again as even ones, and a search that guesses wrong asks a third more than a plain
  /// merge.
  public static int mostComparisons(int length) {
    long each = Integer.SIZE + 1L - Integer.numberOfLeadingZeros(length);
    return (int)
        Math.min(Integer.MAX_VALUE, length * (length < SHORTEST_MERGED ? each : 2 * each - 5));
  }

  public boolean isDone() {
    return phase == Phase.DONE || phase == Phase.INCONSISTENT;
  }

  /// The comparator's first argument.
  public @Nullable Object left() {
    return phase == Phase.MERGE ? merger().left() : items[next];
  }

  public @Nullable Object right() {
    return phase == Phase.MERGE
        ? merger().right()
        : items[phase == Phase.SCAN ? next - 1 : (low + high) >>> 1];
  }

  /// Takes the comparator's answer for [#left] and [#right].
  public void answer(int order) {
    switch (phase) {
      case SCAN -> scan(order < 0);
      case INSERT -> insert(order < 0);
      case MERGE -> {
        merger().answer(order);
        if (merger().isInconsistent()) {
          phase = Phase.INCONSISTENT;
        } else if (merger().isDone()) {
          goOn();
        }
      }
      case DONE, INCONSISTENT -> throw new IllegalStateException("The sort is done");
    }
  }

  /// The sorted elements. A sort that is not done, as after a comparator failed, fails too.
  public List<@Nullable Object> result(Outcome outcome) {
    if (!isDone()) {
      outcome.fail("INTERNAL_ERROR", "The sort of %s elements was cut short.", items.length);
    } else if (phase == Phase.INCONSISTENT) {
      outcome.fail(
          "COMPARATOR_INCONSISTENT",
          "The comparator's answers fit no order. Check what it gives for equal elements and for nulls.");
    }
    return Arrays.asList(items);
  }

  /// Begins the next merge that is due, or else the next run.
  private void goOn() {
    int pair = pairToMerge();
    if (pair >= 0) {
      int from = runs.subList(0, pair).stream().mapToInt(Integer::intValue).sum();
      int middle = from + runs.get(pair);
      int to = middle + runs.remove(/* index */ pair + 1);
      runs.set(pair, to - from);
      merger().begin(from, middle, to);
      phase = Phase.MERGE;
    } else if (start == items.length) {
      phase = Phase.DONE;
    } else {
      next = start + 1;
      phase = Phase.SCAN;
      if (next == items.length) {
        end = next;
        beginInsert();
      }
    }
  }

  /// The first of two neighbouring runs, or -1. Until the end, runs wait for as long as their
  /// lengths fall faster than Fibonacci's numbers.
  private int pairToMerge() {
    int pair = runs.size() - 2;
    if (pair < 0) {
      return -1;
    }
    if (start == items.length ? pair > 0 : isShort(pair - 1) || isShort(pair - 2)) {
      return runs.get(pair - 1) < runs.get(pair + 1) ? pair - 1 : pair;
    }
    return start == items.length || runs.get(pair) <= runs.get(pair + 1) ? pair : -1;
  }

  private boolean isShort(int run) {
    return run >= 0 && runs.get(run) <= runs.get(run + 1) + runs.get(run + 2);
  }

  /// Finds the prefix that is in order, or strictly in reverse.
  private void scan(boolean less) {
    descending = next == start + 1 ? less : descending;
    if (less == descending && ++next < items.length) {
      return;
    }
    if (descending) {
      Collections.reverse(Arrays.asList(items).subList(start, next));
    }
    end = Math.max(next, start + Math.min(shortestRun, items.length - start));
    beginInsert();
  }

  private void beginInsert() {
    phase = Phase.INSERT;
    low = start;
    high = next;
    if (next == end) {
      runs.add(end - start);
      start = end;
      goOn();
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

  private Merger merger() {
    if (merger == null) {
      merger = new Merger(items);
    }
    return merger;
  }
}
