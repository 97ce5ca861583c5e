package dev.arrayfuse.internal.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Arrays and maps too large for a conformance case. The timeout only stops a quadratic run.
@Timeout(value = 120, threadMode = ThreadMode.SEPARATE_THREAD)
class CollectionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          size(array_distinct(concat(low, high)))                         | 450000
          size(array_union(low, high))                                    | 450000
          size(array_intersect(low, high))                                | 150000
          size(array_except(arrays_zip(low, low), CAST(arrays_zip(high, high) AS ARRAY<STRUCT<low: INT, low: INT>>))) | 150000
          int(arrays_overlap(low, sequence(-1, -300000)))                 | 0
          size(map_concat(map_from_arrays(low, low), map(-1, 1)))         | 300001
          size(map_zip_with(map_from_arrays(low, low), map_from_arrays(high, high), 1)) | 450000
          size(array_distinct(arrays_zip(low, sequence(0, -9299969, -31)))) | 300000
          """)
  void matchesByHashing(String select, int expected) {
    assertEquals(
        expected,
        Sql.value("sequence(zero, 299999) AS low, sequence(150000, 449999) AS high", select));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sequence(zero, 100000000)",
        "sequence(-9223372036854775808L, 9223372036854775807L + zero)",
        "array_repeat(k, 100000001)",
        "array_insert(a, -2147483648, k)",
        "flatten(array_repeat(sequence(zero, 99999), 100000))",
        "concat(sequence(zero, 60000000), sequence(zero, 60000000))",
        "array_join(array_repeat(array_join(array_repeat(name, 100000), ''), 100000), '')"
      })
  void refusesAResultPastTheLimit(String select) {
    SqlException error = Sql.runError(select);
    assertTrue(error.condition().startsWith("COLLECTION_SIZE_LIMIT_EXCEEDED."), error.condition());
    assertTrue(error.getMessage().contains("limit"), error.getMessage());
  }

  @Test
  void buildsAnArrayAtTheLimit() {
    assertEquals(100_000_000, Sql.value("element_at(sequence(zero + 1, 100000000), -1)"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"sequence(1, k)", "array_repeat(1, k)", "array_insert(a, k, 1)"})
  void guardsACallWhoseArgumentSetsItsSize(String select) {
    Call call = (Call) Sql.resolve(select).outputs().getFirst().expr();
    assertEquals(Intrinsic.GUARDED, call.overload().intrinsic());
  }

  @Test
  void stepsByCalendarDaysAcrossAChangeOfClocks() {
    Resolver resolver = new Resolver(true, ZoneId.of("America/Los_Angeles"));
    String range = "string(sequence(TIMESTAMP '2024-03-09 12:00', TIMESTAMP '2024-03-11 12:00'%s))";
    assertEquals(
        Text.of("[2024-03-09 12:00:00, 2024-03-10 12:00:00, 2024-03-11 12:00:00]"),
        resolver.constant(range.formatted("")).value());
    assertEquals(
        Text.of("[2024-03-09 12:00:00, 2024-03-10 12:00:00, 2024-03-11 11:00:00]"),
        resolver.constant(range.formatted(", INTERVAL 23 HOURS")).value());
  }

  @Test
  void refusesATypeThatDoublesTooOften() {
    StringBuilder select = new StringBuilder("k AS s0");
    for (int i = 0; i < 60; i++) {
      select.append(", struct(s%d, s%d) AS s%d".formatted(i, i, i + 1));
    }
    assertEquals("TYPE_TOO_LARGE", Sql.compileError(select.toString()).condition());
  }
}
