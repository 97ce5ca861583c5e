package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.column.BatchReader;
import dev.arrayfuse.internal.io.json.JsonInference;
import dev.arrayfuse.internal.io.json.JsonReader;
import dev.arrayfuse.io.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// The JSON Lines parts of an input, which share one schema, given or inferred from them all.
final class JsonParts {
  /// How much of a pipe is kept in memory to infer from.
  private static final long SAMPLE_BYTES = 16 << 20;

  private final List<Part> parts = new ArrayList<>();
  private final ReadOptions options;
  private final Consumer<String> seen;
  private final JsonInference inference;
  private @Nullable Schema schema;

  /// @param areFiles whether the input can be read again
  /// @param seen is told the columns that rows have, or may have
  JsonParts(ReadOptions options, boolean areFiles, Consumer<String> seen) {
    this.options = options;
    this.seen = seen;
    this.schema = options.schema();
    this.inference =
        new JsonInference(
            options.workers(), options.skipsBadRecords(), options.mayGuess() && areFiles);
  }

  boolean isGuess() {
    return inference.isGuess();
  }

  boolean isEmpty() {
    return parts.isEmpty();
  }

  void add(Part part) throws IOException {
    Source source = part.source();
    // Spark leaves empty JSON files, but no writer leaves an empty file of another format.
    if (source.isEmpty()
        && Format.ofName(Path.of(part.name())).orElse(Format.JSONL) != Format.JSONL) {
      throw new IOException("it is empty");
    }
    parts.add(part);
    if (options.schema() != null || source.isEmpty()) {
      return;
    }

    InputStream in = source.stream();
    if (source.isFile()) {
      inference.scan(part.name(), in, Long.MAX_VALUE);
    } else {
      in.mark(Integer.MAX_VALUE);
      inference.scan(part.name(), in, SAMPLE_BYTES);
      in.reset();
      in.mark(0);
    }
  }

  /// Ends inference, and adds its result to that of the other parts.
  void addTo(SchemaMerge merge, String input) {
    schema = new Schema(inference.fields());
    if (inference.sawRow()) {
      merge.add(parts.getFirst().name(), schema.getFields());
    } else if (merge.isEmpty()) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error(
          "%s is empty, so it has no schema. Give one to read it as no rows.", input);
    }
  }

  BatchReader open(Part part) throws IOException {
    Source source = part.source();
    JsonReader.Origin inferred =
        source.isFile() ? JsonReader.Origin.SCANNED : JsonReader.Origin.SAMPLED;
    JsonReader.Rules rules =
        new JsonReader.Rules(
            Objects.requireNonNull(schema),
            options.schema() != null ? JsonReader.Origin.GIVEN : inferred,
            isGuess() ? inference : null,
            options.skipsBadRecords(),
            seen);
    return new JsonReader(part.name(), source.stream(), rules, source::progress);
  }
}
