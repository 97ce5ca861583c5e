package dev.arrayfuse.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllTypesTest extends ShellTestBase {
  @Test
  void whereWorksOnPartitionColumns() throws IOException {
    int id = 0;
    for (String partition :
        new String[] {
          "day=2024-02-28/land=nl", "day=2024-02-29/land=nl", "day=2024-02-29/land=de"
        }) {
      Files.createDirectories(folder.resolve("events/" + partition));
      shell
          .run(
              "run",
              "--input",
              "~/in.jsonl",
              "--where",
              "id = " + ++id,
              "--select",
              "id",
              "--output",
              "~/events/" + partition + "/part.parquet")
          .out();
    }
    assertEquals("{'id':2}", partitions("day > '2024-02-28' AND land = 'nl'", "id"));
    assertEquals(
        "{'l':'DE','d':29}", partitions("land LIKE 'd%'", "upper(land) AS l, day(day) AS d"));
    assertEquals("", partitions("land = 'fr'", "*"));
  }

  private String partitions(String where, String select) {
    return Shell.compact(
        shell
            .run(
                "run",
                "--input",
                "~/events",
                "--where",
                where,
                "--select",
                select,
                "--format",
                "jsonl",
                "--backend",
                "cpu",
                "--no-fallback")
            .out());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'é'                                | concat(:p, name)                | ééén
          X'C3A9'                            | startswith(name, string(:p))    | true
          1.50                               | :p * id                         | 1.50
          DATE '2024-02-28'                  | :p + int(id)                    | 2024-02-29
          TIMESTAMP_NTZ '2024-02-28 10:00'   | hour(:p) + id                   | 11
          INTERVAL '90' MINUTE               | :p * id                         | INTERVAL '0 01:30:00' DAY TO SECOND
          map(1L, array('x'))                | :p[id]                          | [x]
          named_struct('lo', 2, 'tag', 'z')  | filter(a, x -> x > (:p).lo)     | [3]
          """)
  void aParameterHasAnyType(String value, String expression, String first) {
    String select = "string(" + expression + ") AS r";
    Function<String, String> verb =
        start -> {
          List<String> words = new ArrayList<>(List.of(start.split(" ", -1)));
          Collections.addAll(
              words, "--input", "~/in.jsonl", "--param", "p=" + value, "--select", select);
          return shell.run(words.toArray(String[]::new)).out();
        };
    assertEquals("{\"r\":\"" + first + "\"}", verb.apply("run --format jsonl --limit 1").strip());
    String report = verb.apply("parity --backend cpu");
    assertTrue(report.contains("PASSED"), report);
  }
}
