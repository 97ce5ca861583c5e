package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.column.BatchReader;
import dev.arrayfuse.internal.io.column.Conversions;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.io.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// The parts of an input, and the one schema that they are read with.
public final class Dataset implements AutoCloseable {
  private final String name;
  private final Listing listing;
  private final List<Part> parts;

  private final BufferAllocator allocator;
  private final JsonParts json;
  private final Schema schema;

  private Dataset(
      String name,
      Listing listing,
      List<Part> parts,
      @Nullable Schema given,
      ZoneId zone,
      BufferAllocator allocator) {
    this.name = name;
    this.listing = listing;
    this.parts = parts;

    this.allocator = allocator;
    this.json = new JsonParts(given);
    try {
      this.schema = given == null ? inferSchema(zone) : checkSchema(given, zone);
    } catch (RuntimeException | Error e) {
      parts.forEach(Part::close);
      throw e;
    }
  }

  public static Dataset open(
      List<Path> paths, @Nullable Schema given, ZoneId zone, BufferAllocator allocator) {
    if (paths.isEmpty()) {
      throw new IllegalArgumentException("An input needs at least one path");
    }
    Listing listing = new Listing(paths);
    String name = paths.stream().limit(3).map(Path::toString).collect(Collectors.joining(", "));
    List<Part> parts = listing.entries().stream().map(Part::new).toList();
    return new Dataset(
        paths.size() > 3 ? name + ", ..." : name, listing, parts, given, zone, allocator);
  }

  public static Dataset open(
      InputStream stream, String name, @Nullable Schema given, BufferAllocator allocator) {
    List<Part> parts = List.of(new Part(stream, name));
    return new Dataset(name, new Listing(List.of()), parts, given, ZoneOffset.UTC, allocator);
  }

  private Schema inferSchema(ZoneId zone) {
    if (parts.isEmpty()) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error("%s has no data files.", name);
    }
    List<Field> partitions = Partitions.infer(parts, zone);
    SchemaMerge merge = new SchemaMerge();
    List<Map<String, String>> metadata = new ArrayList<>();
    survey(
        (part, own) -> {
          merge.add(part.name(), own.getFields());
          metadata.add(own.getCustomMetadata());
        });
    json.addTo(merge, name);
    List<Field> fields = new ArrayList<>(merge.fields());
    // As in Spark, the folder's value wins over a column of the same name.
    for (Field partition : partitions) {
      int index = Conversions.indexOf(fields, partition.getName());
      if (index < 0) {
        fields.add(partition);
      } else {
        fields.set(index, partition);
      }
    }
    Optional<String> repeated = Fields.repeatedNestedName(fields);
    if (repeated.isPresent()) {
      throw Condition.COLUMN_ALREADY_EXISTS.error(
          "Cannot read %s: a struct has two fields named `%s`.", name, repeated.get());
    }
    return new Schema(fields, metadata.isEmpty() ? Map.of() : metadata.getFirst());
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
    Set<String> found = new HashSet<>();
    for (Field partition : parts.isEmpty() ? List.<Field>of() : Partitions.infer(parts, zone)) {
      found.add(partition.getName());
      if (Conversions.indexOf(fields, partition.getName()) < 0) {
        fields.add(partition);
      }
    }
    List<Part> typed = new ArrayList<>();
    survey(
        (part, own) -> {
          typed.add(part);
          found.addAll(new Projection(part, own, fields).namesFound());
        });
    for (Field field : fields) {
      // In JSON, a key that no row has is just null.
      if (!typed.isEmpty() && typed.size() == parts.size() && !found.contains(field.getName())) {
        throw Condition.SCHEMA_MISMATCH.error(
            "The given schema has `%s`, but %s has no such column.", field.getName(), name);
      }
    }
    return new Schema(fields, wanted.getCustomMetadata());
  }

  private interface TypedPartVisitor {
    void visit(Part part, Schema own);
  }

  /// Looks at every part, so that a file that cannot be opened is reported before any row.
  private void survey(TypedPartVisitor visitor) {
    for (Part part : parts) {
      try {
        if (part.source().format() == Format.JSONL) {
          json.add(part);
        } else {
          visitor.visit(part, part.typedReader(allocator).schema());
        }
        part.rest();
      } catch (IOException | RuntimeException e) {
        throw Condition.readFailure(part.name(), e);
      }
    }
  }

  BatchReader openReader(Part part) throws IOException {
    return part.source().format() == Format.JSONL ? json.open(part) : part.typedReader(allocator);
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

  public void checkNotOverwrittenBy(Path output) {
    listing.checkNotOverwrittenBy(output);
  }

  @Override
  public void close() {
    parts.forEach(Part::close);
  }
}
