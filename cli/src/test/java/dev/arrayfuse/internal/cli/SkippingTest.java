package dev.arrayfuse.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// A filter skips the files and row groups in which it keeps no row, and no others.
class SkippingTest extends ShellTestBase {
  private static final String COLUMNS =
      "id·INT,d·DOUBLE,s·STRING,b·BOOLEAN,r·STRUCT<x:DECIMAL(9,2)>,day·DATE";

  @BeforeEach
  void writeThreeDays() throws IOException {
    shell.write(
        "days.jsonl",
        """
        {"id":1,"d":-0.0,"s":"apple","b":false,"r":{"x":-1.5},"day":"2024-03-01"}
        {"id":2,"d":1.5,"s":"avocado","b":false,"r":{"x":0},"day":"2024-03-01"}
        {"id":3,"d":"NaN","s":"é","b":true,"r":null,"day":"2024-03-02"}
        {"id":4,"d":1,"s":"z","b":true,"r":{"x":7},"day":"2024-03-02"}
        {"id":5,"day":"2024-03-03"}
        """);
    shell
        .line(
            "run --input ~/days.jsonl --schema "
                + COLUMNS
                + " --select * --output ~/t --partition-by day")
        .out();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      day = '2024-03-02'                 | 3 4       | 2 of 3 files
      dayofweek(day) <> 7                | 1 2 5     | 1 of 3 files
      day > '2024-03-01' AND id < 5      | 3 4       | 1 of 3 files and 1 of 2 row groups
      day = '2024-03-03' OR id = 1       | 1 5       | 1 of 3 row groups
      id IN (2, 9)                       | 2         | 2 of 3 row groups
      NOT id <= 4L                       | 5         | 2 of 3 row groups
      d > 100                            | 3         | 2 of 3 row groups
      d = 0                              | 1         | 1 of 3 row groups
      d IS NULL                          | 5         | 2 of 3 row groups
      s > 'zz'                           | 3         | 2 of 3 row groups
      startswith(s, 'av')                | 2         | 2 of 3 row groups
      b                                  | 3 4       | 2 of 3 row groups
      r.x < 0                            | 1         | 2 of 3 row groups
      id % 2 = 0                         | 2 4       | no file or row group
      rand() < 2 OR day = '2024-03-01'   | 1 2 3 4 5 | no file or row group
      """)
  void skipsOnlyWhatHoldsNoMatch(String filter, String ids, String skipped) {
    String query = " --input ~/t --select id --where " + filter.replace(' ', '·');
    Shell.Result run = shell.line("run --format jsonl" + query);
    assertEquals(ids, Shell.compact(run.out()).replaceAll("[^\\d ]", ""));
    assertEquals(
        !skipped.startsWith("no"), run.err().contains("skipped " + skipped + ";"), run.err());
    String plan = shell.line("explain" + query).out();
    assertTrue(plan.contains("skips " + skipped + "."), plan);
  }

  @Test
  void aFilterThatFailsOnAPartitionStillFails() {
    shell
        .line("run --input ~/t --select id --where 1·DIV·(day(day)-2)>5")
        .assertFailed(1, "DIVIDE_BY_ZERO", "");
  }
}
