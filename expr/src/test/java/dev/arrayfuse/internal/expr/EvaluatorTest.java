package dev.arrayfuse.internal.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.expr.Projection.Output;
import dev.arrayfuse.internal.expr.eval.Evaluator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluatorTest {
  @Test
  void wordsAnErrorWithTheValuesAndTheCall() {
    assertEquals(
        """
        The index 3 is out of bounds. The array has 3 elements. For NULL instead, use `get`.
          transform(a, x -> a[x] + 1)
                            ^^^^\
        """,
        Sql.runError("transform(a, x -> a[x] + 1)").getMessage());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          k * 2147483647                      | ARITHMETIC_OVERFLOW | 7 * 2147483647 overflows INT
          k DIV zero                          | DIVIDE_BY_ZERO      | the dividend is 7
          CAST(array(k * 100) AS ARRAY<BYTE>) | CAST_OVERFLOW       | The value 700 of the type INT
          IF(p, int('100%'), k)               | CAST_INVALID_INPUT  | The value '100%'
          """)
  void namesTheValues(String select, String condition, String words) {
    SqlException error = Sql.runError(select);
    assertEquals(condition, error.condition());
    assertTrue(error.getMessage().contains(words), error.getMessage());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name || string(k DIV zero) || NULL",
        "sequence(k DIV zero, CAST(NULL AS BIGINT))",
        "round(k / zero, NULL)",
        "btrim(string(k DIV zero), NULL)",
        "to_date(string(k DIV zero), NULL)",
        "zip_with(array(k DIV zero), CAST(NULL AS ARRAY<INT>), (x, y) -> x)",
        "array_join(IF(p, NULL, array(name)), name, string(k DIV zero))"
      })
  void failsAsInSparkDespiteAConstantNull(String select) {
    assertEquals("DIVIDE_BY_ZERO", Sql.runError(select).condition());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NULL || string(k DIV zero)",
        "name || NULL",
        "repeat(string(k DIV zero), NULL)",
        "array_join(array(string(k DIV zero)), name, NULL)"
      })
  void aConstantNullSparesTheFailure(String select) {
    assertNull(Sql.value(select));
  }

  @Test
  void theDefaultZoneIsCalledUtc() {
    assertEquals(Text.of("UTC UTC Z"), Sql.value("date_format(timestamp_micros(k), 'z VV X')"));
  }

  @Test
  void staysUsableAfterAnError() {
    List<Output> outputs =
        Sql.resolve("transform(a, x -> x DIV zero), transform(a, x -> x + k)").outputs();
    Evaluator evaluator = Sql.evaluator();
    assertThrows(SqlException.class, () -> evaluator.evaluate(outputs.get(0).expr()));
    assertEquals(List.of(8, 9, 10), evaluator.evaluate(outputs.get(1).expr()));
  }

  @Test
  void foldsIntoAnArray() {
    assertEquals(List.of(2, 3), Sql.value("aggregate(a, array(0, 0), (s, x) -> array(s[1], x))"));
  }

  @Test
  void recomputesWhatAnOuterParameterChanges() {
    assertEquals(
        List.of(List.of(7, 8, 9), List.of(13, 14, 15), List.of(19, 20, 21)),
        Sql.value(
            "transform(a, x -> transform(a, y -> y + aggregate(a, 0, (s, z) -> s + z * x)))"));
  }

  @Test
  void tracksParametersUnderVeryManyLambdas() {
    String inner = "aggregate(a, 0, (s, x) -> s + aggregate(a, 0, (t, y) -> t + x * y))";
    assertEquals(36, Sql.value("transform(array(k), w -> ".repeat(70) + inner + ")[0]".repeat(70)));
  }
}
