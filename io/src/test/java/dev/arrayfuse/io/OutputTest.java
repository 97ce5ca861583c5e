package dev.arrayfuse.io;

import static dev.arrayfuse.io.Types.INT;
import static dev.arrayfuse.io.Types.STRUCT;
import static dev.arrayfuse.io.Types.field;
import static dev.arrayfuse.io.Types.one;
import static dev.arrayfuse.io.Types.schema;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Timeout(120)
@DisabledOnOs(OS.WINDOWS)
final class OutputTest extends FileTest {
  private static final String ROW = "{\"v\":1}\n";

  private void writeRow(Output.Builder target) throws IOException {
    copy(pipe(ROW.getBytes(UTF_8), one(INT)), target);
  }

  private List<Path> listing() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  private void assertUntouched(Path old) throws IOException {
    assertEquals("old", Files.readString(old));
    assertEquals(List.of(old), listing());
  }

  @Test
  void onlyACommitReplacesTheFile() throws IOException {
    Path file = write("a.jsonl", "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    byte[] lateError = (ROW.repeat(100_000) + "{\"v\":0.5}").getBytes(UTF_8);
    assertFails(
        "MALFORMED_RECORD_IN_PARSING", () -> copy(pipe(lateError, one(INT)), Output.to(file)));
    assertUntouched(file);
    writeRow(Output.to(file));
    assertEquals(ROW, Files.readString(file));
    assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
    assertEquals(List.of(file), listing());
  }

  @Test
  void aFailedWriteCannotBeCommitted() throws IOException {
    Path file = write("a.parquet", "old");
    Schema required = schema(Field.notNullable("v", INT));
    try (VectorSchemaRoot nulls = VectorSchemaRoot.create(required, allocator);
        Output output = Output.to(file).open(required, null)) {
      nulls.setRowCount(1);
      assertFails("FAILED_WRITE_FILE", () -> output.write(nulls, null), "`v` has a null");
      assertThrows(IllegalStateException.class, output::commit);
    }
    assertUntouched(file);
  }

  /// Opens an output and waits to be stopped.
  static final class Waiting {
    private Waiting() {}

    public static void main(String[] arguments) throws InterruptedException {
      try (Output _ = Output.to(Path.of(arguments[0])).open(one(INT), null)) {
        System.out.println("open");
        Thread.sleep(100_000);
      }
    }
  }

  @Test
  void aSignalLeavesTheOldFileAndNothingElse() throws Exception {
    Path file = write("a.jsonl", "old");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process process =
        new ProcessBuilder(java, "-cp", classPath, Waiting.class.getName(), file.toString())
            .start();
    try {
      assertEquals("open", process.inputReader(UTF_8).readLine());
      assertEquals(2, listing().size());
    } finally {
      process.destroy();
      process.waitFor();
    }
    assertUntouched(file);
  }

  @Test
  void aLinkStaysALink() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link.jsonl"), Path.of("not-yet"));
    writeRow(Output.to(link));
    assertTrue(Files.isSymbolicLink(link));
    assertEquals(ROW, Files.readString(folder.resolve("not-yet")));
  }

  @Test
  void aNamedPipeIsWrittenAndReadInPlace() throws Exception {
    Path fifo = folder.resolve("fifo");
    assertEquals(0, new ProcessBuilder("mkfifo", fifo.toString()).start().waitFor());
    for (Format format : List.of(Format.ARROW, Format.ARROWS, Format.PARQUET, Format.JSONL)) {
      FutureTask<String> read = new FutureTask<>(() -> rows(open(fifo)));
      Thread.ofPlatform().daemon().start(read);
      writeRow(Output.to(fifo).format(format));
      assertEquals(ROW, read.get());
    }
    assertFalse(Files.isRegularFile(fifo));
  }

  @Test
  void devicesAreWrittenInPlace() throws IOException {
    writeRow(Output.to(Path.of("/dev/null")));
    assertFalse(Files.isRegularFile(Path.of("/dev/null")));
    Path full = Path.of("/dev/full");
    assumeTrue(Files.exists(full));
    assertFails("FAILED_WRITE_FILE", () -> writeRow(Output.to(full)), "/dev/full", "No space");
  }

  @Test
  void aPrintStreamCannotHideAFailure() throws IOException {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    PrintStream print = new PrintStream(closed, false, UTF_8);
    assertFails("BROKEN_PIPE", () -> writeRow(Output.to(print, "out").format(Format.JSONL)));
  }

  @Test
  void whatCannotBeWrittenIsRefusedBeforeAnyFileIsMade() throws IOException {
    Output.Builder parquet = Output.to(folder.resolve("a.parquet"));
    Schema twice = schema(field("v", INT), field("v", INT));
    assertFails("COLUMN_ALREADY_EXISTS", () -> parquet.open(twice, null), "`v`");
    assertFails(
        "COLUMN_ALREADY_EXISTS", () -> Output.to(folder.resolve("a.jsonl")).open(twice, null));
    assertFails(
        "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE", () -> parquet.open(one(STRUCT), null), "`v`");
    Schema tooPrecise = one(new ArrowType.Decimal(39, 0, 128));
    assertFails("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE", () -> parquet.open(tooPrecise, null), "39");
    assertFails(
        "INVALID_OUTPUT_OPTION", () -> writeRow(Output.to(folder.resolve("a.csv"))), "a.csv");
    assertFails(
        "INVALID_OUTPUT_OPTION",
        () -> writeRow(Output.to(folder.resolve("a.arrow")).compression(Compression.GZIP)),
        "GZIP");
    assertFails("PATH_NOT_FOUND", () -> writeRow(Output.to(folder.resolve("no/a.arrow"))), "no/a");
    assertFails(
        "FAILED_WRITE_FILE", () -> writeRow(Output.to(folder).format(Format.ARROW)), "folder");
    assertEquals(List.of(), listing());
  }

  @Test
  void arrowHoldsTwoColumnsOfOneName() {
    Path file = folder.resolve("a.arrow");
    try (Output output =
        Output.to(file).open(schema(field("v", INT), field("v", Types.LONG)), null)) {
      output.commit();
    }
    assertEquals("v INT, v BIGINT", ddl(open(file)));
  }
}
