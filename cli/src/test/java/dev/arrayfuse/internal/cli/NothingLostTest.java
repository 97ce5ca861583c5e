package dev.arrayfuse.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NothingLostTest extends ShellTestBase {
  private static final String DIVIDE =
      "run --input ~/in.jsonl --select transform(a,x->12·DIV·x)·b ";

  @Test
  void sendsFailedRowsWholeToTheRejects() throws IOException {
    Shell.Result result = shell.line(DIVIDE + "--output ~/good.jsonl --rejects ~/bad.jsonl");
    assertEquals("", result.out());
    assertTrue(result.err().matches("Wrote 2 rows to .* 1 rejected row to .*\\R"), result.err());
    assertEquals("{'b':[12,6,4]} {'b':null}", Shell.compact(shell.read("good.jsonl")));
    String bad = Shell.compact(shell.read("bad.jsonl"));
    assertTrue(
        bad.startsWith(
            "{'id':2,'a':[4,0],'name':'two','_error_row':1,'_error_output':'b',"
                + "'_error_condition':'DIVIDE_BY_ZERO',"),
        bad);
  }

  @Test
  void aFullTableDoesNotCutTheRejectsShort() throws IOException {
    shell.write("many.jsonl", RunTest.ids(200_000));
    shell.line("run --input ~/many.jsonl --select 1/(id-199999) --rejects ~/bad.jsonl").out();
    assertTrue(shell.read("bad.jsonl").startsWith("{\"id\":199999,"));
  }

  @Test
  void anErrorLeavesTheOldFile() throws IOException {
    shell.write("out.parquet", "old");
    shell.line(DIVIDE + "--output ~/out.parquet").assertFailed(1, "DIVIDE_BY_ZERO", "row 1");
    assertEquals("old", shell.read("out.parquet"));
    assertEquals(List.of("in.jsonl", "out.parquet"), shell.files());
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @ValueSource(
      strings = {
        "--output /dev/full --rejects ~/old.jsonl",
        "--output ~/old.jsonl --rejects /dev/full"
      })
  void aFullDiskUnderOneFileLeavesTheOther(String files) throws IOException {
    shell.write("old.jsonl", "old");
    shell.line(DIVIDE + files).assertFailed(1, "FAILED_WRITE_FILE", "/dev/full");
    assertEquals("old", shell.read("old.jsonl"));
    assertEquals(List.of("in.jsonl", "old.jsonl"), shell.files());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--output ~/in.jsonl",
        "--output ~/link.jsonl",
        "--rejects ~/./in.jsonl",
        "--output ~/new.jsonl --rejects ~/./new.jsonl",
        "--select-file ~/outputs.txt --output ~/outputs.txt"
      })
  void refusesToOverwriteWhatItUses(String files) throws IOException {
    Files.createSymbolicLink(folder.resolve("link.jsonl"), folder.resolve("in.jsonl"));
    shell.write("outputs.txt", "id");
    shell.line(DIVIDE + files).assertFailed(2, "UNSUPPORTED_OVERWRITE.PATH", "it is also");
    assertEquals(Shell.ROWS, shell.read("in.jsonl"));
    assertEquals(List.of("in.jsonl", "link.jsonl", "outputs.txt"), shell.files());
  }

  @Test
  void aClosedPipeEndsQuietlyUnlessItTookTheRejects() throws IOException {
    shell.redirectedOut =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("Broken pipe");
          }
        };
    Shell.Result result = shell.line(DIVIDE + "--format jsonl --rejects ~/bad.jsonl");
    assertEquals("", result.out() + result.err());
    assertEquals(1, shell.read("bad.jsonl").lines().count());

    shell
        .line(DIVIDE + "--output ~/good.jsonl --rejects -")
        .assertFailed(1, "FAILED_WRITE_FILE", "rejects");
    assertEquals(List.of("bad.jsonl", "in.jsonl"), shell.files());
  }

  @ParameterizedTest
  @ValueSource(strings = {"--output -", "--format jsonl", "--output - --where misspelled"})
  void aFailureUpThePipeLeavesTheOldFile(String first) throws IOException {
    shell.write("out.parquet", "old");
    shell.in = shell.line(DIVIDE + first).bytes();
    Shell.Result second =
        shell.line("run --input - --schema b·ARRAY<BIGINT> --select * --output ~/out.parquet");
    assertEquals(1, second.status(), second.err());
    assertEquals("old", shell.read("out.parquet"));
  }

  @Test
  void theFlagThatAMissingEndNamesAcceptsIt() {
    byte[] whole = shell.line("run --input ~/in.jsonl --select id --limit 1 --output -").bytes();
    shell.in = Arrays.copyOf(whole, whole.length - 8);
    String run = "run --input - --select id --format jsonl";
    shell.line(run).assertFailed(1, "FAILED_READ_FILE", "--allow-missing-end");
    assertEquals("{\"id\":1}\n", shell.line(run + " --allow-missing-end").out());
  }

  @Test
  void keepsBinaryDataOffATerminal() {
    shell.onTerminal = true;
    shell.line(DIVIDE + "--output -").assertFailed(2, "INVALID_USAGE", "terminal");
    assertEquals("{'id':1}", shell.rows("--select id --limit 1"));
  }
}
