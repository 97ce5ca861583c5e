package dev.arrayfuse.io;

import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.Workers;
import dev.arrayfuse.internal.io.input.Dataset;
import dev.arrayfuse.internal.io.input.DatasetReader;
import dev.arrayfuse.internal.io.input.ReadOptions;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Files, folders or a stream, opened as one table.
///
/// ```java
/// try (Input input = Input.open(List.of(Path.of("events")), allocator)) {
///   Schema schema = input.schema();                          // to choose columns from
///   ArrowReader reader = input.read(List.of("id", "scores")); // reads only these
///   while (reader.loadNextBatch()) {
///     use(reader.getVectorSchemaRoot());
///   }
/// }
/// ```
///
/// The format of each file is told from its content: Arrow IPC (file or stream), Parquet, JSON
/// Lines or CSV, also inside gzip or Zstandard. A folder is read as Spark writes it: names that
/// start with `_` or `.` are skipped, and `name=value` folders become typed columns after the
/// others. Files whose schemas differ are merged by column name, without regard to case and where
/// no value can be lost by it. A column on which they disagree has the first file's type, and
/// cannot be read.
///
/// An input is read once. Closing it closes its reader and frees its memory. Any method, the
/// reader's included, may throw a [FileException]. Only [#progress] is for other threads.
public final class Input implements AutoCloseable {
  private final Dataset dataset;
  private final BufferAllocator allocator;

  /// Never loaded: it holds the schema in the form that vectors have, and the dictionaries' types.
  private final DatasetReader allColumns;

  private volatile @Nullable DatasetReader reader;

  private Input(Dataset dataset, BufferAllocator allocator) {
    this.dataset = dataset;
    this.allocator = allocator;
    try {
      this.allColumns = new DatasetReader(dataset, dataset.schema().getFields(), allocator);
    } catch (RuntimeException e) {
      dataset.close();
      throw e;
    }
  }

  /// Opens files and folders, to be read in the order given. Named pipes work too. JSON Lines files
  /// are scanned whole, to infer their schema.
  public static Input open(List<Path> paths, BufferAllocator allocator) {
    return open(paths, null, allocator);
  }

  /// Opens files and folders with the given schema, or with their own if it is null.
  ///
  /// A schema selects columns and struct fields by name, and sets their order and types, those of
  /// partition columns too. JSON Lines are parsed by it, with no scan beforehand. Arrow and Parquet
  /// columns are converted to it, and a value that would change is an error. Partition columns that
  /// it does not name come last. It cannot have dictionaries, run-end encodings or unions.
  public static Input open(List<Path> paths, @Nullable Schema schema, BufferAllocator allocator) {
    return open(paths, schema, ZoneOffset.UTC, allocator);
  }

  /// The same, with a time zone other than UTC for the partition columns that are found to be
  /// timestamps.
  public static Input open(
      List<Path> paths, @Nullable Schema schema, ZoneId zone, BufferAllocator allocator) {
    return from(paths).schema(schema).timeZone(zone).open(allocator);
  }

  /// Opens a stream, such as standard input, and closes it when this input is closed.
  ///
  /// Arrow streams and JSON Lines are read as they come; without a schema, that of JSON Lines is
  /// inferred from the first 16 MiB. Parquet and Arrow files keep their index at the end, so they
  /// are first copied to a temporary file.
  ///
  /// @param name what messages call the stream, such as `standard input`
  /// @param schema as for [#open(List, Schema, BufferAllocator)]
  public static Input open(
      InputStream stream, String name, @Nullable Schema schema, BufferAllocator allocator) {
    return from(stream, name).schema(schema).open(allocator);
  }

  /// Files and folders, to be opened with more choices than [#open(List, BufferAllocator)] has.
  public static Builder from(List<Path> paths) {
    List<Path> all = List.copyOf(paths);
    return new Builder((options, allocator) -> Dataset.open(all, options, allocator));
  }

  /// The same for a stream, as in [#open(InputStream, String, Schema, BufferAllocator)].
  public static Builder from(InputStream stream, String name) {
    return new Builder((options, allocator) -> Dataset.open(stream, name, options, allocator));
  }

  /// All the columns, as the reader's batches have them. So a dictionary-encoded field has the type
  /// of its indexes, and the type of its values is in [#dictionaries].
  public Schema schema() {
    return allColumns.getVectorSchemaRoot().getSchema();
  }

  /// Whether [#schema] rests on the first rows alone, as [Builder#guessSchema] allows.
  public boolean isSchemaGuessed() {
    return dataset.isGuess();
  }

  /// Whether some of it is JSON Lines or CSV, which alone can have a [BadRecord].
  public boolean hasText() {
    return dataset.hasText();
  }

  /// An empty dictionary of the right type for each dictionary-encoded field of [#schema]. The
  /// reader is the provider of their values.
  public DictionaryProvider dictionaries() {
    return allColumns;
  }

  /// Starts to read all the columns.
  public ArrowReader read() {
    return start(dataset.schema().getFields());
  }

  /// Starts to read only the columns with exactly these names, in this order. With no names, the
  /// batches have only a row count.
  ///
  /// Every batch, and every dictionary that changes, comes in new buffers from the allocator. So a
  /// consumer may keep a batch's vectors by transferring them or retaining their buffers.
  public ArrowReader read(List<String> columns) {
    return start(columns.stream().distinct().flatMap(name -> named(name).stream()).toList());
  }

  private List<Field> named(String name) {
    List<Field> all = dataset.schema().getFields();
    List<Field> found = all.stream().filter(field -> field.getName().equals(name)).toList();
    if (found.isEmpty()) {
      throw Condition.COLUMN_NOT_FOUND.error("%s has no column `%s`.", dataset.name(), name);
    }
    return found;
  }

  private ArrowReader start(List<Field> fields) {
    if (reader != null) {
      throw new IllegalStateException("An input can be read only once");
    }
    dataset.checkReadable(fields);
    DatasetReader started = new DatasetReader(dataset, fields, allocator);
    reader = started;
    return started;
  }

  /// How much has been read, from 0 to 1. Empty for a pipe, whose length is unknown.
  public OptionalDouble progress() {
    DatasetReader current = reader;
    return dataset.hasKnownSize()
        ? OptionalDouble.of(current == null ? 0 : current.progress())
        : OptionalDouble.empty();
  }

  /// The files that are read, in order. Empty for a stream.
  public List<Path> files() {
    return dataset.files();
  }

  /// The files that are skipped because they have no bytes.
  public List<Path> emptyFiles() {
    return dataset.emptyFiles();
  }

  /// The columns of a given schema that no file has, and that are therefore null. Of JSON Lines
  /// this is known only for the columns that are read, once all the rows have been.
  public List<String> missingColumns() {
    DatasetReader current = reader;
    return dataset.missingColumns(current != null && current.hasEnded());
  }

  /// Throws `UNSUPPORTED_OVERWRITE.PATH` if `output` is one of the files, by any name or link, or
  /// would be read as part of one of the folders.
  public void checkNotOverwrittenBy(Path output) {
    dataset.checkNotOverwrittenBy(output);
  }

  @Override
  public void close() {
    DatasetReader current = reader;
    if (current != null) {
      current.close();
    }
    allColumns.close(false);
    dataset.close();
  }

  /// The choices for an [Input]. Nothing is touched before [#open].
  public static final class Builder {
    private final BiFunction<ReadOptions, BufferAllocator, Dataset> opener;
    private @Nullable Schema schema;
    private ZoneId zone = ZoneOffset.UTC;
    private boolean allowsMissingEnd;
    private boolean mayGuess;
    private @Nullable Consumer<BadRecord> rejects;
    private Workers workers = Workers.ALL;

    private Builder(BiFunction<ReadOptions, BufferAllocator, Dataset> opener) {
      this.opener = opener;
    }

    /// Sets the schema, as for [Input#open(List, Schema, BufferAllocator)]. Null, the default,
    /// takes the files' own.
    public Builder schema(@Nullable Schema schema) {
      this.schema = schema;
      return this;
    }

    /// Sets the time zone of the columns that are found to be timestamps: UTC by default.
    public Builder timeZone(ZoneId zone) {
      this.zone = zone;
      return this;
    }

    /// Accepts an Arrow stream that stops without its end marker. The format allows that, but it is
    /// also what a killed writer leaves, so by default it is an error.
    public Builder allowMissingEnd(boolean allowed) {
      this.allowsMissingEnd = allowed;
      return this;
    }

    /// Sets the most threads that decode: one for each core by default. With 1, only the caller's
    /// does.
    public Builder workers(int count) {
      this.workers = Workers.of(count);
      return this;
    }

    /// Takes the schema of JSON Lines files from their first rows, so that they are parsed only
    /// once. A reader that reaches the end has found it to be that of all the rows. Otherwise it
    /// throws `SCHEMA_CHANGED`, and the caller discards what it has read and opens the input again
    /// without this.
    public Builder guessSchema(boolean allowed) {
      this.mayGuess = allowed;
      return this;
    }

    /// Hands the records of JSON Lines and CSV that cannot be parsed to a consumer, in order and on
    /// the reader's thread, and reads on. With null, the default, the first is an error.
    public Builder rejects(@Nullable Consumer<BadRecord> consumer) {
      this.rejects = consumer;
      return this;
    }

    /// Opens the input, whose batches will come from this allocator.
    public Input open(BufferAllocator allocator) {
      ReadOptions options =
          new ReadOptions(schema, zone, allowsMissingEnd, workers, mayGuess, rejects);
      return new Input(opener.apply(options, allocator), allocator);
    }
  }
}
