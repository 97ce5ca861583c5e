package dev.arrayfuse.it.planning;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.EagerLoops;
import dev.arrayfuse.it.conformance.Table;
import dev.arrayfuse.parity.Parity;
import dev.arrayfuse.parity.RandomCases;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The generated vector loops, which otherwise run only on much data, against the reference.
@ExtendWith(EagerLoops.class)
class FusedLoopsTest {

  private static final Options ONE_WORKER = Options.defaults().withWorkers(1);

  /// Each stretch fills a tile, and breaks what the loops assumed of those before it.
  private static final int[] MAGNITUDES = {1000, 32768, 70_000, Integer.MAX_VALUE};

  private static final int STRETCH = 4200;

  private static final List<String> EVERY_SINK =
      List.of(
          "transform(a, (x, i) -> IF(i % 3 = 0, x + k, greatest(x, i)))",
          "transform(a, x -> x * 0.5D + k)",
          "transform(a, x -> float(x) < 3.5F OR x IS NULL)",
          "transform(a, x -> bigint(x) * 3 > k AND k > 0)",
          "transform(a, x -> tinyint(x & 63))",
          "filter(a, x -> x > k)",
          "filter(transform(a, x -> x * 7L), (y, i) -> y > i)",
          "exists(a, x -> x > 990)",
          "forall(a, x -> x * 2L > -1990)",
          "exists(a, x -> x + 2147482700 > 2147483600)",
          "aggregate(a, 0L, (s, x) -> s + nvl(x, 0))",
          "aggregate(a, 0, (n, x) -> n + IF(x > 0, 1, 0))",
          "aggregate(a, 0, (s, x) -> s ^ nvl(x, 1))",
          "aggregate(a, 0L, (s, x) -> s | shiftleft(1L, nvl(x, 0)))",
          "aggregate(a, 0D, (s, x) -> s + x * 0.1D)",
          "transform(a, x -> exp(x / 100D) + try_cast(x * 1.5D AS INT))",
          "array_max(a)",
          "array_min(transform(a, x -> x - 5L))");

  /// Each length gets another number of lanes, or another way to end.
  @ParameterizedTest
  @ValueSource(ints = {3, 12, 200, 6000})
  void everySinkFollowsDataThatChanges(int longest) {
    assertGenerated(changing(longest), EVERY_SINK, ONE_WORKER.withAnsi(longest != 12));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x * x",
        "x * k - 5",
        "-x",
        "abs(x - k)",
        "x + x",
        "bigint(x) * x * x",
        "shiftleft(bigint(x), 31) * (k & 3) * -1"
      })
  void aCheckThatWasLeftOutReturnsWithLargerValues(String value) {
    assertGenerated(changing(9), List.of("transform(a, x -> " + value + ")"), ONE_WORKER);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "2147480000", "k"})
  void aSumThatMayOverflowIsCheckedInOrder(String start) {
    String sum = "aggregate(a, " + start + ", (s, x) -> s + nvl(x, 0))";
    assertGenerated(changing(40), List.of(sum), ONE_WORKER);
    assertGenerated(changing(6000), List.of(sum), ONE_WORKER);
  }

  @Test
  void divisionByAConstantIsExact() {
    List<String> select =
        IntStream.of(0, 1, -1, 2, -8, 3, -7, 10, 641, 32767, 32769, 1 << 30, Integer.MAX_VALUE)
            .boxed()
            .flatMap(d -> Stream.of("x % " + d, "x % " + d + " = 0", "x DIV " + d))
            .map(value -> "transform(a, x -> " + value + ")")
            .toList();
    assertGenerated(changing(100), select, ONE_WORKER.withAnsi(false));
  }

  @Test
  void randomExpressionsAgree() {
    Parity cpu = Parity.defaults().withBackends(Backend.CPU);
    cpu.check(RandomCases.of(3, 60).withNumbersOnly(true)).assertPassed();
    cpu.check(RandomCases.failing(3, 10).withNumbersOnly(true)).assertPassed();
  }

  @Test
  void anUnknownSettingIsNamed() {
    System.setProperty(EagerLoops.PROPERTY, "often");
    RuntimeException refusal =
        assertThrows(
            RuntimeException.class,
            () -> Agreement.assertOn(Agreement.table(1), List.of("k + 1"), ONE_WORKER));
    assertTrue(refusal.getMessage().contains("hot, always or never"), refusal.getMessage());
  }

  @Test
  void noLoopIsGeneratedWhereThatIsTurnedOff() {
    System.setProperty(EagerLoops.PROPERTY, "never");
    assertEquals(
        0, Agreement.assertOn(changing(12), EVERY_SINK, ONE_WORKER).generatedLoops().sum());
  }

  /// Each stretch of the table is a tile at least.
  private static void assertGenerated(Table table, List<String> select, Options options) {
    long loops = Agreement.assertOn(table, select, options).generatedLoops().sum();
    assertTrue(loops >= MAGNITUDES.length, loops + " generated loops ran");
  }

  /// Rows of up to that many elements, which grow in magnitude and then gain nulls.
  private static Table changing(int longest) {
    Random random = new Random(longest);
    List<List<Object>> rows = new ArrayList<>();
    for (int stretch = 0; stretch <= MAGNITUDES.length; stretch++) {
      boolean hasNulls = stretch == MAGNITUDES.length;
      int most = MAGNITUDES[hasNulls ? 0 : stretch];
      IntSupplier edge = () -> random.nextBoolean() ? most - 1 : -most;
      Supplier<Object> number =
          () ->
              hasNulls && random.nextInt(20) == 0
                  ? null
                  : (Object)
                      (random.nextInt(50) == 0 ? edge.getAsInt() : random.nextInt(-most, most));
      for (int elements = 0; elements < STRETCH; ) {
        int length = random.nextInt(longest + 1);
        Object a = random.nextInt(20) == 0 ? null : Stream.generate(number).limit(length).toList();
        rows.add(Arrays.asList(number.get(), a));
        elements += a == null ? 0 : length;
      }
    }
    return new Table(Ddl.schema("k INT, a ARRAY<INT>"), rows);
  }
}
