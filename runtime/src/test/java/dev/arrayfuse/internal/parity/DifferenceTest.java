package dev.arrayfuse.internal.parity;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.parity.random.Table;
import dev.arrayfuse.internal.parity.trial.Observation;
import dev.arrayfuse.internal.parity.trial.Subject;
import dev.arrayfuse.internal.parity.trial.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DifferenceTest {
  private static final Table TABLE =
      new Table(
          List.of(new Table.Column("k", DataType.Simple.INT, Arrays.asList(0, 1, 2, null))),
          4,
          true);

  /// Each pair of projections stands for the reference and a back end with one kind of fault.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          k + k AS o                 | k * 2 AS o                          | none
          double('NaN') AS o         | sqrt(-1 - nvl(k, 0)) AS o           | none
          k * 0D AS o                | -k * 0D AS o                        | VALUE
          array(k) AS o              | array(nvl(k, 0)) AS o               | VALUE
          array(k) AS o              | array(k, k) AS o                    | VALUE
          k AS o                     | bigint(k) AS o                      | TYPE
          2 DIV k AS o               | 2 DIV nullif(k, 0) AS o             | ERROR
          2 DIV k AS o               | 2 DIV (k - 1) AS o                  | ERROR
          2 % k AS o                 | element_at(array(0, 0), k) AS o     | ERROR
          2 DIV k AS o, 1L AS p      | 1L AS o, 2 DIV k AS p               | ERROR
          2 DIV k AS o               | 2 DIV (k % 2) AS o                  | ERROR
          2 DIV k AS o               | 3 DIV k AS o                        | VALUE
          k AS o                     | j AS o                              | REFUSAL
          """)
  void seesEachKindOfDifference(String expected, String actual, String kind) {
    try (BufferAllocator allocator = new RootAllocator();
        Referee referee = new Referee(allocator);
        Subject subject = new Subject(Backend.REFERENCE, null)) {
      String found =
          TABLE.read(
              allocator,
              batch -> {
                try (Observation wanted = referee.expect(trial(expected), batch)) {
                  return referee
                      .judge(subject, trial(actual), batch, (Observation.Ran) wanted)
                      .map(difference -> difference.kind().name())
                      .orElse("none");
                }
              });
      assertEquals(kind, found);
    }
  }

  @Test
  void comparesBinaryValuesInsideStructsByContent() {
    assertTrue(
        Cells.same(List.of(Map.of("b", new byte[] {1})), List.of(Map.of("b", new byte[] {1}))));
    assertFalse(
        Cells.same(List.of(Map.of("b", new byte[] {1})), List.of(Map.of("b", new byte[] {2}))));
  }

  private static Trial trial(String select) {
    return new Trial(List.of(select), Options.defaults(), Map.of(), TABLE);
  }
}
