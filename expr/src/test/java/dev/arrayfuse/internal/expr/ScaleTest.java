package dev.arrayfuse.internal.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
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
  void sharedConditions() {
    String doubled =
        join(40, ",", i -> "(w%d AND k > %d) AND (w%1$d AND k < 9) AS w%d".formatted(i, -i, i + 1));
    assertEquals(1, Sql.value("p AS w0", doubled, "IF(w40 OR k = 5, 1, 2)"));
  }

  @Test
  void aChainOfConcatsIsOneCallForEachType() {
    assertEquals(5_000, operands(join(5_000, " || ", i -> i % 2 == 0 ? "name" : "k")).size());
    assertEquals(4, operands("concat(name, (k || (rate || concat(p))))").size());
    List<Expr> widened = operands("a || a || a || array(rate) || a");
    assertEquals(3, widened.size());
    Expr narrow = ((Expr.Call) widened.getFirst()).arguments().getFirst();
    assertEquals(3, ((Expr.Call) narrow).arguments().size());
    assertEquals(2, operands("name || name AS w, w || w").size());
  }

  @Test
  void aHugeConstantIsNoLiteralInAConditionalEither() {
    for (String huge :
        List.of("IF(true, sequence(1, 90000000), NULL)", "coalesce(sequence(1, 90000000), NULL)")) {
      assertFalse(operands(huge + "[k]").getFirst() instanceof Expr.Literal);
      assertEquals(8, Sql.value(huge + "[k]"));
    }
  }

  @Test
  void intervalsOfMillionsOfDigits() {
    String nines = "9".repeat(5_000_000);
    assertEquals(12, Sql.value("CAST(repeat('0', 1000000 * k) || '1' AS INTERVAL YEAR)"));
    assertEquals(
        "INVALID_INTERVAL_FORMAT.INTERVAL_PARSING",
        Sql.runError("CAST(repeat('9', 1000000 * k) AS INTERVAL YEAR)").condition());
    assertEquals(
        "INVALID_INTERVAL_FORMAT.ARITHMETIC_EXCEPTION",
        Sql.compileError("INTERVAL " + nines + " DAY").condition());
    assertEquals(
        "INVALID_TYPED_LITERAL", Sql.compileError("INTERVAL '" + nines + "x day'").condition());
  }

  @Test
  void optionalSectionsOfADatePatternNestUpToTheLimit() {
    String format = "date_format(timestamp_micros(k), repeat('[', %d) || 'y')";
    assertEquals(Text.of("1970"), Sql.value(format.formatted(Limits.PATTERN_DEPTH)));
    assertEquals(
        "INVALID_DATETIME_PATTERN.LENGTH", Sql.runError(format.formatted(100_000)).condition());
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

  private static List<Expr> operands(String select) {
    return ((Expr.Call) Sql.resolve(select).outputs().getLast().expr()).arguments();
  }
}
