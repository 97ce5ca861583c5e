package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.io.column.BatchReader;
import dev.arrayfuse.internal.io.ipc.IpcReader;
import dev.arrayfuse.internal.io.parquet.read.ParquetReader;
import dev.arrayfuse.io.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// One file or pipe of an input. A file is closed between the look at its schema and its turn to be
/// read, so that a folder of any size needs one descriptor. A pipe stays open.
final class Part implements AutoCloseable {
  private final String name;
  private final Map<String, String> partition;
  private final Opener opener;
  private final long size;
  private final ReadOptions options;
  private @Nullable Source source;
  private @Nullable BatchReader reader;
  private long knownRows;

  private interface Opener {
    Source open() throws IOException;
  }

  Part(Listing.Entry entry, ReadOptions options) {
    this.options = options;
    Path file = entry.file();
    this.name = file.toString();
    this.partition = Partitions.valuesOf(entry);
    this.opener = () -> Source.open(file, otherText(entry, options));
    this.size = Files.isRegularFile(file) ? file.toFile().length() : -1;
  }

  Part(InputStream pipe, String name, ReadOptions options) {
    this.options = options;
    this.name = name;
    this.partition = Map.of();
    this.opener = () -> Source.of(pipe, Source.OtherText.CSV_IF_SEPARATED);
    this.size = -1;
  }

  /// A folder may hold notes beside its data, so only a name makes one of its files CSV.
  private static Source.OtherText otherText(Listing.Entry entry, ReadOptions options) {
    if (entry.file().toString().matches("(?is).*\\.[ct]sv(\\.gz|\\.zst)?")) {
      return Source.OtherText.CSV;
    }
    Format named = Format.ofName(entry.file()).orElse(Format.TABLE);
    if (named == Format.JSONL && options.skipsBadRecords()) {
      return Source.OtherText.BROKEN_JSON;
    }
    return named == Format.TABLE && entry.wasNamed()
        ? Source.OtherText.CSV_IF_SEPARATED
        : Source.OtherText.NOTHING;
  }

  String name() {
    return name;
  }

  Map<String, String> partition() {
    return partition;
  }

  /// In bytes, or -1 for a pipe.
  long size() {
    return size;
  }

  /// How many rows its footer states, or 0.
  long knownRows() {
    return knownRows;
  }

  Source source() throws IOException {
    if (source == null) {
      source = opener.open();
    }
    return source;
  }

  /// The reader of a format that has a schema of its own.
  BatchReader typedReader(BufferAllocator allocator) throws IOException {
    if (reader == null) {
      Source open = source();
      reader =
          switch (open.content()) {
            case ARROW -> IpcReader.ofFile(open.channel(), allocator);
            case ARROWS ->
                open.isSeekable()
                    ? IpcReader.ofStream(open.channel(), options.allowsMissingEnd(), allocator)
                    : IpcReader.ofStream(
                        open.stream(), open::progress, options.allowsMissingEnd(), allocator);
            case PARQUET -> new ParquetReader(open.channel());
            case JSON, CSV -> throw new IOException("it has no schema of its own");
          };
      knownRows = reader.rowCount().orElse(0);
    }
    return reader;
  }

  /// Closes a file until it is needed again.
  void rest() {
    if (source != null && source.isFile()) {
      close();
    }
  }

  @Override
  public void close() {
    if (reader != null) {
      reader.close();
      reader = null;
    }
    if (source != null) {
      source.close();
      source = null;
    }
  }
}
