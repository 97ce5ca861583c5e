package dev.arrayfuse.internal.perf.workload;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.parse.Ddl;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChecksumTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          array(1, NULL, -3)                           | 6 | -6   | 0
          IF(id = 1, NULL, array(id, 10))              | 4 | 22   | 0
          id > 0                                       | 3 | 2    | 0
          array(array(0.5F), NULL, array(1.5F, NULL))  | 6 | 0    | 6
          named_struct('s', 'één', 'd', -1.25BD)       | 6 | -360 | 0
          map(DATE '1970-01-03', 0.25D)                | 6 | 6    | 0.75
          NULL                                         | 0 | 0    | 0
          """)
  void addsTheLeavesOfThreeRows(String output, long count, long integers, double doubles) {
    assertEquals(List.of(new Checksum(count, integers, doubles)), checksums(output, 3));
  }

  /// Counting the elements' nulls again for each run of rows would take many minutes.
  @Test
  void oneLargeBatchWithNullRowsIsNotQuadratic() {
    int rows = 1_000_000;
    String output = "IF(id % 2 = 0, NULL, transform(a, x -> transform(a, y -> true)))";
    assertEquals(List.of(new Checksum(8L * rows, 8L * rows, 0)), checksums(output, rows));
  }

  private static List<Checksum> checksums(String output, int rows) {
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = Rows.SHORT.batch(0, rows, allocator);
        Projector projector = Projector.compile(Rows.SCHEMA, List.of(output), Options.defaults());
        VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      Checksummer sums = new Checksummer(1);
      sums.add(result);
      return sums.checksums();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "DOUBLE, 1, 1.0000000001, true",
    "DOUBLE, 1, 1.0000001, false",
    "ARRAY<FLOAT>, 1, 1.0000001, true",
    "FLOAT, 1, 1.0001, false",
    "DOUBLE, NaN, NaN, true",
    "DOUBLE, NaN, 1, false",
    "DOUBLE, Infinity, 1, false"
  })
  void allowsForRoundingOnly(String type, double expected, double actual, boolean matches) {
    assertEquals(
        matches, new Checksum(1, 0, expected).matches(new Checksum(1, 0, actual), Ddl.type(type)));
  }
}
