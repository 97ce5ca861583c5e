package dev.arrayfuse.it.planning;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import dev.arrayfuse.internal.hof.plan.Planner;
import dev.arrayfuse.internal.runtime.place.Devices;
import dev.arrayfuse.it.conformance.Table;
import dev.arrayfuse.it.gpu.Gpu;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// The kernel operations on decimals against `BigDecimal`, on values near every boundary. More
/// pairs of types run with `-Darrayfuse.decimals.pairs=N`.
class DecimalsTest {
  record Pair(Decimal x, Decimal y) {
    Pair(int xPrecision, int xScale, int yPrecision, int yScale) {
      this(new Decimal(xPrecision, xScale), new Decimal(yPrecision, yScale));
    }
  }

  static Stream<Pair> pairs() {
    Random random = new Random(1);
    return Stream.concat(
        Stream.of(
            new Pair(38, 2, 38, 2),
            new Pair(18, 2, 10, 0),
            new Pair(38, 38, 19, 1),
            new Pair(20, 4, 38, 18)),
        Stream.generate(() -> new Pair(type(random), type(random)))
            .limit(Integer.getInteger("arrayfuse.decimals.pairs", 2)));
  }

  private static List<String> expressions(Pair types) {
    String x = types.x().sql();
    return List.of(
        "x + y",
        "x - y",
        "x * y",
        "x * k",
        "x / y",
        "y / k, x / 3.7",
        "x % y, y % 7.5",
        "x DIV y",
        "-x, abs(x)",
        "x < y, x = y, x >= y, greatest(x, y), coalesce(x, y), array_min(a)",
        "CAST(x AS " + types.y().sql() + ")",
        "CAST(a AS ARRAY<" + x + ">)",
        "CAST(k AS " + x + ")",
        "double(x), double(y), boolean(x)",
        "bigint(x)",
        "smallint(y), try_cast(x AS INT)",
        "floor(x), ceil(x)",
        "round(x, 1), round(x, -2), round(y, -20)",
        "aggregate(a, x, (s, e) -> CAST(s + e AS " + x + "))",
        "aggregate(filter(a, e -> e > 0), CAST(0 AS "
            + x
            + "), (s, e) -> CAST(e * k + s AS "
            + x
            + "))",
        "aggregate(a, x, (s, e) -> CAST(IF(e > 0, s - e, s) AS " + x + "))");
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void onTheCpu(Pair types) {
    Table table = table(types, 400);
    List<String> all = expressions(types);
    var projection =
        new Resolver(true, ZoneOffset.UTC).resolve(table.columns(), List.of(), all, null);
    assertEquals(Map.of(), Planner.plan(projection, 2).lacking(Devices.model()));
    for (String select : all) {
      Agreement.assertOn(table, List.of(select), Options.defaults());
      Agreement.assertOn(table, List.of(select), Options.defaults().withAnsi(false));
    }
  }

  @Test
  void aCrowdedPlanCallsScalarMethodsForTheRest() {
    Table table = table(new Pair(38, 4, 20, 6), 20);
    List<String> select =
        IntStream.range(0, 150).mapToObj(i -> "(x + " + i + ") / (y - " + i + ")").toList();
    var projection =
        new Resolver(false, ZoneOffset.UTC).resolve(table.columns(), List.of(), select, null);
    Map<Integer, String> lacking = Planner.plan(projection, 2).lacking(Devices.model());
    assertFalse(lacking.containsKey(0));
    assertTrue(lacking.containsKey(149));
    Agreement.assertOn(table, select, Options.defaults().withAnsi(false));
  }

  @Test
  void onTheDevice() {
    Gpu.device();
    Pair types = new Pair(38, 4, 20, 6);
    Agreement.assertOn(
        Backend.GPU,
        table(types, 400),
        List.of(
            "transform(a, e -> struct(e + x, e * x, e / y, double(e), round(e, 1), e < x))",
            "aggregate(a, y, (s, e) -> CAST(s + e AS DECIMAL(20,6)))"),
        Options.defaults().withAnsi(false));
  }

  private static Decimal type(Random random) {
    int precision = random.nextInt(1, 39);
    return new Decimal(precision, random.nextInt(precision + 1));
  }

  static Table table(Pair types, int count) {
    Random random = new Random(types.x().precision());
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      rows.add(
          Arrays.asList(
              value(random, types.x()),
              value(random, types.y()),
              random.nextLong() >> random.nextInt(64),
              IntStream.range(0, random.nextInt(5))
                  .mapToObj(_ -> value(random, types.y()))
                  .toList()));
    }
    return new Table(
        Ddl.schema(
            "x %s, y %s, k BIGINT, a ARRAY<%2$s>".formatted(types.x().sql(), types.y().sql())),
        rows);
  }

  private static Object value(Random random, Decimal type) {
    BigInteger limit = BigInteger.TEN.pow(type.precision());
    BigInteger tens = BigInteger.TEN.pow(random.nextInt(type.precision() + 1));
    BigInteger any = new BigInteger(random.nextInt(limit.bitLength() + 1), random);
    BigInteger near =
        switch (random.nextInt(7)) {
          case 0 -> tens;
          case 1 -> limit;
          case 2 ->
              BigInteger.ONE.shiftLeft(List.of(31, 32, 53, 62, 63, 64, 96).get(random.nextInt(7)));
          case 3 -> any.divide(tens).multiply(tens).add(tens.shiftRight(1));
          case 4 -> limit.subtract(any);
          default -> any;
        };
    BigInteger magnitude =
        near.add(BigInteger.valueOf(random.nextInt(-1, 2))).min(limit.subtract(BigInteger.ONE));
    return random.nextInt(25) == 0
        ? null
        : new BigDecimal(random.nextBoolean() ? magnitude : magnitude.negate(), type.scale());
  }
}
