package dev.arrayfuse.it.planning;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Table;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The shapes that have a quicker way than their scalar method, which must give that one's answers.
class ShortcutsTest {
  private static final Options ONE_WORKER = Options.defaults().withWorkers(1);
  private static final Table TABLE = Agreement.table(300);
  private static final String STRUCTS =
      "transform(zip_with(a, v, (x, y) -> IF(x = 3, NULL, named_struct('p', x % 3, 'q', y * 0, 's', string(x % 2)))), e -> e)";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "array_sort(a, (x, y) -> y - x)",
        "array_sort(filter(a, x -> x > 0), (x, y) -> -(x % 3 - y % 3))",
        "array_sort(b, (x, y) -> x * 170000000 - y * 170000000)",
        "array_sort(b, (x, y) -> abs(x - k) - abs(y - k))",
        "array_sort(b, (x, y) -> CASE WHEN 60 DIV x < 60 DIV y THEN -1 WHEN 60 DIV x > 60 DIV y THEN 1 ELSE 0 END)",
        "array_sort(v, (x, y) -> CASE WHEN x IS NULL THEN 1 WHEN y IS NULL THEN -1 WHEN x = y THEN 0 WHEN y >= x THEN 5 ELSE -2 END)",
        "array_sort(b, (x, y) -> IF(x % 3 < y % 3, -1, 1))",
        "array_sort(b, (x, y) -> x % 3 - y % 4)",
        "array_sort($, (x, y) -> IF(x.s < y.s, 1, IF(x.s > y.s, -1, 0)))",
        "transform(aa, r -> array_sort(r, (x, y) -> x % 2 - y % 2))",
        "array_distinct($)",
        "array_distinct(filter(transform(a, x -> struct(x > 0, struct(x % 2 * 4294967296L, IF(x > 5, NULL, 1.5)))), (e, i) -> i != 1))",
        "transform(b, (x, i) -> aggregate(slice(b, i + 1, 3), 0, (s, y) -> s + y))",
        "slice(filter(a, x -> x > 0), k, 12 - 2 * k)",
        "slice(aa, -2, 2147483647), slice(b, -2147483648, 1), slice(b, 2147483647, 2147483647)",
        "reverse(filter(v, x -> x < 1)), reverse(aa), transform(aa, r -> reverse(r)[0])",
        "aggregate(a, array(0), (s, x) -> IF(x > 2, array_append(s, element_at(s, -1) + x), s))",
        "aggregate(a, named_struct('l', b, 'r', b), (s, x) -> named_struct('l', concat(s.r, array(x)), 'r', array_append(s.r, 0)))",
        "aggregate(a, '', (s, x) -> CASE WHEN x = 1 THEN s WHEN s = '' THEN string(x) ELSE s || ',' || x END)",
        "aggregate(b, named_struct('l', 'a', 'r', string(k)), (s, x) -> named_struct('l', concat(s.r, 'l', x), 'r', concat(s.r, length(s.l))))"
      })
  void theAnswersAreTheReferences(String select) {
    for (boolean ansi : new boolean[] {true, false}) {
      Agreement.assertOn(TABLE, List.of(select.replace("$", STRUCTS)), ONE_WORKER.withAnsi(ansi));
    }
  }

  @Test
  void mapsAreMatchedByTheirFirstEqualKeys() {
    List<List<Object>> rows =
        List.of(
            Arrays.asList(entries(1, 2, 3), entries(3, 4, 1)),
            Arrays.asList(entries(), entries(5)),
            Arrays.asList(entries(5), null),
            Arrays.asList(entries(-0.0, 7, 7, Double.NaN), entries(Double.NaN, 8, 8, 0.0, 7)));
    Agreement.assertOn(
        new Table(Ddl.schema("m MAP<DOUBLE, INT>, n MAP<DOUBLE, INT>"), rows),
        List.of(
            "map_zip_with(m, n, (key, x, y) -> struct(key, x, y))",
            "map_zip_with(n, m, (key, x, y) -> x DIV y)"),
        ONE_WORKER);
  }

  /// Each key's value is its position.
  private static Object entries(double... keys) {
    return IntStream.range(0, keys.length).mapToObj(i -> List.of(keys[i], i)).toList();
  }

  /// Copying the accumulator at each step would take 16 times the heap for 4 times the elements.
  @ParameterizedTest
  @ValueSource(
      strings = {
        "aggregate(a, array(0), (s, x) -> concat(s, array(x)))",
        "aggregate(a, array(0), (s, x) -> IF(x % 2 = 0, array_append(s, x), s))",
        "aggregate(a, '', (s, x) -> IF(s = '', string(x), s || ',' || x))",
        "aggregate(a, string(NULL), (s, x) -> concat_ws(',', s, nullif(x % 3, 0)))"
      })
  void aFoldThatAppendsIsLinear(String select) {
    long once = heapFor(select, 5_000);
    long fourTimes = heapFor(select, 20_000);
    assertTrue(fourTimes < 6 * once, fourTimes + " against " + once + " bytes");
  }

  @Test
  void aFoldThatJoinsLeavesOutNulls() {
    Agreement.assertOn(
        new Table(
            Ddl.schema("t STRING, a ARRAY<STRING>"),
            List.of(
                List.of("-", Arrays.asList(null, "a", "", null, "b")),
                Arrays.asList(null, List.of("a")),
                List.of("", Arrays.asList(null, null)))),
        List.of(
            "aggregate(a, string(NULL), (s, x) -> concat_ws(t, s, x))",
            "aggregate(a, t, (s, x) -> concat_ws('/', nullif(s, ''), x, t, x))",
            "aggregate(a, string(NULL), (s, x) -> IF(x = 'a', s, concat_ws('/', s, x, t)))"),
        ONE_WORKER);
  }

  private static long heapFor(String select, int length) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Table table =
        new Table(
            Ddl.schema("a ARRAY<INT>"),
            List.of(List.of(IntStream.range(0, length).boxed().toList())));
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = Batches.build(table, allocator);
        Projector projector =
            Projector.compile(
                batch.getSchema(), List.of(select), ONE_WORKER.withBackend(Backend.CPU))) {
      projector.evaluate(batch, allocator).close();
      long before = threads.getCurrentThreadAllocatedBytes();
      projector.evaluate(batch, allocator).close();
      return threads.getCurrentThreadAllocatedBytes() - before;
    }
  }
}
