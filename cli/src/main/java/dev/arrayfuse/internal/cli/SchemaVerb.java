package dev.arrayfuse.internal.cli;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.io.Input;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "schema",
    description = "Show an input's columns, in the form that --schema takes.",
    customSynopsis = "arrayfuse schema FILE...",
    footer = {"", "Examples:", "  arrayfuse schema events/", "  arrayfuse schema - < in.jsonl"})
final class SchemaVerb implements Verb {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w*");

  @Parameters(paramLabel = "FILE", description = "The same as --input.")
  List<Path> files = new ArrayList<>();

  @Mixin InputFlags inputFlags = new InputFlags();

  @Override
  public void execute(Console console, BufferAllocator allocator) {
    inputFlags.paths.addAll(files);
    if (!inputFlags.hasPaths()) {
      throw Failure.usage("Name a file, a folder, or - for standard input.");
    }
    try (Input input = inputFlags.open(console, allocator)) {
      console.print(ddl(ArrowTypes.columns(input.schema(), input.dictionaries()), " ", ",\n"));
    }
  }

  private static String ddl(List<DataType.Field> fields, String beforeType, String between) {
    return fields.stream()
        .map(field -> quoted(field.name()) + beforeType + ddl(field.type()))
        .collect(Collectors.joining(between));
  }

  /// Unlike [DataType#sql] it quotes names, so that the text can be parsed again.
  private static String ddl(DataType type) {
    return switch (type) {
      case DataType.Array array -> "ARRAY<" + ddl(array.element()) + ">";
      case DataType.MapOf map -> "MAP<" + ddl(map.key()) + ", " + ddl(map.value()) + ">";
      case DataType.Struct struct -> "STRUCT<" + ddl(struct.fields(), ": ", ", ") + ">";
      default -> type.sql();
    };
  }

  private static String quoted(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
  }
}
