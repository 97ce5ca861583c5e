package dev.arrayfuse.internal.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;

/// Generated SQL. The timeout only stops a run that is exponential and would never end.
@Timeout(value = 60, threadMode = ThreadMode.SEPARATE_THREAD)
class ScaleTest {
  @Test
  void longChains() {
    assertEquals(35_000, Sql.value(join(5_000, " + ", _ -> "k")));
    assertEquals(20_000, Sql.value(join(5_000, " + ", i -> i % 2 == 0 ? "k" : "1")));
    assertEquals(true, Sql.value(join(5_000, " OR ", i -> "k = " + (5_000 - i))));
    assertEquals(7, Sql.value("abs(".repeat(5_000) + "k" + ")".repeat(5_000)));
  }

  @Test
  void wideExpressions() {
    assertEquals(
        992,
        Sql.value("CASE k" + join(1_000, "", i -> " WHEN " + (999 - i) + " THEN " + i) + " END"));
    assertEquals(
        true, Sql.value("rate * 2 IN (" + join(100_000, ",", i -> "" + (99_999 - i)) + ")"));
    assertEquals(768, Sql.value("size(array(" + join(768, ",", i -> "k + " + i) + "))"));
    assertEquals(
        2_000,
        Sql.resolve(join(2_000, ",", i -> "transform(a, x -> x + " + i + ")")).outputs().size());
  }

  @Test
  void sharedOperands() {
    assertEquals(7, Sql.value("nullif(".repeat(500) + "k" + ", zero)".repeat(500)));
    assertEquals(2.5, Sql.value("nanvl(".repeat(500) + "rate" + ", 0D)".repeat(500)));
    String between = "(".repeat(500) + "x > 1" + " BETWEEN p AND true)".repeat(500);
    assertEquals(List.of(2, 3), Sql.value("filter(a, x -> " + between + ")"));
  }

  @Test
  void diamondsOfAliases() {
    String numbers = join(500, ",", i -> "w%d + w%d - w%d AS w%d".formatted(i, i, i, i + 1));
    assertEquals(7, Sql.value("k AS w0", numbers));
    String arrays =
        join(500, ",", i -> "transform(a, (x, i) -> b%d[i]) AS b%d".formatted(i, i + 1));
    assertEquals(List.of(1, 2, 3), Sql.value("a AS b0", arrays));
  }

  @Test
  void nestsUpToTheLimit() {
    int depth = Limits.EXPRESSION_DEPTH - 2;
    assertEquals(7, Sql.value("if(p, ".repeat(depth) + "k" + ", zero)".repeat(depth)));
  }

  @Test
  void refusesWhatIsTooDeep() {
    int depth = Limits.EXPRESSION_DEPTH;
    assertEquals("EXPRESSION_TOO_DEEP", Sql.compileError("(".repeat(2 * depth)).condition());
    assertEquals("EXPRESSION_TOO_DEEP", Sql.compileError("k" + "+k".repeat(depth)).condition());
    String half = "+k".repeat(depth / 2);
    assertEquals(
        "EXPRESSION_TOO_DEEP", Sql.compileError("k" + half + " AS w", "w" + half).condition());
    assertEquals(
        "TYPE_TOO_DEEP", Sql.compileError("array(".repeat(200) + ")".repeat(200)).condition());
  }

  @Test
  void deepWorkStaysOnItsThreadAndKeepsItsException() {
    assertEquals(
        true, Stacks.deep(() -> Thread.currentThread().equals(Stacks.deep(Thread::currentThread))));
    RuntimeException thrown = new IllegalStateException();
    assertSame(
        thrown,
        assertThrows(
            IllegalStateException.class,
            () ->
                Stacks.deep(
                    () -> {
                      throw thrown;
                    })));
  }

  private static String join(int count, String separator, IntFunction<String> term) {
    return IntStream.range(0, count).mapToObj(term).collect(Collectors.joining(separator));
  }
}
