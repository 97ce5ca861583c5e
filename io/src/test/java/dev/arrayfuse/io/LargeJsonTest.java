package dev.arrayfuse.io;

import static dev.arrayfuse.io.Types.*;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Files of many blocks, which several threads parse.
final class LargeJsonTest extends FileTest {
  private static final int ROWS = 150_000;
  private static final String LINES =
      IntStream.range(0, ROWS)
          .mapToObj(n -> "{\"n\":" + n + ",\"s\":\"}\\n{é\",\"a\":[{\"x\":" + n % 7 + "}]}\n")
          .collect(Collectors.joining());

  private Input.Builder from(String text) throws IOException {
    return Input.from(List.of(write("a.jsonl", text)));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void rowsComeInOrderWhereverTheLinesBreak(int workers) throws IOException {
    assertEquals(LINES, rows(from(LINES).workers(workers).guessSchema(true).open(allocator)));
    String spread = LINES.replace("[{", "[\n{").replace("}]", "}\n]");
    assertEquals(LINES, rows(from(spread).workers(workers).open(allocator)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"n\":0.5}", "{\"late\":1}", "{\"a\":[{\"y\":1}]}", "{\"a\":\"text\"}"})
  void aLateChangeEndsAGuess(String last) throws IOException {
    Input guessed = from(LINES + last).guessSchema(true).open(allocator);
    assertTrue(guessed.isSchemaGuessed());
    assertFails("SCHEMA_CHANGED", () -> rows(guessed));
    assertEquals(ROWS + 1, rows(from(LINES + last).open(allocator)).lines().count());
  }

  @Test
  void anErrorNamesItsLine() {
    assertFails(
        "MALFORMED_RECORD_IN_PARSING",
        () -> rows(from(LINES + "{\"n\":}\n" + LINES).open(allocator)),
        "line " + (ROWS + 1));
  }

  @Test
  void badRecordsAreHandedOverInOrder() throws IOException {
    List<String> bad = new ArrayList<>();
    Input input =
        from("{\"n\":1,\n" + LINES + "no json\n{\"n\":\"x\"}\n" + LINES + "{\"n\":")
            .schema(schema(field("n", LONG)))
            .rejects(record -> bad.add(record.line() + " " + record.text()))
            .open(allocator);
    assertEquals(2 * ROWS, rows(input).lines().count());
    assertEquals(
        List.of(
            "1 {\"n\":1,",
            (ROWS + 2) + " no json",
            (ROWS + 3) + " {\"n\":\"x\"}",
            (2 * ROWS + 4) + " {\"n\":"),
        bad);
  }
}
