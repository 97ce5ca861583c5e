package dev.arrayfuse.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OtherVerbsTest extends ShellTestBase {
  private static final String LAMBDAS = " --select transform(a,x->x+1) --select exists(a,x->x<0)";

  private static void assertHas(String text, String... parts) {
    for (String part : parts) {
      assertTrue(text.contains(part), () -> "no '" + part + "' in:\n" + text);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"--input ~/in.jsonl", "--schema a·ARRAY<INT>"})
  void explainsTheLoops(String source) {
    assertHas(shell.line("explain " + source + LAMBDAS).out(), "2 lambdas");
    assertHas(shell.line("explain --min-group 0 " + source + LAMBDAS).out(), "Loop 2");
    assertHas(shell.line("explain --kernels " + source + LAMBDAS).out(), "__kernel");
  }

  @Test
  void printsASchemaThatCanBeGivenBack() throws IOException {
    shell.write("odd.jsonl", "{\"a b\":[{\"x`y\":1.5}],\"id\":1}\n");
    String schema = shell.line("schema ~/odd.jsonl").out();
    assertEquals("`a b` ARRAY<STRUCT<`x``y`: DOUBLE>>,\nid BIGINT\n", schema);
    assertEquals(schema, shell.run("schema", "--input", "~/odd.jsonl", "--schema", schema).out());
  }

  @Test
  void checksRandomCasesAndWritesReports() throws IOException {
    String out =
        shell
            .line(
                "parity --seed 3 --expressions 6 --per-projection 2 --failing --projection 1"
                    + " --backend cpu --junit-xml ~/r.xml --json ~/r.json")
            .out();
    assertHas(out, "2 expressions");
    assertHas(shell.read("r.xml"), "<testsuite", "failures=\"0\"");
    assertTrue(shell.read("r.json").startsWith("{"));
  }

  @Test
  void checksTheUsersExpressionsAndFailsWithoutARequiredGpu() {
    String parity =
        "parity --input ~/in.jsonl --select transform(a,x->:k·DIV·x) --param k=12 --backend cpu";
    assertHas(shell.line(parity).out(), "3 rows");
    shell.line(parity + " --require-gpu").assertFailed(1, "PARITY_FAILED", "device");
  }

  @Test
  void demoShowsRowsThePlanAndTheTime() {
    assertHas(
        shell.line("demo").out(),
        "| [2, 81, 37]     | [11, 90, 46]      | [81]     | true    |   120 |",
        "4 lambdas",
        "elements a second");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "explain", "schema", "devices", "parity", "demo"})
  void helps(String verb) {
    assertHas(shell.line("--help").out(), "\n  " + verb + " ");
    assertHas(shell.line(verb + " --help").out(), "Usage: arrayfuse " + verb);
  }

  @Test
  void progressGivesRowsRateAndTimeLeft() {
    assertEquals(
        "25%: 3,000,000 rows, 100.0 k rows/s, 1 min 30 s left",
        Progress.line(3_000_000, "row", 30, OptionalDouble.of(0.25)));
    assertEquals(
        "900 rows, 450 rows/s, 2.0 s so far", Progress.line(900, "row", 2, OptionalDouble.empty()));
  }
}
