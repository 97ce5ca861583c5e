package dev.arrayfuse.internal.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.expr.function.order.Sorter;
import dev.arrayfuse.internal.expr.function.table.RecordedOutcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SorterTest {
  private final Random random = new Random(1);

  @Test
  void sortsStablyAtEveryLength() {
    for (int length :
        IntStream.concat(IntStream.range(0, 260), IntStream.of(992, 993, 5000)).toArray()) {
      List<IntUnaryOperator> shapes =
          List.of(
              i -> i,
              i -> -i,
              i -> -i / 2,
              i -> i % 5,
              _ -> 0,
              _ -> random.nextInt(9),
              _ -> random.nextInt());
      for (IntUnaryOperator shape : shapes) {
        int[] keys = IntStream.range(0, length).map(shape).toArray();
        Comparator<Integer> order = Comparator.comparingInt(i -> keys[i]);
        List<Integer> expected = positions(length);
        expected.sort(order);
        assertEquals(expected, sort(length, order, new ArrayList<>()));
      }
    }
  }

  @Test
  void asksWhatTheJdkAsks() {
    int refused = 0;
    for (int round = 0; round < 1500; round++) {
      int length = random.nextInt(round % 3 == 0 ? 32 : round % 50 == 1 ? 5000 : 400);
      int[] keys = runs(length);
      // Ties that are never 0, and now and then an answer that fits no order.
      int tie = round % 4 - 1;
      int lies = List.of(1, 10, 200, Integer.MAX_VALUE, Integer.MAX_VALUE).get(round % 5);
      Comparator<Integer> order =
          (a, b) -> {
            int noise = new SplittableRandom((long) a * length + b).nextInt(Integer.MAX_VALUE);
            int difference = keys[a] == keys[b] ? tie : keys[a] - keys[b];
            return noise % lies == 0 ? noise / lies % 3 - 1 : difference;
          };
      List<List<Integer>> expectedPairs = new ArrayList<>();
      List<Integer> expected = positions(length);
      List<List<Integer>> pairs = new ArrayList<>();
      try {
        expected.sort(
            (a, b) -> {
              expectedPairs.add(List.of(a, b));
              return order.compare(a, b);
            });
        assertEquals(expected, sort(length, order, pairs));
      } catch (IllegalArgumentException inconsistent) {
        SqlException error = assertThrows(SqlException.class, () -> sort(length, order, pairs));
        assertEquals("COMPARATOR_INCONSISTENT", error.condition());
        refused++;
      }
      assertEquals(expectedPairs, pairs);
    }
    assertTrue(refused > 0);
  }

  /// Keys in rising and falling stretches of any length, which make merges gallop.
  private int[] runs(int length) {
    int[] keys = new int[length];
    int longest = 1 << random.nextInt(9);
    int step = 0;
    for (int i = 0; i < length; i++) {
      boolean starts = i == 0 || random.nextInt(longest) == 0;
      step = starts ? random.nextInt(-2, 4) : step;
      keys[i] = starts ? random.nextInt(length) : keys[i - 1] + step;
    }
    return keys;
  }

  private static List<?> sort(int length, Comparator<Integer> order, List<List<Integer>> pairs) {
    Sorter sorter = new Sorter(positions(length));
    while (!sorter.isDone()) {
      List<Integer> pair = List.of((Integer) sorter.left(), (Integer) sorter.right());
      pairs.add(pair);
      assertTrue(pairs.size() <= Sorter.mostComparisons(length), "length " + length);
      sorter.answer(order.compare(pair.getFirst(), pair.getLast()));
    }
    RecordedOutcome report = new RecordedOutcome();
    List<?> sorted = sorter.result(report);
    report.raiseFailure(new Span("sort", 0, 4));
    return sorted;
  }

  private static List<Integer> positions(int length) {
    return new ArrayList<>(IntStream.range(0, length).boxed().toList());
  }
}
