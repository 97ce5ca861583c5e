package dev.arrayfuse.internal.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The types and refusals of the random functions, as Spark 4.3.0 gives them.
class RandomTypesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          uniform(1Y, 1Y)                          | TINYINT
          uniform(1L, 1)                           | BIGINT
          uniform(1L, 1F)                          | FLOAT
          uniform(1.5, 1F)                         | FLOAT
          uniform(1F, 1D)                          | DOUBLE
          uniform(1L, 1.5)                         | DECIMAL(2,1)
          uniform(100.5, 1.5)                      | DECIMAL(4,1)
          uniform(100.5, 1.255)                    | DECIMAL(4,3)
          uniform(CAST(1 AS DECIMAL(10, 0)), 1.00) | DECIMAL(3,2)
          uniform(1, NULL)                         | DOUBLE
          uniform(1, 1, NULL)                      | INT
          shuffle(NULL)                            | ARRAY<VOID>
          """)
  void hasTheType(String select, String type) {
    assertEquals(type, Sql.resolve(select).outputs().getFirst().expr().type().sql());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          uniform('1', 1)    | DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE
          uniform(k, 1, 1.5) | DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE
          uniform(1, 1, k)   | DATATYPE_MISMATCH.NON_FOLDABLE_INPUT
          rand(1Y)           | DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE
          rand(name)         | DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE
          shuffle(a, 1Y)     | INVALID_PARAMETER_VALUE.LONG
          shuffle(a, 1 + 1)  | INVALID_PARAMETER_VALUE.LONG
          """)
  void isRefused(String select, String condition) {
    assertEquals(condition, Sql.compileError(select).condition());
  }
}
