package dev.arrayfuse.it.planning;

import dev.arrayfuse.Options;
import dev.arrayfuse.it.conformance.Table;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Gathers that the CPU reads as runs, and loops that it replaces by copies.
class RunsTest {
  private static final Table TABLE = Agreement.table(300);

  @ParameterizedTest
  @ValueSource(
      strings = {
        // One array is far longer than the other's whole buffer, or the two have other widths.
        "zip_with(a, b, (x, y) -> nvl(x, 100) * 1000 + nvl(y, 100)), zip_with(v, a, (x, y) -> x + y)",
        "zip_with(a, array(1Y, 2Y, 3Y, 4Y, 5Y, 6Y, 7Y, 8Y, -9Y), (x, y) -> x - y)",
        "zip_with(b, array(true, NULL, false, true, true, true, true, true, false), (x, y) -> x > 0 AND y)",
        "transform(a, (x, i) -> get(b, i) + get(b, i - 1)), transform(b, (x, i) -> get(aa, i))",
        "transform(aa, r -> zip_with(r, b, (x, y) -> x * y)), arrays_zip(aa, v)",
        "aggregate(zip_with(a, b, (x, y) -> nvl(y, x)), 0, (s, x) -> nvl(get(b, s), x))",
        "zip_with(filter(a, x -> x > 2), transform(b, y -> y + k), (x, y) -> x - y)",
        // Strings that are kept, dropped, empty, null and repeated.
        "transform(b, x -> get(array('', 'a', NULL, 'één', 'abc', 'de', 'f', 'gh', 'i'), x))",
        "transform(b, x -> filter(array('', 'a', NULL, 'één', 'abc', 'de', 'f', 'gh', 'i'), (s, i) -> i % 3 <> x % 3))"
      })
  void theCpuAgreesWithTheReference(String select) {
    Agreement.assertOn(TABLE, List.of(select), Options.defaults());
    Agreement.assertOn(TABLE, List.of(select), Options.defaults().withFilter("k > 0"));
  }
}
