package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.io.Condition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/// Refuses the folders of tables that keep deleted and replaced rows beside the current ones.
final class TableFormats {
  static final String DELTA_LOG = "_delta_log";

  private TableFormats() {}

  /// @param input the path to name, which is `folder` or lies in it
  static void refuse(Path folder, Path input) throws IOException {
    if (Files.isDirectory(folder.resolve(DELTA_LOG))) {
      throw refusal(input, "a Delta Lake", "delta");
    }
    if (Files.isDirectory(folder.resolve(".hoodie")) || hasHudiMarker(folder)) {
      throw refusal(input, "a Hudi", "hudi");
    }
    boolean isData = folder.endsWith("data");
    if (isIcebergMetadata(folder.resolve("metadata"))
        || (isData && isIcebergMetadata(folder.resolveSibling("metadata")))) {
      throw refusal(input, "an Iceberg", "iceberg");
    }
  }

  private static boolean hasHudiMarker(Path partition) {
    return Stream.of("", ".parquet")
        .anyMatch(end -> Files.exists(partition.resolve(".hoodie_partition_metadata" + end)));
  }

  private static boolean isIcebergMetadata(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return false;
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.anyMatch(
          file -> String.valueOf(file.getFileName()).matches("v?\\d.*\\.metadata\\.json(\\.gz)?"));
    }
  }

  private static RuntimeException refusal(Path input, String format, String source) {
    return Condition.UNSUPPORTED_TABLE_FORMAT.error(
        "%s holds files of %s table, and only the table's log tells which of their rows are"
            + " current. Export those first, as with Spark's"
            + " spark.read.format(\"%s\").load(TABLE).write.parquet(FOLDER), and read that.",
        input, format, source);
  }
}
