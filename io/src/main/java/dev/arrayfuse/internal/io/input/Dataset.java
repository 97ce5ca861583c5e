package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.Workers;
import dev.arrayfuse.internal.io.column.BatchReader;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Names;
import dev.arrayfuse.internal.io.csv.CsvFiles;
import dev.arrayfuse.internal.io.json.JsonInference;
import dev.arrayfuse.io.BadRecord;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/// The parts of an input, and the one schema that they are read with.
public final class Dataset implements AutoCloseable {
  private final String name;
  private final Listing listing;
  private final List<Part> parts;
  private final BufferAllocator allocator;
  private final ReadOptions options;
  private final JsonParts json;
  private final CsvFiles csv;
  private final SchemaMerge merge = new SchemaMerge();

  /// Each schema that a file has of its own, with the first file that has it.
  private final Map<Schema, Part> ownSchemas = new LinkedHashMap<>();

  /// The columns of a given schema that no file has been seen to have.
  private final Set<String> unseen = ConcurrentHashMap.newKeySet();

  private final Schema schema;

  private Dataset(
      String name,
      Listing listing,
      List<Part> parts,
      ReadOptions options,
      BufferAllocator allocator) {
    this.name = name;
    this.listing = listing;
    this.parts = parts;
    this.allocator = allocator;
    this.options = options;
    Schema given = options.schema();
    this.json = new JsonParts(options, hasKnownSize(), unseen::remove);
    this.csv = new CsvFiles(given, options.zone(), options.skipsBadRecords());
    try {
      this.schema =
          given == null ? inferSchema(options.zone()) : checkSchema(given, options.zone());
    } catch (RuntimeException | Error e) {
      parts.forEach(Part::close);
      throw e;
    }
  }

  public static Dataset open(List<Path> paths, ReadOptions options, BufferAllocator allocator) {
    if (paths.isEmpty()) {
      throw new IllegalArgumentException("An input needs at least one path");
    }
    Listing listing = new Listing(paths);
    String name = paths.stream().limit(3).map(Path::toString).collect(Collectors.joining(", "));
    List<Part> parts = listing.entries().stream().map(entry -> new Part(entry, options)).toList();
    return new Dataset(
        paths.size() > 3 ? name + ", ..." : name, listing, parts, options, allocator);
  }

  public static Dataset open(
      InputStream stream, String name, ReadOptions options, BufferAllocator allocator) {
    List<Part> parts = List.of(new Part(stream, name, options));
    return new Dataset(name, new Listing(List.of()), parts, options, allocator);
  }

  private Schema inferSchema(ZoneId zone) {
    if (parts.isEmpty()) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error("%s has no data files.", name);
    }
    List<Field> partitions = Partitions.infer(parts, zone);
    survey();
    ownSchemas.forEach((own, part) -> merge.add(part.name(), own.getFields()));
    if (!csv.fields().isEmpty()) {
      merge.add(name, csv.fields());
    }
    json.addTo(merge, name);
    List<Field> fields = new ArrayList<>(merge.fields());
    // As in Spark, the folder's value wins over a column of the same name.
    int[] shadowed = Names.match(partitions, fields);
    for (int i = 0; i < shadowed.length; i++) {
      if (shadowed[i] < 0) {
        fields.add(partitions.get(i));
      } else {
        fields.set(shadowed[i], partitions.get(i));
      }
    }
    Optional<String> repeated = Fields.repeatedNestedName(fields);
    if (repeated.isPresent()) {
      throw Condition.COLUMN_ALREADY_EXISTS.error(
          "Cannot read %s: a struct has two fields named `%s`.", name, repeated.get());
    }
    return new Schema(
        fields,
        ownSchemas.keySet().stream().findFirst().map(Schema::getCustomMetadata).orElse(Map.of()));
  }

  private Schema checkSchema(Schema wanted, ZoneId zone) {
    List<Field> fields = new ArrayList<>(wanted.getFields());
    if (Fields.find(fields, Fields::isIndirect).isPresent()) {
      throw new IllegalArgumentException(
          "A given schema cannot have dictionaries, run-end encodings or unions: " + wanted);
    }
    Optional<String> repeated =
        Fields.repeatedName(fields).or(() -> Fields.repeatedNestedName(fields));
    if (repeated.isPresent()) {
      throw Condition.COLUMN_ALREADY_EXISTS.error(
          "The schema given for %s has `%s` twice.", name, repeated.get());
    }
    List<Field> partitions = parts.isEmpty() ? List.of() : Partitions.infer(parts, zone);
    fields.forEach(field -> unseen.add(field.getName()));
    survey();
    ownSchemas.keySet().forEach(own -> markSeen(wanted.getFields(), own.getFields()));
    markSeen(wanted.getFields(), csv.fields());
    markSeen(wanted.getFields(), partitions);
    int[] named = Names.match(partitions, wanted.getFields());
    for (int i = 0; i < named.length; i++) {
      if (named[i] == Names.ABSENT) {
        fields.add(partitions.get(i));
      }
    }
    return new Schema(fields, wanted.getCustomMetadata());
  }

  private void markSeen(List<Field> wanted, List<Field> own) {
    int[] positions = Names.match(wanted, own);
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] != Names.ABSENT) {
        unseen.remove(wanted.get(i).getName());
      }
    }
  }

  /// Throws, before any row, if some file cannot give these columns their types.
  public void checkReadable(List<Field> wanted) {
    merge.checkAgreed(
        wanted.stream()
            .filter(
                field ->
                    parts.isEmpty()
                        || Partitions.valueOf(parts.getFirst(), field.getName()).isEmpty())
            .toList());
    ownSchemas.forEach(
        (own, part) -> {
          var _ = new Projection(part, own, wanted, schema.getFields());
        });
  }

  /// The columns of a given schema that no file has.
  ///
  /// @param wasRead whether all the rows have been read, which alone tells what JSON has
  public List<String> missingColumns(boolean wasRead) {
    return parts.isEmpty() || !(wasRead || json.isEmpty())
        ? List.of()
        : schema.getFields().stream().map(Field::getName).filter(unseen::contains).toList();
  }

  /// Looks at every part, so that a file that cannot be opened is reported before any row.
  private void survey() {
    for (Part part : parts) {
      try {
        switch (part.source().content()) {
          case JSON -> json.add(part);
          case CSV -> csv.scan(part.name(), part.source().rereadableStream());
          default -> ownSchemas.putIfAbsent(part.typedReader(allocator).schema(), part);
        }
        part.rest();
      } catch (IOException | RuntimeException e) {
        throw Condition.readFailure(part.name(), e);
      }
    }
  }

  BatchReader openReader(Part part) throws IOException {
    Source source = part.source();
    return switch (source.content()) {
      case JSON -> json.open(part);
      case CSV -> csv.open(part.name(), source.rereadableStream(), source::progress);
      default -> part.typedReader(allocator);
    };
  }

  Workers workers() {
    return options.workers();
  }

  void reject(BadRecord record) {
    Objects.requireNonNull(options.rejects()).accept(record);
  }

  /// Whether the schema rests on the first rows alone.
  public boolean isGuess() {
    return json.isGuess();
  }

  /// A file that is not read cannot confirm a guess.
  void checkMaySkip(Part part) {
    if (isGuess()) {
      throw JsonInference.wrongGuess(part.name());
    }
  }

  List<Part> parts() {
    return parts;
  }

  /// What messages call the whole input.
  public String name() {
    return name;
  }

  public Schema schema() {
    return schema;
  }

  public boolean hasKnownSize() {
    return parts.stream().allMatch(part -> part.size() >= 0);
  }

  public List<Path> files() {
    return listing.entries().stream().map(Listing.Entry::file).toList();
  }

  public List<Path> emptyFiles() {
    return List.copyOf(listing.emptyFiles());
  }

  public void checkNotOverwrittenBy(Path output) {
    listing.checkNotOverwrittenBy(output);
  }

  @Override
  public void close() {
    parts.forEach(Part::close);
  }

  public boolean hasText() {
    return !json.isEmpty() || !csv.isEmpty();
  }
}
