package dev.arrayfuse.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(600)
final class DamagedFileTest extends FileTest {
  private static final int MUTATIONS = Integer.getInteger("arrayfuse.mutations", 150);

  @Test
  void aMissingFileIsNamed() {
    assertFails("PATH_NOT_FOUND", () -> open(folder.resolve("gone.arrow")), "gone.arrow");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.arrow", "a.arrows", "a.parquet"})
  void anEmptyFileIsNamed(String name) {
    assertFails("FAILED_READ_FILE", () -> open(write(name, "")), name, "it is empty");
  }

  @Test
  void aFileOfNoKnownFormatIsNamed() {
    assertFails(
        "FAILED_READ_FILE", () -> open(write("a.arrow", "id,x\n1,2\n")), "a.arrow", "not Arrow");
  }

  @ParameterizedTest
  @CsvSource({
    "a.arrow,FAILED_READ_FILE",
    "a.arrows,FAILED_READ_FILE",
    "a.parquet,FAILED_READ_FILE",
    "a.jsonl.gz,FAILED_READ_FILE",
    "a.jsonl.zst,FAILED_READ_FILE",
    "a.jsonl,MALFORMED_RECORD_IN_PARSING"
  })
  void aTruncatedFileIsNamed(String name, String condition) throws IOException {
    Path file = write(name, RoundTripTest.SCHEMA, RoundTripTest.randomRows(40));
    byte[] whole = Files.readAllBytes(file);
    for (int size :
        new int[] {3, 10, 101, whole.length / 2 | 1, whole.length - 11, whole.length - 3}) {
      byte[] cut = Arrays.copyOf(whole, size);
      Files.write(file, cut);
      assertFails(condition, () -> rows(open(file, RoundTripTest.SCHEMA)), name, "runcated");
      assertFails(condition, () -> rows(pipe(cut, RoundTripTest.SCHEMA)), "the pipe", "runcated");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.jsonl.gz", "a.jsonl.zst"})
  void damageAfterTheFirstMemberIsReported(String name) throws IOException {
    Path file = write(name, Types.one(Types.INT), "{\"v\":1}");
    byte[] member = Files.readAllBytes(file);
    byte[] two = ByteBuffer.allocate(2 * member.length).put(member).put(member).array();
    assertEquals("{\"v\":1}\n".repeat(2), rows(pipe(two, null)));
    for (int size = member.length + 1; size < two.length; size++) {
      Files.write(file, Arrays.copyOf(two, size));
      assertFails("FAILED_READ_FILE", () -> rows(open(file)), name);
    }
    for (int place : new int[] {member.length, member.length + 2, two.length - 3}) {
      byte[] changed = two.clone();
      changed[place] ^= 0x55;
      assertFails("FAILED_READ_FILE", () -> rows(pipe(changed, null)), "the pipe");
    }
  }

  @Test
  void aStreamWithoutItsEndNeedsLeave() throws IOException {
    byte[] whole = Files.readAllBytes(write("a.arrows", Types.one(Types.INT), "{\"v\":1}"));
    Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length - 8));
    assertFails("FAILED_READ_FILE", () -> rows(open(cut)), "no end marker", "--allow-missing-end");
    assertEquals(
        "{\"v\":1}\n", rows(Input.from(List.of(cut)).allowMissingEnd(true).open(allocator)));
  }

  @ParameterizedTest
  @CsvSource({
    "ARROW,NONE",
    "ARROWS,NONE",
    "PARQUET,NONE",
    "JSONL,NONE",
    "JSONL,GZIP",
    "JSONL,ZSTD"
  })
  void aFailedWritersStreamDoesNotPassAsWhole(Format format, Compression compression) {
    Schema schema = Types.one(Types.INT);
    for (int rows : new int[] {0, 200_000}) {
      byte[] failing = ("{\"v\":1}\n".repeat(rows) + "{\"v\":0.5}").getBytes(UTF_8);
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      Output.Builder target = Output.to(out, "out").format(format).compression(compression);
      assertFails("MALFORMED_RECORD_IN_PARSING", () -> copy(pipe(failing, schema), target));
      Input.Builder lenient =
          Input.from(new ByteArrayInputStream(out.toByteArray()), "the pipe").allowMissingEnd(true);
      String message =
          assertThrows(FileException.class, () -> rows(lenient.schema(schema).open(allocator)))
              .getMessage();
      assertTrue(message.contains("runcated"), message);
    }
  }

  @Test
  void arrowJavaReportsAFailedWritersStreamToo() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Output.to(out, "out").format(Format.ARROWS).open(Types.one(Types.INT), null).close();
    try (ArrowStreamReader reader =
        new ArrowStreamReader(new ByteArrayInputStream(out.toByteArray()), allocator)) {
      assertThrows(IOException.class, reader::loadNextBatch);
    }
  }

  @Test
  void parquetChecksumsCatchAChangedValue() throws IOException {
    Path file = write("a.parquet", Types.one(Types.STRING), "{\"v\":\"abcdefgh\"}");
    String bytes = Files.readString(file, ISO_8859_1);
    Files.writeString(file, bytes.replace("abcdefgh", "abcdXfgh"), ISO_8859_1);
    assertFails("FAILED_READ_FILE", () -> rows(open(file)), "a.parquet", "checksum");
  }

  /// Whatever is read from a changed file must be whole enough to write again.
  @ParameterizedTest
  @CsvSource({
    "ARROW,NONE",
    "ARROW,LZ4",
    "ARROWS,NONE",
    "ARROWS,ZSTD",
    "PARQUET,NONE",
    "JSONL,NONE"
  })
  void changedBytesNeverCrashLeakOrTakeMuchMemory(Format format, Compression compression)
      throws IOException {
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    copy(
        pipe(RoundTripTest.randomRows(20).getBytes(UTF_8), RoundTripTest.SCHEMA),
        Output.to(whole, "memory").format(format).compression(compression));
    Random random = new Random(1);
    int refused = 0;
    for (int i = 0; i < MUTATIONS; i++) {
      byte[] bytes = whole.toByteArray();
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        bytes[random.nextInt(bytes.length)] = (byte) (i % 2 == 0 ? 0x7f : random.nextInt());
      }
      try {
        copy(
            pipe(bytes, null),
            Output.to(OutputStream.nullOutputStream(), "the pipe's copy").format(Format.JSONL));
      } catch (FileException e) {
        assertTrue(e.getMessage().contains("the pipe"), e.getMessage());
        assertFalse(e.getCause() instanceof OutOfMemoryException, e.getMessage());
        refused++;
      }
      assertEquals(0, allocator.getAllocatedMemory());
    }
    assertTrue(refused > MUTATIONS / 10, "only " + refused + " were refused");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.arrow", "a.parquet", "a.jsonl"})
  void tooLittleMemoryIsReportedAndLeaksNothing(String name) throws IOException {
    Path file = write(name, RoundTripTest.SCHEMA, RoundTripTest.randomRows(1000));
    allocator.setLimit(50_000);
    assertFails(
        "FAILED_READ_FILE", () -> rows(open(file, RoundTripTest.SCHEMA)), name, "memory limit");
  }
}
