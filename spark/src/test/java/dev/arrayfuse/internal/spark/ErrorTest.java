package dev.arrayfuse.internal.spark;

import static dev.arrayfuse.internal.spark.Twins.ours;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// A job raises Spark's own error, and only if Spark would have reached it.
class ErrorTest {
  private static final Twins TWINS = Twins.forced();

  /// Fails in the row whose `id` is 200.
  private static final String FAILING = "transform(a, x -> x DIV (id - 200))";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT s, $f FROM t                                                         | DIVIDE_BY_ZERO
          SELECT $f, transform(a, x -> CAST(s AS INT) + x) FROM t WHERE id >= 200     | DIVIDE_BY_ZERO
          SELECT id FROM t WHERE size($f) > 1                                         | DIVIDE_BY_ZERO
          SELECT rand(1), s, $f FROM t                                                | DIVIDE_BY_ZERO
          SELECT assert_true(id < 200), rand(1), $f FROM t                            | USER_RAISED_EXCEPTION
          SELECT explode($f) FROM t                                                   | DIVIDE_BY_ZERO
          SELECT sum(size($f)) FROM t                                                 | DIVIDE_BY_ZERO
          SELECT rand(1), size($f) DIV (SELECT min(k) FROM t) FROM t                  | DIVIDE_BY_ZERO
          SELECT transform(a, x -> x + 1) FROM t WHERE 1 DIV (id - 200) < 5           | DIVIDE_BY_ZERO
          """)
  void raisesWhatSparkRaises(String query, String condition) {
    String sql = query.replace("$f", FAILING);
    assertEquals(condition, TWINS.assertSameError(sql).getCondition());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT $f FROM t LIMIT 200                                                                  | 1
          SELECT transform(a, x -> x + 1) FROM t WHERE 1 DIV (id - 200) < 5 LIMIT 200                 | 1
          SELECT id FROM t WHERE size($f) > 1 LIMIT 100                                               | 1
          SELECT id FROM t WHERE exists(a, x -> nullif(id, 200) > 0) AND size($f) > 1                 | 1
          SELECT sum(size($f)) FILTER (WHERE id <> 200) FROM t                                        | 1
          SELECT IF(id + rand(1) * 0 = 200, NULL, $f) FROM t                                          | 1
          SELECT /*+ BROADCAST(r) */ f FROM (SELECT k, $f f FROM t) JOIN range(2) r ON k = r.id       | 1
          SELECT q FROM (SELECT 1 DIV (id - 200) q, transform(a, x -> x + rand(1) * 0) b FROM t) WHERE exists(b, x -> x = 9) | 0
          """)
  void raisesNothingThatSparkWouldSkip(String query, int nodes) {
    var plan = TWINS.assertSame(query.replace("$f", FAILING));
    assertEquals(nodes, ours(plan).size(), plan::toString);
  }
}
