package dev.arrayfuse.it.safety;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.runtime.Projectors;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// No text of the user's reaches a kernel.
class KernelTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "*/ heap[0] = 1; /*",
        "\n#define int long\n",
        "\"); return; //",
        "${body}%s\\\u0000"
      })
  void namesAndParametersLeaveTheSourceAsItIs(String text) {
    String source = source(text, "plain");
    assertTrue(source.contains("kernel"), source);
    assertEquals(source("plain", "plain"), source);
  }

  /// A short literal is compared byte by byte, with numbers.
  @ParameterizedTest
  @ValueSource(strings = {"*/ heap[0] = 1; /*", "\n#define int long\n", "\"); return; //"})
  void aLiteralAddsOnlyNumbers(String text) {
    String source = source("plain", text);
    assertFalse(source.contains(text));
    String harmless = source("plain", substituted(text));
    assertEquals(harmless.replaceAll("[0-9]+", "N"), source.replaceAll("[0-9]+", "N"));
  }

  /// Letters that repeat where the text's characters do.
  private static String substituted(String text) {
    StringBuilder letters = new StringBuilder();
    text.chars().forEach(c -> letters.append((char) ('A' + text.indexOf(c))));
    return letters.toString();
  }

  private static String source(String name, String literal) {
    String schema = "`a@` ARRAY<STRUCT<`n@`: INT, `t@`: STRING>>";
    String select =
        """
        transform(`a@`, `x@` -> named_struct(r'f@', `x@`.`n@` + :k)) AS `b@`,
        exists(`a@`, x -> x.`t@` = :text OR startswith(x.`t@`, r'~'))""";
    Options options = Options.defaults().withParameter("k", "INT").withParameter("text", "STRING");
    try (Projector projector =
        Projector.compile(
            ArrowTypes.schema(Ddl.schema(schema.replace("@", name))),
            List.of(select.replace("@", name).replace("~", literal)),
            options)) {
      return Projectors.kernelSource(
          projector.bind(Map.of("k", name.length(), "text", name)), null);
    }
  }
}
