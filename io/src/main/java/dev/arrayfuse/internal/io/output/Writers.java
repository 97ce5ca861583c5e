package dev.arrayfuse.internal.io.output;

import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.Workers;
import dev.arrayfuse.internal.io.column.BatchWriter;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.ipc.IpcWriter;
import dev.arrayfuse.internal.io.json.JsonWriter;
import dev.arrayfuse.internal.io.parquet.write.ParquetWriter;
import dev.arrayfuse.internal.io.table.TableWriter;
import dev.arrayfuse.io.Compression;
import dev.arrayfuse.io.Format;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Chooses a writer, and refuses what its format cannot do.
public final class Writers {
  private Writers() {}

  public static Format formatOf(String name, @Nullable Path file) {
    try {
      Optional<Format> named = file == null ? Optional.empty() : Format.ofName(file);
      if (named.isPresent()) {
        return named.get();
      }
      if (file != null && Target.isDevice(Target.followLinks(file))) {
        return Format.ARROWS;
      }
    } catch (IOException e) {
      throw Condition.writeFailure(name, e);
    }
    throw Condition.INVALID_OUTPUT_OPTION.error(
        "Cannot tell the format of %s. Give a format, or a name that ends in .arrow, .arrows,"
            + " .parquet or .jsonl.",
        name);
  }

  public static Compression compressionOf(Format format, @Nullable Path file) {
    String name = String.valueOf(file).toLowerCase(Locale.ROOT);
    if (format == Format.JSONL && name.endsWith(".gz")) {
      return Compression.GZIP;
    }
    if (format == Format.JSONL && name.endsWith(".zst")) {
      return Compression.ZSTD;
    }
    return format == Format.PARQUET ? Compression.SNAPPY : Compression.NONE;
  }

  public static void check(String name, Format format, Compression compression, Schema schema) {
    List<Compression> codecs =
        switch (format) {
          case ARROW, ARROWS -> List.of(Compression.NONE, Compression.LZ4, Compression.ZSTD);
          case PARQUET -> List.of(Compression.values());
          case JSONL -> List.of(Compression.NONE, Compression.GZIP, Compression.ZSTD);
          case TABLE -> List.of(Compression.NONE);
        };
    if (!codecs.contains(compression)) {
      throw Condition.INVALID_OUTPUT_OPTION.error(
          "Cannot write %s: %s has no %s compression, only %s.", name, format, compression, codecs);
    }
    List<Field> fields = schema.getFields();
    if (format == Format.PARQUET || format == Format.JSONL) {
      Optional<String> repeated =
          Fields.repeatedName(fields).or(() -> Fields.repeatedNestedName(fields));
      if (repeated.isPresent()) {
        throw Condition.COLUMN_ALREADY_EXISTS.error(
            "Cannot write %s: %s cannot hold two columns named `%s`. Rename one.",
            name, format, repeated.get());
      }
    }
    if (format == Format.PARQUET) {
      ParquetWriter.check(name, schema);
    }
  }

  public static BatchWriter open(
      Format format,
      Compression compression,
      int tableRows,
      Workers workers,
      Schema schema,
      OutputStream out)
      throws IOException {
    return switch (format) {
      case ARROW, ARROWS -> new IpcWriter(schema, format == Format.ARROW, compression, out);
      case PARQUET -> new ParquetWriter(schema, compression, workers, out);
      case JSONL -> new JsonWriter(schema, compression, workers, out);
      case TABLE -> new TableWriter(schema, tableRows, out);
    };
  }

  /// The end of the names of a partition's files.
  public static String suffixOf(Format format, Compression compression) {
    String suffix = "." + format.name().toLowerCase(Locale.ROOT);
    return format != Format.JSONL || compression == Compression.NONE
        ? suffix
        : suffix + (compression == Compression.GZIP ? ".gz" : ".zst");
  }
}
