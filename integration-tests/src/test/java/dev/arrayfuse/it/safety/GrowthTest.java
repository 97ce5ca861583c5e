package dev.arrayfuse.it.safety;

import static dev.arrayfuse.it.safety.Generated.FUSED;
import static dev.arrayfuse.it.safety.Generated.evaluate;
import static dev.arrayfuse.it.safety.Generated.nested;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.Limits;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Below the limits, everything works, and costs in proportion. The timeout only ends a run that is
/// exponential.
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GrowthTest {
  @ParameterizedTest
  @EnumSource
  void tenTimesTheTextAllocatesAboutTenTimesTheMemory(Generated shape) {
    List<String> small = List.of(shape.text(shape.usualSize / 10));
    List<String> usual = List.of(shape.text(shape.usualSize));
    assertAgrees(small);
    assertEquals(evaluate(small, FUSED), evaluate(small, Options.defaults()));
    long start = Generated.allocatedBytes();
    var _ = evaluate(small, FUSED);
    long middle = Generated.allocatedBytes();
    var _ = evaluate(usual, FUSED);
    double growth = (Generated.allocatedBytes() - middle) / (double) (middle - start);
    assertTrue(growth < 20, "it grew " + growth + " times");
  }

  @Test
  void theSmallerTilesOfALongPlanGiveTheSameAnswers() {
    String sum = Generated.list(1_500, " + ", i -> "k * " + i + "L");
    assertAgrees(
        List.of(
            sum,
            "filter(transform(sequence(1, 2500 * k), x -> x * 3), (x, i) -> (x + i) % 7 = 0)",
            "aggregate(sequence(1, 2500 * k), 0D, (t, x) -> t / 2 + x)",
            "transform(sequence(1, 1000 * k), x -> size(array_distinct(transform(a, y -> x % y))))"));
  }

  @Test
  void whatWouldDoubleAtEveryLinkFallsBack() {
    List<String> select =
        List.of(
            Generated.aliases(
                40,
                "transform(a, x -> struct(x AS v))",
                "transform(a, (x, i) -> struct(@[(i + 1) % 3].v ^ @[i * 2 % 3].v + x AS v))"));
    assertEquals(
        evaluate(select, FUSED.withBackend(Backend.REFERENCE)),
        evaluate(select, FUSED.withFallback(true)));
    assertTrue(
        Refusals.assertRefused("UNSUPPORTED_ON_BACKEND", () -> evaluate(select, FUSED))
            .getMessage()
            .contains("out of proportion"));
  }

  @Test
  void theDeepestNestingNeedsNoLargeStackOfTheCaller() throws Exception {
    List<String> select =
        List.of(
            nested(Limits.TYPE_DEPTH, "struct(", "k", ")"),
            nested(Limits.TYPE_DEPTH / 4, "array(", "k", ")"),
            nested(Limits.LAMBDA_DEPTH, "exists(array(k), k -> ", "k > 1", ")"),
            nested(5_000, "abs(", "k", ")"));
    FutureTask<Void> task = new FutureTask<>(() -> assertAgrees(select), null);
    Thread.ofPlatform().stackSize(512 << 10).start(task);
    task.get();
  }

  @Test
  void aFunctionMayHaveMoreArgumentsThanAJvmMethod() {
    String numbers = Generated.list(300, ", ", i -> "nullif(k, " + i + ") + " + i);
    assertAgrees(
        List.of(
            "concat(" + Generated.list(20_000, ", ", i -> i % 3 == 0 ? "s" : "'" + i + "'") + ")",
            "concat_ws('-', " + Generated.list(300, ", ", _ -> "s") + ")",
            "hash(" + numbers + ")",
            "string(struct(" + numbers + "))",
            "transform(array(" + numbers + "), x -> x + 1)"));
  }

  @Test
  void aLongSequenceIsNeverBuiltOnTheHeap() {
    long start = Generated.allocatedBytes();
    assertEquals(
        List.of(50_000_001), evaluate(List.of("sequence(0, 90000000)[k * 25000000 + 1]"), FUSED));
    assertTrue(Generated.allocatedBytes() - start < 50_000_000);
  }

  @Test
  void stringsLongEnoughToBeMeasuredFirstComeOutWhole() {

    assertEquals(
        List.of(120_000, 5_000 * 4_002),
        evaluate(
            List.of(
                "length(regexp_replace(repeat(s, 50000) || '!', '^k|!', repeat('$0', 20000), 2))",
                "length(string(array_repeat(repeat(s, 2000), 5000)))"),
            FUSED));
  }

  @Test
  void millionsOfDigitsAreCastAsAFewWouldBe() {
    String nines = "repeat('9', 1000000 * k)";
    assertEquals(
        Arrays.asList(
            new BigDecimal("-1.25"), new BigDecimal("1.24"), new BigDecimal("10.00"), null, null),
        evaluate(
            List.of(
                "cast('-001.245' || " + nines + " AS DECIMAL(4,2))",
                "cast('1.244' || " + nines + " AS DECIMAL(4,2))",
                "cast(" + nines + " || '.5e-1999999' AS DECIMAL(4,2))",
                "try_cast(" + nines + " AS DECIMAL(38,0))",
                "try_cast('0.' || " + nines + " || '.1' AS DECIMAL(4,2))"),
            FUSED));
  }

  private static void assertAgrees(List<String> select) {
    assertEquals(evaluate(select, FUSED.withBackend(Backend.REFERENCE)), evaluate(select, FUSED));
  }
}
