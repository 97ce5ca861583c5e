package dev.arrayfuse.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Each test takes its second command from the hint of its first.
class HintsTest extends ShellTestBase {
  private static final String RUN = "run --input ~/in.jsonl --format jsonl --limit 1 ";

  /// The slip is replaced by what the hint has between backticks.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run --input ~/in.jsonl --selct id      | --selct
          run --input ~/in.jsonl -select id      | -select
          run --imput ~/in.jsonl --select id     | --imput
          run --inp ~/in.jsonl --select id       | --inp
          run --select id --inptu=~/in.jsonl     | --inptu
          run ~/in.jsonl --select id             | ~/in.jsonl
          run --select id ~/in.jsonl             | ~/in.jsonl
          explain ~/in.jsonl --select id         | ~/in.jsonl
          shcema ~/in.jsonl                      | shcema
          func                                   | func
          run --input ~/in.jsonl --select naem   | naem
          """)
  void aSlipIsMended(String line, String slip) {
    String mended = hint(shell.line(line), "`(.*)`");
    var _ = shell.line(line.replace(slip, mended)).out();
  }

  @Test
  void aStarThatTheShellExpandedIsQuoted() throws IOException {
    shell.write("other", "");
    String star = hint(shell.line(RUN + "--select ~/in.jsonl ~/other"), "--select '(.*)'");
    assertTrue(shell.line(RUN + "--select " + star).out().contains("één"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          US         | US
          New York   | New York
          a@b.org    | a@b.org
          /tmp/x     | /tmp/x
          ''         | ''
          2024-01-02 | 2024-01-02
          """)
  void aParameterIsQuoted(String typed, String value) {
    String run = RUN + "--select :c·AS·c --param ";
    String mended = hint(shell.line(run + "c=" + typed.replace(' ', '·')), "--param \"(.*)\"");
    assertEquals(
        "{'c':'" + value + "'}", Shell.compact(shell.line(run + mended.replace(' ', '·')).out()));
  }

  /// `d` is `[1.25, 2.50, 3.75]`, of `DECIMAL(10,2)`.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          0BD                | d | s + x                           | 7.50
          0                  | d | s + x                           | 7.50
          0                  | a | s + x                           | 6
          0                  | a | s + x / 2                       | 3.0
          1BD                | d | s * x                           | 11.74
          array()            | a | array_append(s, x)              | [1,2,3]
          struct(0BD AS sum) | d | struct(s.sum + x AS sum)        | {'sum':7.50}
          """)
  void anAccumulatorGetsATypeThatHolds(String start, String array, String step, String total) {
    String fold = "aggregate(%s, %s, (s, x) -> %s)";
    String source =
        array.equals("d") ? "transform(a, x -> CAST(x * 1.25 AS DECIMAL(10,2)))" : array;
    Shell.Result refused = select(fold.formatted(source, start, step));
    String mended = hint(refused, "as (CAST.*\\))[.,]");
    String type = mended.substring(mended.lastIndexOf(" AS "));
    String body = refused.err().contains("what the lambda returns") ? "CAST(" + step + type : step;
    assertEquals(total, value(fold.formatted(source, mended, body)));
  }

  @ParameterizedTest
  @CsvSource({
    "count(*), 3",
    "sum(a), 6.0",
    "avg(a), 2.0",
    "max(a), 3",
    "count_if(a), 3",
    "every(a), true"
  })
  void anAggregateIsLeftToTheEngineOrBecomesAFunctionOfAnArray(String call, String value) {
    Shell.Result refused = select(call);
    assertTrue(refused.err().contains("over rows to the engine around it"), refused.err());
    assertEquals(value, value(hint(refused, "(?:write|counted by) (.*)\\.")));
  }

  @Test
  void aMissingFunctionPointsAtACommand() {
    String command = hint(select("to_xml(id)"), "`arrayfuse (.*)`");
    assertTrue(shell.line(command).out().contains("transform"));
  }

  private Shell.Result select(String expression) {
    return shell.line(RUN + "--select " + (expression + " AS r").replace(' ', '·'));
  }

  private String value(String expression) {
    return Shell.compact(select(expression).out()).replaceAll("^\\{'r':|}$", "");
  }

  private static String hint(Shell.Result refused, String pattern) {
    assertNotEquals(0, refused.status());
    Matcher hint = Pattern.compile("[Hh]int: .*?" + pattern).matcher(refused.err());
    assertTrue(hint.find(), refused.err());
    return hint.group(1);
  }
}
