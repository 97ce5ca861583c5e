package dev.arrayfuse.internal.cli;

import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.io.Input;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The flags that name the data.
final class InputFlags {
  @Option(
      names = "--input",
      paramLabel = "FILE",
      arity = "1..*",
      description =
          "Arrow, Parquet, JSON Lines or CSV files, folders of them, or - for standard input.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "--schema",
      paramLabel = "DDL",
      description = "The input's columns, as in 'id BIGINT, a ARRAY<INT>'.")
  @Nullable String ddl;

  @Option(
      names = "--allow-missing-end",
      description = "Accept an Arrow stream that stops without its end marker.")
  boolean allowsMissingEnd;

  boolean hasPaths() {
    return !paths.isEmpty();
  }

  boolean readsStandardInput() {
    return paths.stream().anyMatch(Console::isStandard);
  }

  /// Null unless `--schema` was given. Its timestamps have that zone, in which text with no offset
  /// is then read.
  @Nullable Schema schema(ZoneId zone) {
    String text = ddl;
    try {
      return text == null
          ? null
          : Failure.blamingCommand(
              () ->
                  new Schema(
                      Ddl.schema(text).stream()
                          .map(column -> ArrowTypes.field(column.name(), column.type(), zone))
                          .toList()));
    } catch (IllegalArgumentException e) {
      throw Failure.badCommand("UNSUPPORTED_DATATYPE", "In --schema, " + e.getMessage() + ".");
    }
  }

  Input open(Console console, ZoneId zone, BufferAllocator allocator) {
    return builder(console, zone).open(allocator);
  }

  Input.Builder builder(Console console, ZoneId zone) {
    if (paths.isEmpty()) {
      throw Failure.usage("Give --input a file, a folder, or - for standard input.");
    }
    // An unset shell variable would otherwise read the whole working directory.
    if (paths.contains(Path.of(""))) {
      throw Failure.usage("The name of an input is empty.");
    }
    if (readsStandardInput() && paths.size() > 1) {
      throw Failure.usage("Standard input (-) cannot be combined with other inputs.");
    }
    Input.Builder builder =
        readsStandardInput() ? Input.from(console.in(), Console.IN_NAME) : Input.from(paths);
    return configure(builder, zone).schema(schema(zone));
  }

  /// Sets what holds for lookup tables too.
  Input.Builder configure(Input.Builder builder, ZoneId zone) {
    return builder.timeZone(zone).allowMissingEnd(allowsMissingEnd);
  }

  /// These flags, as they would be typed again.
  List<String> arguments() {
    List<String> words = new ArrayList<>();
    paths.forEach(path -> words.addAll(List.of("--input", path.toString())));
    if (ddl != null) {
      words.addAll(List.of("--schema", ddl));
    }
    if (allowsMissingEnd) {
      words.add("--allow-missing-end");
    }
    return words;
  }
}
