package dev.arrayfuse.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/// Spark's types that neither Arrow nor Parquet has words for.
class DeclaredTypesTest extends ShellTestBase {
  private static final String SCHEMA = "a·ARRAY<STRING·COLLATE·UTF8_LCASE>,m·INTERVAL·MONTH";

  @BeforeEach
  void writeFile() throws IOException {
    shell.write("typed.jsonl", "{\"a\":[\"BLUE\"],\"m\":\"P14M\"}");
    shell
        .line("run --input ~/typed.jsonl --select * --output ~/a.parquet --schema " + SCHEMA)
        .out();
  }

  private Shell.Result run(String arguments) {
    return shell.line("run --input ~/a.parquet --format jsonl " + arguments);
  }

  @Test
  void aCollatedColumnPassesThroughAndAnIntervalKeepsItsUnits() {
    assertEquals(
        "{\"a\":[\"BLUE\"],\"s\":\"INTERVAL '14' MONTH\"}\n", run("--select a,string(m)·s").out());
  }

  @Test
  void aCollatedColumnIsComparedOnlyIfTheSchemaCallsItPlain() {
    String select = "--select exists(a,x->x='blue')·e";
    run(select).assertFailed(2, "UNSUPPORTED_EXPRESSION_TYPE", "UTF8_LCASE>, the type of `a`");
    assertEquals("{\"e\":false}\n", run(select + " --schema a·ARRAY<STRING>").out());
  }
}
