package dev.arrayfuse.io;

import static dev.arrayfuse.io.Types.INT;
import static dev.arrayfuse.io.Types.one;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Folders that hold more than their table's rows.
final class TableFolderTest extends FileTest {
  /// Each entry is `+` or `-` and a path, as of a table that has since been moved.
  private void log(String batch, String... entries) throws IOException {
    write(
        "_spark_metadata/" + batch,
        Stream.of(entries).map(TableFolderTest::logLine).collect(Collectors.joining("", "v1", "")));
  }

  private static String logLine(String entry) {
    return "\n{\"path\":\"s3a://bucket/env=prod/%s\",\"size\":7,\"action\":\"%s\"}"
        .formatted(entry.substring(1), entry.startsWith("+") ? "add" : "delete");
  }

  private String values(Path path) throws IOException {
    try (Input input = open(path, one(INT))) {
      return rows(input.read(List.of("v"))).replaceAll("\\D", "");
    }
  }

  @Test
  void onlyCommittedFilesAreRead() throws IOException {
    for (int i = 0; i < 6; i++) {
      write(i + ".json", "{\"v\":" + i + "}");
    }
    write("_spark_metadata/.0.tmp", "v1\n{");
    assertEquals("", values(folder));
    log("0", "+0.json", "+1.json");
    assertEquals("01", values(folder));
    log("9.compact", "+1.json", "+2.json");
    log("10", "+3.json", "-2.json");
    log("11", "+5.json");
    assertEquals("135", values(folder));
  }

  @Test
  void theLogHoldsForAPartitionToo() throws IOException {
    write("k=a b%3A/kept.json", "{\"v\":1}");
    write("k=a b%3A/orphan.json", "{\"v\":2}");
    write("k=c/kept.json", "{\"v\":3}");
    log("0", "+k=a%20b%253A/kept.json", "+k=c/kept.json");
    assertEquals("13", values(folder));
    Files.delete(folder.resolve("k=c/kept.json"));
    assertEquals("1", values(folder.resolve("k=a b%3A")));
    assertFails("PATH_NOT_FOUND", () -> values(folder), "k=c/kept.json", "_spark_metadata");
  }

  @Test
  void aDamagedLogIsReported() throws IOException {
    Path file = write("0.json", "{\"v\":1}");
    log("1", "+0.json");
    assertFails("FAILED_READ_FILE", () -> values(folder), "lacks batch 0");
    write("_spark_metadata/0", "v1\n{\"path\":");
    assertFails("FAILED_READ_FILE", () -> values(folder), "_spark_metadata/0", "corrupt");
    write("_spark_metadata/0", "v2");
    assertFails("FAILED_READ_FILE", () -> values(folder), "_spark_metadata/0", "version");
    assertFails(
        "FAILED_READ_FILE", () -> open(file, folder.resolve("_spark_metadata")), "log of a table");
  }

  @ParameterizedTest
  @CsvSource({
    "t/_delta_log/00000000000000000000.json, t/p=1, Delta Lake",
    "t/.hoodie/hoodie.properties, t/p=1, Hudi",
    "t/2024/01/.hoodie_partition_metadata, t/2024/01, Hudi",
    "t/metadata/00001-9f.metadata.json, t/data/p=1, Iceberg",
    "t/metadata/v2.gz.metadata.json, t/data, Iceberg"
  })
  void aTableThatKeepsOldRowsIsRefused(String marker, String data, String format)
      throws IOException {
    write(marker, "{}");
    Path file = write(data + "/part.parquet", one(INT), "{\"v\":1}");
    for (Path path : List.of(folder, folder.resolve("t"), folder.resolve(data))) {
      assertFails("UNSUPPORTED_TABLE_FORMAT", () -> open(path), format, "spark.read.format");
    }
    assertEquals("1", values(file));
  }

  @Test
  void emptyFilesAreSkipped() throws IOException {
    Path full = write("p=1/a.parquet", one(INT), "{\"v\":1}");
    List<Path> empty = List.of(write("p=1/b.parquet", ""), write("p=1_$folder$", ""));
    try (Input input = open(folder)) {
      assertEquals(empty, input.emptyFiles());
      assertEquals("{\"v\":1,\"p\":1}\n", rows(input.read()));
    }
    assertEquals("{\"v\":1}\n", rows(open(empty.getFirst(), full)));
  }
}
