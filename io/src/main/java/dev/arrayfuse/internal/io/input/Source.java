package dev.arrayfuse.internal.io.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.arrayfuse.internal.io.codec.Zstandard;
import dev.arrayfuse.internal.io.csv.CsvFiles;
import dev.arrayfuse.internal.io.json.JsonReader;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/// An open file or pipe, with any gzip or Zstandard around it taken off, and its format.
final class Source implements AutoCloseable {
  enum Content {
    ARROW,
    ARROWS,
    PARQUET,
    JSON,
    CSV
  }

  /// What text that does not start as JSON is taken for. Nothing in it says that it is CSV.
  enum OtherText {
    NOTHING,
    BROKEN_JSON,
    CSV_IF_SEPARATED,
    CSV
  }

  private static final int BUFFER_BYTES = 1 << 16;
  private static final int HEAD_BYTES = 16;
  private static final int TEXT_HEAD_BYTES = 1 << 12;
  private static final String ARROW = "ARROW1";
  private static final String ARROWS = "\377\377\377\377";
  private static final String PARQUET = "PAR1";
  private static final String GZIP = "\037\213";
  private static final String ZSTD = "(\265/\375";

  /// The frame that parallel Zstandard writes before each frame of data.
  private static final String ZSTD_SKIPPABLE = "P*M\030";

  private final @Nullable FileChannel file;
  private InputStream stream;
  private boolean compressed;
  private boolean empty;
  private @Nullable FileChannel copy;
  private Content content = Content.JSON;

  private Source(InputStream raw, @Nullable FileChannel file) {
    this.file = file;
    this.stream = new BufferedInputStream(raw, BUFFER_BYTES);
  }

  static Source open(Path path, OtherText other) throws IOException {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      return of(new FileInputStream(path.toFile()), other);
    }
    FileChannel file = FileChannel.open(path);
    return new Source(Channels.newInputStream(file), file).identify(other);
  }

  static Source of(InputStream pipe, OtherText other) throws IOException {
    return new Source(pipe, null).identify(other);
  }

  private Source identify(OtherText other) throws IOException {
    try {
      String head = head(HEAD_BYTES);
      boolean gzip = head.startsWith(GZIP);
      compressed = gzip || head.startsWith(ZSTD) || head.startsWith(ZSTD_SKIPPABLE);
      if (compressed) {
        // The JDK's gzip takes a damaged member after the first for the end of the data.
        stream =
            gzip
                ? GzipCompressorInputStream.builder()
                    .setInputStream(stream)
                    .setDecompressConcatenated(true)
                    .get()
                : Zstandard.decompressing(stream);
        stream = new BufferedInputStream(stream, BUFFER_BYTES);
        head = head(HEAD_BYTES);
      }
      empty = head.isEmpty();
      content = isCsv(head, other) ? Content.CSV : contentOf(head, other);
      return this;
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  private String head(int bytes) throws IOException {
    stream.mark(bytes);
    byte[] head = stream.readNBytes(bytes);
    stream.reset();
    return new String(head, ISO_8859_1);
  }

  private boolean isCsv(String head, OtherText other) throws IOException {
    if (empty || !CsvFiles.isText(head)) {
      return empty && other == OtherText.CSV;
    }
    return other == OtherText.CSV
        || (other == OtherText.CSV_IF_SEPARATED
            && !JsonReader.recognizes(head.getBytes(ISO_8859_1))
            && CsvFiles.recognizes(head(TEXT_HEAD_BYTES)));
  }

  private static Content contentOf(String head, OtherText other) throws IOException {
    if (head.startsWith(ARROW)) {
      return Content.ARROW;
    }
    if (head.startsWith(ARROWS)) {
      return Content.ARROWS;
    }
    if (head.startsWith(PARQUET)) {
      return Content.PARQUET;
    }
    if (head.startsWith("PARE")) {
      throw new IOException("encrypted Parquet is not supported");
    }
    if (!head.isEmpty()
        && Stream.of(ARROW, ARROWS, PARQUET, GZIP, ZSTD)
            .anyMatch(magic -> magic.startsWith(head))) {
      throw new EOFException();
    }
    if (JsonReader.recognizes(head.getBytes(ISO_8859_1)) || other == OtherText.BROKEN_JSON) {
      return Content.JSON;
    }
    String shown = head.substring(0, Math.min(head.length(), 8)).replaceAll("[^ -~]", "?");
    throw new IOException(
        "it is not Arrow, Parquet, JSON Lines or CSV (it starts with \"" + shown + "\")");
  }

  /// JSON Lines also for a file that is empty or blank.
  Content content() {
    return content;
  }

  boolean isEmpty() {
    return empty;
  }

  /// Whether it can be opened again and give the same bytes.
  boolean isFile() {
    return file != null;
  }

  /// Whether [#channel] needs no copy.
  boolean isSeekable() {
    return file != null && !compressed;
  }

  InputStream stream() {
    return stream;
  }

  /// The content from its start. A file must have been opened anew, and a pipe is copied.
  InputStream rereadableStream() throws IOException {
    return isFile() ? stream : Channels.newInputStream(channel().position(0));
  }

  /// The content for reading in any order, in a temporary copy if need be.
  FileChannel channel() throws IOException {
    if (file != null && !compressed) {
      return file;
    }
    if (copy == null) {
      // On Unix this unlinks the file at once, so not even a kill leaves it behind.
      copy =
          FileChannel.open(
              Files.createTempFile("arrayfuse-", ".tmp"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
      stream.transferTo(Channels.newOutputStream(copy));
    }
    return copy;
  }

  /// How far [#stream] has got in a file, from 0 to 1.
  double progress() {
    try {
      return file == null ? 0 : (double) file.position() / Math.max(1, file.size());
    } catch (IOException _) {
      return 0; // The next read reports it.
    }
  }

  @Override
  public void close() {
    try (InputStream _ = stream;
        FileChannel _ = copy) {
      // Closes both.
    } catch (IOException _) {
      // Nothing was written that anyone needs.
    }
  }
}
