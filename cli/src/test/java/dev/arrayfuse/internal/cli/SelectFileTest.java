package dev.arrayfuse.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.internal.expr.parse.Parser;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SelectFileTest extends ShellTestBase {
  @Test
  void tenThousandLinesStayWithinTheLimitOnText() throws IOException {
    shell.write("many.sql", "id + 1\n".repeat(10_000));
    assertEquals(10_000, Parser.selectLists(SelectFile.read(folder.resolve("many.sql"))).size());
  }
}
