package dev.arrayfuse.it.planning;

import dev.arrayfuse.Options;
import dev.arrayfuse.it.conformance.Table;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HardPlansTest {
  /// More rows than a tile has.
  private static final Table TABLE = Agreement.table(4200);

  @ParameterizedTest
  @ValueSource(
      strings = {
        // Long literals are inputs; short ones are spelled out.
        "filter(a, x -> array_contains(array(1, 2, 3, 5, 8, 13, 21, NULL, 34, 55), x) OR array_contains(array(k, 4, NULL), x))",
        "transform(a, x -> array(9, 8, 7, 6, 5, 4, 3, 2, 1, 0)[x]), array(1, 2, 3, 4, 5, 6, 7, 8, 9)",
        "transform(array(1, 2, 3, 4, 5, 6, 7, 8, 9), y -> y * k), aggregate(array(1, 2, 3, 4, 5, 6, 7, 8, 9), 0, (s, y) -> s * 2 + y)",
        "transform(b, x -> get(array(array(1, 2, 3, 4, 5, 6, 7, 8, 9), NULL, array(k)), x))",
        "transform(b, x -> size(filter(transform(array(1, 2, 3, 4, 5, 6, 7, 8, 9), y -> y * y), y -> y > x)))",
        // Arrays that are built and read back, or picked from in place.
        "filter(a, x -> x > 0) AS t, transform(b, (x, i) -> get(t, i) + get(t, x)), filter(b, x -> exists(t, y -> y = x))",
        "transform(b, x -> get(transform(filter(a, y -> y > x), (y, j) -> y * 100 + j), x))",
        "transform(aa, r -> transform(r, (x, i) -> try_element_at(filter(r, y -> y > i), -1)))",
        "get(filter(aa, r -> size(r) > 1), 1), transform(b, x -> get(transform(aa, r -> filter(r, y -> y > k)), x))",
        // A store whose outer loops have no sink of their own in its stage.
        "transform(a, x -> transform(b, y -> array(array_max(v)))), transform(aa, r -> transform(b, y -> size(filter(r, z -> z > array_min(a)))))",
        // The same length in two scopes, and an inner loop that is hoisted into the outer one's
        // domain.
        "transform(b, x -> transform(b, y -> x * y - aggregate(b, 0, (s, z) -> s + nvl(z, 0))))",
        "aggregate(v, 0D, (s, x) -> s * 0.5D + x + aggregate(v, 1D, (t, y) -> t * 0.5D - y))",
        // Folds whose step loads or loops with the accumulator.
        "aggregate(a, 0, (s, x) -> nvl(get(b, s), x)), transform(a, x -> x + 1), aggregate(a, 0, (s, x) -> s + nvl(x, 0))",
        "aggregate(filter(b, x -> x > 0), 1L, (s, x) -> aggregate(a, s, (t, y) -> (t * 3 + x + y) % 1009))",
        "aggregate(transform(filter(a, x -> x > 2), (x, i) -> x + i), 0, (s, x) -> size(filter(b, y -> y > s - x)))",
        "array_max(aa), array_min(transform(aa, r -> filter(r, x -> x > k))), transform(aa, r -> r < filter(b, x -> x > 0))",
        // A prefix of a sum that overflows in a later tile, or only after a null.
        "aggregate(a, 2147468000, (s, x) -> s + x), aggregate(b, 120Y, (s, x) -> CAST(x AS TINYINT) + s)",
        "aggregate(a, 9223372036854765000L, (s, x) -> s + x), aggregate(a, 2147483640, (s, x) -> s + IF(x > 4, 1000000, -1000000))",
        "aggregate(b, 0L, (s, x) -> s + 6 DIV x), aggregate(b, k > 0, (s, x) -> s AND 6 DIV x > 0)",
        "aggregate(v, -0.0D, (s, x) -> least(x * x, s)), aggregate(v, -9D, (s, x) -> greatest(s, x * 0D)), array_min(transform(v, x -> x * 0D))",
        // A call that allocates runs only under its guards: each of these would otherwise need
        // gigabytes.
        "transform(b, x -> IF(x < 0, size(array_repeat(x, x * 5000000)), 0)), filter(b, x -> x < 1 AND size(sequence(0, x * 4000000, 1000000 * x - 1)) > 0)",
        "transform(filter(b, x -> x < 0), x -> length(repeat('ab', x * 5000000)))",
        // Objects as accumulators, and a comparator that captures, fails or sees many runs.
        "aggregate(b, array(k), (s, x) -> array_append(filter(s, y -> y > x), x)), aggregate(b, '', (s, x) -> concat_ws('/', s, string(x)))",
        "array_sort(filter(a, x -> x > 0), (x, y) -> x % 3 - y % 3), transform(b, z -> array_sort(b, (x, y) -> int(x DIV z - y DIV z)))",
        // Extreme scales. For floats they have no lowering, and call the scalar method.
        "transform(v, x -> round(x * 1e-30, 30)), transform(b, x -> round(x * 700000000000000000L, -19)), round(float(k) * 1e-30F, 30)",
        "IF(k > 3, NULL, filter(a, x -> 12 DIV x > 1)), coalesce(IF(k > 0, b, NULL), filter(a, x -> x > k)), CAST(aa AS ARRAY<ARRAY<TINYINT>>)"
      })
  void theCpuAgreesWithTheReference(String select) {
    for (Options options :
        List.of(
            Options.defaults(),
            Options.defaults().withAnsi(false).withMinGroup(0),
            Options.defaults().withFilter("exists(b, x -> x > k)"))) {
      Agreement.assertOn(TABLE, List.of(select), options);
    }
  }
}
