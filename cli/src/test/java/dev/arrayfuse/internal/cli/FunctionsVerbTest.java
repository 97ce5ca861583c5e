package dev.arrayfuse.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.expr.function.Functions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class FunctionsVerbTest extends ShellTestBase {
  private static final Path PAGE =
      Path.of(System.getProperty("arrayfuse.root", ".."), "docs/functions.md");

  private static final String HEAD =
      """
      # Functions

      <!-- Generated from the function table by FunctionsVerbTest, with -Darrayfuse.docs.write=true. -->

      Each means what it does in Spark 4.3, but for the two of [lookup tables](lookups.md). [The language](language.md) has the types, the errors and the differences. `arrayfuse functions` prints this list.

      %s
      | Function | Other names | Runs on |
      | --- | --- | --- |
      """;

  @Test
  void listsEveryNameAndWhereItRuns() {
    String text = shell.line("functions").out();
    List<String> lines = text.lines().toList();
    assertTrue(lines.contains("CPU+GPU  pow(x, y)  (also power)"), text);
    assertTrue(lines.contains("CPU+GPU  zip_with(a, b, (x, y) -> z)"), text);
    assertTrue(lines.contains("CPU+GPU  map_keys(m)"), text);
    assertTrue(lines.contains("CPU      initcap(s)"), text);
    assertTrue(lines.contains("CPU      sequence(start, stop[, step])"), text);
    String lowerCase = text.toLowerCase(Locale.ROOT);
    Functions.names().forEach(name -> assertTrue(lowerCase.contains(name), name));
  }

  @Test
  void theManualsListIsCurrent() throws IOException {
    String page =
        HEAD.replace("%s", Catalog.LEGEND)
            + Catalog.entries().stream().map(FunctionsVerbTest::row).collect(Collectors.joining());
    if (Boolean.getBoolean("arrayfuse.docs.write")) {
      Files.writeString(PAGE, page);
    }
    assertEquals(page, Files.readString(PAGE), "Run this test with -Darrayfuse.docs.write=true");
  }

  private static String row(Catalog.Entry entry) {
    String synonyms =
        entry.synonyms().stream().map(FunctionsVerbTest::code).collect(Collectors.joining(", "));
    return "| %s | %s | %s |\n"
        .formatted(code(entry.usage()).replace(") or ", ")` or `"), synonyms, entry.place());
  }

  private static String code(String text) {
    return "`" + text.replace("|", "\\|") + "`";
  }
}
