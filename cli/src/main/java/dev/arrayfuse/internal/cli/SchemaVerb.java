package dev.arrayfuse.internal.cli;

import dev.arrayfuse.internal.expr.Escapes;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.io.Input;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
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
  @Parameters(paramLabel = "FILE", description = "The same as --input.")
  List<Path> files = new ArrayList<>();

  @Mixin InputFlags inputFlags = new InputFlags();

  @Override
  public void execute(Console console, BufferAllocator allocator) {
    inputFlags.paths.addAll(files);
    if (!inputFlags.hasPaths()) {
      throw Failure.usage("Name a file, a folder, or - for standard input.");
    }
    try (Input input = inputFlags.open(console, ZoneOffset.UTC, allocator)) {
      // Refuses files that disagree on a column, which then has no one type to show.
      var _ = input.read();
      console.print(
          ArrowTypes.columns(input.schema(), input.dictionaries()).stream()
              .map(column -> column.quotedName() + " " + column.type().sql())
              .map(Escapes::line)
              .collect(Collectors.joining(",\n")));
    }
  }
}
