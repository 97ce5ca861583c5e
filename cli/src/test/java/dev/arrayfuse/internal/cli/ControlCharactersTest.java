package dev.arrayfuse.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// No name, value or argument can move the cursor or forge a line.
class ControlCharactersTest extends ShellTestBase {
  private static final String HOSTILE = "\u001B[2J\r\u0085\u202E\nFORGED";

  /// An `@` is the hostile text. In the file it is in two names and in a value.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          0 | run --input ~/x.jsonl --format table --select *,struct(`s@`)
          0 | run --input ~/x.jsonl --select 1 --output ~/@.arrow --rejects ~/@.jsonl
          0 | schema ~/x.jsonl
          0 | explain --input ~/x.jsonl --select `s@`,filter(`a@`,x->x>1),'@'·AS·`b@` --where `s@`<>'@'
          1 | run --input ~/x.jsonl --select int(`s@`)·AS·`b@`
          1 | run --input ~/x.jsonl --select raise_error(`s@`)
          1 | run --input ~/x.jsonl --select map(`s@`,1,`s@`,2)
          1 | run --input ~/x.jsonl --schema `s@`·INT --select *
          1 | run --input ~/@.jsonl --select *
          2 | run --input ~/x.jsonl --select `t@`
          2 | run --input ~/x.jsonl --select struct(`s@`)+1
          2 | run --input ~/x.jsonl --select 1 --time-zone @
          2 | run --input ~/x.jsonl --select 1 --backend @
          2 | run --input ~/x.jsonl --select 1 --param @
          2 | run @
          """)
  void theyAreSpelledOut(int status, String line) throws IOException {
    String json = "\\u001B[2J\\r\\u0085\\u202E\\nFORGED";
    shell.write("x.jsonl", "{\"a@\":[1,2],\"s@\":\"@\"}\n".replace("@", json));
    Shell.Result result =
        shell.run(
            Stream.of(line.split(" "))
                .map(word -> word.replace('·', ' ').replace("@", HOSTILE))
                .toArray(String[]::new));
    String shown = new String(result.bytes(), UTF_8) + result.err();
    assertEquals(status, result.status(), shown);
    assertTrue(shown.contains("[2J"), shown);
    assertFalse(shown.chars().anyMatch(c -> "\u001B\r\u0085\u202E".indexOf(c) >= 0), shown);
    // Only a message on the command's own usage may keep a line break that the user typed.

    assertFalse(!shown.startsWith("[INVALID_") && shown.contains("\nFORGED"), shown);
  }
}
