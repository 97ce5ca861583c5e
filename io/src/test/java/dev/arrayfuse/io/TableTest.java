package dev.arrayfuse.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

final class TableTest extends FileTest {
  private String table(String rows, int shown) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    copy(
        pipe(rows.getBytes(UTF_8), null),
        Output.to(out, "out").format(Format.TABLE).tableRows(shown));
    return out.toString(UTF_8);
  }

  @Test
  void columnsLineUpAndControlsAreEscaped() throws IOException {
    String rows =
        """
        {"n":1,"s":"日本😀","x\\ty":{"a":[1,null]}}
        {"n":-200,"s":"e\\u0301\\u001b\\n"}
        {"n":3}
        """;
    assertEquals(
        """
        +------+-----------+----------------+
        |    n | s         | x\\ty           |
        +------+-----------+----------------+
        |    1 | 日本😀    | {a: [1, NULL]} |
        | -200 | e%c\\u001B\\n | NULL           |
        +------+-----------+----------------+
        only showing the first 2 rows
        """
            .formatted(0x301),
        table(rows, 2));
  }

  @Test
  void longValuesAreCut() throws IOException {
    String table =
        table("{\"a\":[" + "100,".repeat(999) + "1],\"s\":\"" + "x".repeat(999) + "\"}", 1);
    String row = "| [" + "100, ".repeat(12) + "... 988 more] | " + "x".repeat(60) + "... |";
    assertTrue(table.contains(row) && table.endsWith("+\n"), table);
  }
}
