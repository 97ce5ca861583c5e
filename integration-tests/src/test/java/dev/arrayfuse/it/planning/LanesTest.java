package dev.arrayfuse.it.planning;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.EagerLoops;
import dev.arrayfuse.it.conformance.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Ordered folds with a row in each lane, which otherwise run only on much data, against the
/// reference.
@ExtendWith(EagerLoops.class)
class LanesTest {

  private static final Options ONE_WORKER = Options.defaults().withWorkers(1);
  private static final int ROWS = 37;

  private static final List<String> FOLDS =
      List.of(
          "vector_inner_product(f, g), vector_cosine_similarity(f, g), vector_l2_distance(g, f), vector_norm(f, 1F)",
          "aggregate(zip_with(f, d, (x, y) -> x * y), 0D, (s, x) -> s + x), aggregate(zip_with(f, g, (x, y) -> x - y), 0F, (s, x) -> s + x)",
          "aggregate(transform(d, (x, i) -> IF(i % 3 = 0, x, x * k)), double(k), (s, x) -> s * 0.5D + x)",
          "vector_norm(f), exists(f, x -> x > 3.5F), filter(f, x -> x > 3)",
          "aggregate(t, named_struct('a', 0L, 'b', 1L), (s, x) -> named_struct('a', s.b, 'b', s.a + x))",
          "aggregate(t, k, (s, x) -> s * 3 + x)",
          "aggregate(d, 0D, (s, x) -> IF(x > s, x, s - nvl(x, 1D))), aggregate(filter(d, x -> x > 0), 1D, (s, x) -> s / x)",
          "aggregate(d, true, (s, x) -> IF(x > 0, NOT s, s)), transform(array(f, g), v -> aggregate(v, 0F, (s, x) -> s + x))");

  /// The lengths of the rows, and what is null.
  enum Rows {
    EVEN,
    RAGGED,
    NULL_ROWS,
    NULL_ELEMENTS
  }

  @ParameterizedTest
  @EnumSource
  void everyRowAddsInItsOwnOrder(Rows rows) {
    for (String select : FOLDS) {
      assertTrue(
          Agreement.assertOn(table(rows), List.of(select), ONE_WORKER).tilesInLanes().sum() > 0,
          select);
    }
  }

  @Test
  void rowsThatTheFilterDropsTakeNoPart() {
    assertTrue(
        Agreement.assertOn(
                    table(Rows.EVEN), FOLDS.subList(0, 1), ONE_WORKER.withFilter("k % 3 = 0"))
                .tilesInLanes()
                .sum()
            > 0);
  }

  @Test
  void loopsOverOneArrayWalkItTogether() {
    List<String> select =
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    "aggregate(zip_with(f, array_repeat(%sF, %s), (x, y) -> x * nvl(y, 0F)), 0D, (s, x) -> s + x)"
                        .formatted(i, 135 + i))
            .toList();
    assertEquals(1, Agreement.assertOn(table(Rows.EVEN), select, ONE_WORKER).tilesInLanes().sum());
  }

  private static Table table(Rows kind) {
    Random random = new Random(1);
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      int length = kind == Rows.RAGGED ? Math.max(0, random.nextInt(-20, 150)) : 139;
      Function<Supplier<Object>, Object> list =
          element ->
              kind == Rows.NULL_ROWS && random.nextInt(6) == 0
                  ? null
                  : Stream.generate(
                          () ->
                              kind == Rows.NULL_ELEMENTS && random.nextInt(300) == 0
                                  ? null
                                  : element.get())
                      .limit(length)
                      .toList();
      Supplier<Object> real = () -> (float) random.nextGaussian() * (1 << random.nextInt(20));
      rows.add(
          Arrays.asList(
              row,
              list.apply(real),
              list.apply(real),
              list.apply(random::nextGaussian),
              list.apply(() -> (byte) random.nextInt(-1, 2))));
    }
    return new Table(
        Ddl.schema("k INT, f ARRAY<FLOAT>, g ARRAY<FLOAT>, d ARRAY<DOUBLE>, t ARRAY<TINYINT>"),
        rows);
  }
}
