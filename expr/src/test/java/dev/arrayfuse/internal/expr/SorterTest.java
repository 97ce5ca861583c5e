package dev.arrayfuse.internal.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.expr.function.Sorter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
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
  void asksWhatTheJdkAsksOfAShortArray() {
    for (int round = 0; round < 2000; round++) {
      int length = random.nextInt(32);
      int[] answers = random.ints((long) length * length, -1, 2).toArray();
      Comparator<Integer> inconsistent = (a, b) -> answers[a * length + b];
      List<List<Integer>> expectedPairs = new ArrayList<>();
      List<Integer> expected = positions(length);
      expected.sort(
          (a, b) -> {
            expectedPairs.add(List.of(a, b));
            return inconsistent.compare(a, b);
          });
      List<List<Integer>> pairs = new ArrayList<>();
      assertEquals(expected, sort(length, inconsistent, pairs));
      assertEquals(expectedPairs, pairs);
    }
  }

  @Test
  void losesNothingToAnInconsistentComparator() {
    for (int length = 32; length < 300; length++) {
      List<?> result = sort(length, (_, _) -> random.nextInt(3) - 1, new ArrayList<>());
      assertEquals(positions(length), result.stream().sorted().toList());
    }
  }

  private static List<?> sort(int length, Comparator<Integer> order, List<List<Integer>> pairs) {
    Sorter sorter = new Sorter(positions(length));
    while (!sorter.isDone()) {
      List<Integer> pair = List.of((Integer) sorter.left(), (Integer) sorter.right());
      pairs.add(pair);
      assertTrue(pairs.size() <= Sorter.mostComparisons(length), "length " + length);
      sorter.answer(order.compare(pair.getFirst(), pair.getLast()));
    }
    return sorter.result();
  }

  private static List<Integer> positions(int length) {
    return new ArrayList<>(IntStream.range(0, length).boxed().toList());
  }
}
