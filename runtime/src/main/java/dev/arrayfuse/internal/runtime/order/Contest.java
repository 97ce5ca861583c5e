package dev.arrayfuse.internal.runtime.order;

import dev.arrayfuse.internal.expr.Interrupts;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/// Finds the first few of many numbers in some order, with a heap whose root is the last of them so
/// far. Of two that tie, the lesser number comes first.
public final class Contest {
  private static final int BETWEEN_INTERRUPTS = (1 << 16) - 1;

  private final int[] heap;
  private final IntBinaryOperator order;

  private Contest(int count, int winners, IntBinaryOperator order) {
    this.order = order;
    heap = IntStream.range(0, winners).toArray();
    for (int parent = winners / 2 - 1; parent >= 0; parent--) {
      sink(parent, winners);
    }
    for (int next = winners; next < count && winners > 0; next++) {
      if (order.applyAsInt(next, heap[0]) < 0) {
        heap[0] = next;
        sink(0, winners);
      }
      checkInterrupt(next);
    }
  }

  /// The winners among the numbers below `count`, from the least number to the greatest.
  public static int[] winners(int count, long most, IntBinaryOperator order) {
    if (count <= most) {
      return IntStream.range(0, count).toArray();
    }
    int[] winners = new Contest(count, (int) most, order).heap;
    Arrays.sort(winners);
    return winners;
  }

  /// The winners, the best first.
  public static int[] ranking(int count, long most, IntBinaryOperator order) {
    Contest contest = new Contest(count, (int) Math.min(count, most), order);
    for (int size = contest.heap.length - 1; size > 0; size--) {
      contest.swap(0, size);
      contest.sink(0, size);
      checkInterrupt(size);
    }
    return contest.heap;
  }

  private static void checkInterrupt(int step) {
    if ((step & BETWEEN_INTERRUPTS) == 0) {
      Interrupts.check();
    }
  }

  private void sink(int from, int size) {
    for (int parent = from, child; parent < size / 2; parent = child) {
      child = 2 * parent + 1;
      child += child + 1 < size && isAfter(child + 1, child) ? 1 : 0;
      if (!isAfter(child, parent)) {
        return;
      }
      swap(parent, child);
    }
  }

  private boolean isAfter(int a, int b) {
    int sign = order.applyAsInt(heap[a], heap[b]);
    return sign != 0 ? sign > 0 : heap[a] > heap[b];
  }

  private void swap(int a, int b) {
    int held = heap[a];
    heap[a] = heap[b];
    heap[b] = held;
  }
}
