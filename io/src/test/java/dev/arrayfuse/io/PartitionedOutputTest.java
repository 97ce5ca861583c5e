package dev.arrayfuse.io;

import static dev.arrayfuse.io.Types.*;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class PartitionedOutputTest extends FileTest {
  private static final Schema SCHEMA = schema(field("n", INT), field("k", STRING));

  private void partition(String rows, String target, String... columns) throws IOException {
    copy(
        pipe(rows.replace('\'', '"').getBytes(UTF_8), SCHEMA),
        Output.to(folder.resolve(target)).partitionBy(List.of(columns)));
  }

  private List<String> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile)
          .map(file -> folder.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  @Test
  void foldersAreNamedAsSparkNamesThem() throws IOException {
    partition("{'n':1,'k':'a/b=c%'} {'n':2} {'n':3,'k':'a/b=c%'} {'n':4,'k':'..'}", "new/out", "K");
    assertEquals(
        List.of(
            "new/out/_SUCCESS",
            "new/out/k=../part-00000-arrayfuse.parquet",
            "new/out/k=__HIVE_DEFAULT_PARTITION__/part-00000-arrayfuse.parquet",
            "new/out/k=a%2Fb%3Dc%25/part-00000-arrayfuse.parquet"),
        files());
    assertEquals(
        """
        {"n":4,"k":".."}
        {"n":2,"k":null}
        {"n":1,"k":"a/b=c%"}
        {"n":3,"k":"a/b=c%"}
        """,
        rows(open(folder.resolve("new/out"))));
  }

  @Test
  void morePartitionsThanOpenFilesKeepTheirRowsInOrder() throws IOException {
    List<String> lines =
        IntStream.range(0, 3000)
            .mapToObj(n -> "{\"n\":%d,\"k\":\"k%03d\"}".formatted(n, n % 150))
            .toList();
    partition(String.join("\n", lines), "out", "k");
    assertEquals(
        lines.stream()
            .sorted(Comparator.comparing(line -> line.substring(line.indexOf(','))))
            .toList(),
        rows(open(folder.resolve("out"))).lines().toList());
  }

  @Test
  void onlyAnOutputThatIsWrittenAgainInFullIsReplaced() throws IOException {
    partition("{'n':1,'k':'a'}", "out", "k");
    partition("{'n':2,'k':'a'} {'n':3,'k':'b'}", "out", "k");
    String kept = "{\"n\":2,\"k\":\"a\"}\n{\"n\":3,\"k\":\"b\"}\n";
    assertFails(
        "UNSUPPORTED_OVERWRITE.PATH", () -> partition("{'n':4,'k':'a'}", "out", "k"), "k=b");
    assertEquals(kept, rows(open(folder.resolve("out"))));
    write("out/k=a/notes.txt", "mine");
    List<String> before = files();
    assertFails("UNSUPPORTED_OVERWRITE.PATH", () -> partition(kept, "out", "k"), "notes.txt");
    assertEquals(before, files());
  }

  @Test
  void aFailureLeavesNothing() throws IOException {
    String failing = "{'n':1,'k':'a'}\n".repeat(200_000) + "{'n':0.5}";
    assertFails("MALFORMED_RECORD_IN_PARSING", () -> partition(failing, "new/out", "k"));
    try (Stream<Path> left = Files.list(folder)) {
      assertEquals(List.of(), left.toList());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "x, COLUMN_NOT_FOUND",
    "k K, COLUMN_ALREADY_EXISTS",
    "k n, ALL_PARTITION_COLUMNS_NOT_ALLOWED"
  })
  void badColumnsAreRefused(String columns, String condition) {
    assertFails(condition, () -> partition("{'n':1}", "out", columns.split(" ", -1)), "out");
  }
}
