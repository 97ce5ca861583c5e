package dev.arrayfuse.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// The timeout only ends a run that is quadratic in the lines.
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SelectFileTest {
  @TempDir Path folder;

  @Test
  void anOutputTakesTheLinesThatItNeeds() throws IOException {
    List<String> outputs =
        List.of(
            "a",
            "(b + 1)",
            "'x'",
            "'y\nz'",
            "a AND\nb *\nc",
            "f(a,\nb\n)[\n0\n]",
            "a,\n*",
            "CASE\nWHEN p\nTHEN a\nELSE b\nEND\nAS c",
            "a IS\nNOT\nNULL",
            "a NOT\nBETWEEN 1\nAND\n2",
            "a::MAP<\nINT,\nARRAY<INT\n>>",
            "s.\nx AS\ny",
            "k\n-- no output\n  + 1",
            "end");
    String text = String.join("\n", outputs);
    assertEquals(outputs, read(text).stream().map(String::strip).toList());
  }

  @Test
  void aLongOutputIsReadOnce() throws IOException {
    assertEquals(2, read("id\nid IN (\n" + "1,\n".repeat(50_000) + "2)").size());
  }

  @Test
  void aSyntaxErrorInALongFileNamesItsLine() {
    assertErrorAt("2 | id +* 1", "id\nid +* 1\n" + "id + 1\n".repeat(50_000));
    assertErrorAt("50001 | id +* 1", "id\n".repeat(50_000) + "id +* 1");
    assertErrorAt("50003 | id +* 1", "p\nAND id > 1,\n" + "id,\n".repeat(50_000) + "id +* 1");
  }

  @Test
  void tooManyLinesAreNoSyntaxError() {
    String message = assertThrows(Failure.class, () -> read("id\n".repeat(100_001))).getMessage();
    assertTrue(message.startsWith("[TOO_MANY_OUTPUTS]"), message);
  }

  private void assertErrorAt(String line, String text) {
    String message = assertThrows(Failure.class, () -> read(text)).getMessage();
    assertTrue(message.startsWith("[PARSE_SYNTAX_ERROR]") && message.contains(line), message);
  }

  private List<String> read(String text) throws IOException {
    return SelectFile.read(Files.writeString(folder.resolve("outputs.sql"), text));
  }
}
