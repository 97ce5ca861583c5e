package dev.arrayfuse.io;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.ColumnException;
import dev.arrayfuse.internal.columnar.MisfitException;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.columnar.scan.ColumnSource;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.Workers;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.BatchWriter;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.output.Destination;
import dev.arrayfuse.internal.io.output.PartitionKeys;
import dev.arrayfuse.internal.io.output.PartitionWriter;
import dev.arrayfuse.internal.io.output.PendingFolder;
import dev.arrayfuse.internal.io.output.Target;
import dev.arrayfuse.internal.io.output.Writers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// A file or a stream that batches are written to.
///
/// ```java
/// try (Output output = Output.to(path).compression(Compression.ZSTD).open(schema, reader)) {
///   output.writeAll(reader, Long.MAX_VALUE); // or write(batch, dictionaries) for each batch
///   output.commit();
/// }
/// ```
///
/// A file is written under a temporary name beside its target, and only [#commit] renames it. If
/// the output is closed without that, or the JVM shuts down, the temporary file is deleted and the
/// target stays as it was. A symbolic link is followed and stays a link. Devices and named pipes
/// are written directly.
///
/// Any method but [#close] may throw a [FileException]. An output is for one thread at a time, and
/// takes no Arrow memory.
public final class Output implements AutoCloseable {
  private final Destination target;
  private final List<Shape> shapes;
  private final BatchWriter writer;
  private boolean writable = true;
  private boolean finished;
  private boolean ended;

  private Output(Destination target, Schema schema, BatchWriter writer) {
    this.target = target;
    this.shapes = schema.getFields().stream().map(Shape::ofStored).toList();
    this.writer = writer;
  }

  /// An output to a file, whose name gives the format (see [Format#ofName]) unless one is set. A
  /// last `.gz` or `.zst` gives the compression of JSON Lines. A device or a named pipe whose name
  /// gives no format, such as `/dev/null`, gets an Arrow stream.
  public static Builder to(Path file) {
    return new Builder(file.toString(), file, () -> Target.open(file));
  }

  /// An output to a stream, which is flushed but not closed. Its format must be set. For standard
  /// output prefer `new FileOutputStream(FileDescriptor.out)`: `System.out` hides why a write
  /// failed, so that every failure counts as `BROKEN_PIPE`.
  ///
  /// @param name what messages call the stream, such as `standard output`
  public static Builder to(OutputStream stream, String name) {
    return new Builder(name, null, () -> Target.of(stream, name));
  }

  /// Writes a batch of any size, which is only borrowed. It must have the schema's types.
  ///
  /// @param dictionaries this batch's dictionaries, which may differ from the last one's; null if
  ///   no field has one
  public void write(VectorSchemaRoot batch, @Nullable DictionaryProvider dictionaries) {
    checkWritable();
    write(Batch.borrow(shapes, batch, dictionaries));
  }

  /// Writes a reader's batches until it ends, `limit` rows are written, or the output [#isFull].
  /// Returns the number of rows. For the reader of an [Input] or of a projector's results this is
  /// faster than to write each batch, since repeated strings are then never spelled out.
  ///
  /// @throws IOException if the reader does
  public long writeAll(ArrowReader reader, long limit) throws IOException {
    checkWritable();
    boolean hasSameTypes =
        shapes.stream()
            .map(Shape::field)
            .toList()
            .equals(reader.getVectorSchemaRoot().getSchema().getFields());
    ColumnSource source =
        writer.takesDictionaries() && hasSameTypes ? ColumnSource.of(reader) : null;
    long written = 0;
    for (int rows = 0; rows >= 0 && written < limit && !isFull(); written += Math.max(rows, 0)) {
      rows =
          source == null ? writeNext(reader, limit - written) : writeNext(source, limit - written);
    }
    return written;
  }

  /// Returns how many rows it wrote, or -1 at the end.
  private int writeNext(ArrowReader reader, long most) throws IOException {
    if (!reader.loadNextBatch()) {
      return -1;
    }
    Batch batch = Batch.borrow(shapes, reader.getVectorSchemaRoot(), reader);
    return writeFirst(batch.columns(), (int) Math.min(batch.rows(), most));
  }

  private int writeNext(ColumnSource source, long most) throws IOException {
    ColumnSource.Batch batch = source.nextColumns();
    if (batch == null) {
      return -1;
    }
    try (Workspace _ = batch.memory()) {
      return writeFirst(batch.columns(), (int) Math.min(batch.rows(), most));
    }
  }

  private int writeFirst(List<Column> columns, int rows) {
    write(new Batch(rows, columns));
    return rows;
  }

  private void write(Batch columns) {
    // Stays false after a failure, so that a file that lacks a batch cannot be committed.
    writable = false;
    try {
      writer.write(columns);
    } catch (IOException | MisfitException | ColumnException | OutOfMemoryException e) {
      throw Condition.writeFailure(target.name(), e);
    }
    writable = true;
  }

  /// Whether more rows would change nothing. Only a [Format#TABLE] is ever full: once it has been
  /// given more rows than it shows.
  public boolean isFull() {
    return writer.isFull();
  }

  /// Ends the output and forces a file to disk, but leaves its target as it was. To replace several
  /// files together, finish them all before committing any. A table is printed now.
  public void finish() {
    checkWritable();
    writable = false;
    try {
      writer.finish();
      ended = true;
      target.finish();
    } catch (IOException e) {
      throw Condition.writeFailure(target.name(), e);
    }
    finished = true;
  }

  /// Finishes the output, unless [#finish] has, and puts a file in its target's place.
  public void commit() {
    if (!finished) {
      finish();
    }
    finished = false;
    try {
      target.commit();
    } catch (IOException e) {
      throw Condition.writeFailure(target.name(), e);
    }
  }

  private void checkWritable() {
    if (!writable) {
      throw new IllegalStateException("The output has been committed or closed, or has failed");
    }
  }

  /// Discards a file that was not committed. A stream that was not finished keeps the batches that
  /// it was given, and is ended so that its reader reports an error.
  @Override
  public void close() {
    writable = false;
    finished = false;
    if (!ended && target.isDirect()) {
      abandon();
    }
    ended = true;
    writer.close();
    target.close();
  }

  private void abandon() {
    try {
      writer.abandon();
      target.finish();
    } catch (IOException _) {
      // The stream has failed too, and this must not hide the error that came first.
    }
  }

  /// The choices for an [Output]. Nothing is touched before [#open].
  public static final class Builder {
    private final String name;
    private final @Nullable Path file;
    private final Supplier<Target> target;
    private @Nullable Format format;
    private @Nullable Compression compression;
    private int tableRows = 20;
    private List<String> partitionColumns = List.of();
    private ZoneId zone = ZoneOffset.UTC;
    private Workers workers = Workers.ALL;

    private Builder(String name, @Nullable Path file, Supplier<Target> target) {
      this.name = name;
      this.file = file;
      this.target = target;
    }

    /// Sets the format, whatever the name says.
    public Builder format(Format format) {
      this.format = format;
      return this;
    }

    /// Sets the compression. By default Parquet has Snappy, and the others have none.
    public Builder compression(Compression compression) {
      this.compression = compression;
      return this;
    }

    /// Sets how many rows a [Format#TABLE] shows: 20 by default.
    public Builder tableRows(int rows) {
      if (rows < 0) {
        throw new IllegalArgumentException("A table cannot have " + rows + " rows");
      }
      this.tableRows = rows;
      return this;
    }

    /// Sets the most threads that encode: one for each core by default. With 1, only the caller's
    /// does.
    public Builder workers(int count) {
      this.workers = Workers.of(count);
      return this;
    }

    /// Makes the output a folder as Spark writes it, with a level of `name=value` folders for each
    /// of these columns, and the other columns in their files. The format is Parquet unless one is
    /// set or named. Missing parent folders are made. It replaces only an empty folder, or an
    /// earlier output all of whose partitions it writes again.
    public Builder partitionBy(List<String> columns) {
      this.partitionColumns = List.copyOf(columns);
      return this;
    }

    /// Sets the time zone in which timestamps name their folders: UTC by default.
    public Builder timeZone(ZoneId zone) {
      this.zone = zone;
      return this;
    }

    /// Opens the output. A schema that the format cannot hold is refused here, before any row.
    ///
    /// @param dictionaries gives the value types of dictionary-encoded fields; null if there are
    ///   none
    public Output open(Schema schema, @Nullable DictionaryProvider dictionaries) {
      if (!partitionColumns.isEmpty()) {
        return openFolder(Fields.withValueTypes(schema, dictionaries));
      }
      Format chosen = format != null ? format : Writers.formatOf(name, file);
      Compression codec = compression != null ? compression : Writers.compressionOf(chosen, file);
      Schema described = Fields.withValueTypes(schema, dictionaries);
      Writers.check(name, chosen, codec, described);
      Target opened = target.get();
      try {
        return new Output(
            opened,
            described,
            Writers.open(chosen, codec, tableRows, workers, described, opened.stream()));
      } catch (IOException e) {
        opened.close();
        throw Condition.writeFailure(name, e);
      } catch (RuntimeException | Error e) {
        opened.close();
        throw e;
      }
    }

    private Output openFolder(Schema schema) {
      Format chosen =
          format != null
              ? format
              : Optional.ofNullable(file).flatMap(Format::ofName).orElse(Format.PARQUET);
      if (file == null || chosen == Format.TABLE) {
        throw Condition.INVALID_OUTPUT_OPTION.error(
            "Cannot partition %s: that needs a folder, and a format that can be read back.", name);
      }
      Compression codec = compression != null ? compression : Writers.compressionOf(chosen, file);
      PartitionKeys keys = new PartitionKeys(name, schema, partitionColumns, zone);
      Schema stored = keys.fileSchema();
      Writers.check(name, chosen, codec, stored);
      Workers encoders = workers;
      try {
        PendingFolder folder = new PendingFolder(file);
        return new Output(
            folder,
            schema,
            new PartitionWriter(
                folder,
                keys,
                Writers.suffixOf(chosen, codec),
                out -> Writers.open(chosen, codec, 0, encoders, stored, out)));
      } catch (IOException e) {
        throw Condition.writeFailure(name, e);
      }
    }
  }
}
