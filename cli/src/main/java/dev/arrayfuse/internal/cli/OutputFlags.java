package dev.arrayfuse.internal.cli;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.io.output.Target;
import dev.arrayfuse.io.Compression;
import dev.arrayfuse.io.Format;
import dev.arrayfuse.io.Output;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The flags that say where `run` puts its rows.
final class OutputFlags {
  private static final int TABLE_ROWS = 20;
  private static final Path STANDARD = Path.of("-");

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description =
          "The file to write, or - for standard output. Without it, the first 20 rows are shown"
              + " as a table.")
  @Nullable Path output;

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description =
          "arrow, arrows, parquet, jsonl or table. Default: told from the output's name; arrows"
              + " for -.")
  @Nullable Format format;

  @Option(
      names = "--compression",
      paramLabel = "NAME",
      description = "none, lz4, zstd, gzip or snappy. Default: snappy for Parquet, else none.")
  @Nullable Compression compression;

  @Option(
      names = "--partition-by",
      paramLabel = "COLUMN",
      split = ",",
      description = "Write a folder, with a level of name=value folders for each of these outputs.")
  List<String> partitionColumns = new ArrayList<>();

  /// That of [SelectFlags].
  private @Nullable Long limit;

  private boolean isOrdered;

  void follow(SelectFlags select) {
    limit = select.limit;
    isOrdered = !select.keys.isEmpty();
  }

  @Option(
      names = "--rejects",
      paramLabel = "FILE",
      description =
          "Write the rows that fail or cannot be parsed to this file, with their errors, and carry on.")
  @Nullable Path rejects;

  /// Refuses what is wrong whatever the input holds.
  void check(Console console) {
    EngineFlags.checkAtLeast("--limit", limit(), 0);
    if (!partitionColumns.isEmpty() && Console.isStandard(target())) {
      throw Failure.usage("--partition-by writes a folder: name it with --output.");
    }
    if (rejects != null && Console.isStandard(rejects) && Console.isStandard(target())) {
      throw Failure.usage("The output and the rejects cannot both go to standard output.");
    }
    if (Console.isStandard(target()) && isBinary() && console.isTerminal().test(Console.OUT)) {
      throw Failure.usage(
          "Binary data is not written to a terminal. Redirect it, or give --output a file.");
    }
  }

  /// Whether an Arrow stream goes to another program through standard output.
  boolean pipesArrow(Console console) {
    return Console.isStandard(target())
        && standardFormat() == Format.ARROWS
        && console.pathOf(Console.OUT).filter(Files::isRegularFile).isEmpty()
        && !console.isTerminal().test(Console.OUT);
  }

  private boolean isBinary() {
    return (standardFormat() != Format.TABLE && standardFormat() != Format.JSONL)
        || (standardFormat() == Format.JSONL
            && compression != null
            && compression != Compression.NONE);
  }

  private Format standardFormat() {
    if (format != null) {
      return format;
    }
    return output == null ? Format.TABLE : Format.ARROWS;
  }

  /// `-` for standard output.
  Path target() {
    return output == null ? STANDARD : output;
  }

  Optional<Path> rejects() {
    return Optional.ofNullable(rejects);
  }

  long limit() {
    return limit == null ? Long.MAX_VALUE : limit;
  }

  boolean isTable() {
    return (Console.isStandard(target()) || format != null)
        ? standardFormat() == Format.TABLE
        : Format.ofName(target()).equals(Optional.of(Format.TABLE));
  }

  /// Whether a run reads all its input, and shows nothing of its result until it has ended.
  boolean isRepeatable() {
    return (limit == null || isOrdered)
        && !isTable()
        && isPrivate(target())
        && (rejects == null || isPrivate(rejects));
  }

  private static boolean isPrivate(Path file) {
    return !Console.isStandard(file) && !Target.isDirect(file);
  }

  int tableRows() {
    return limit == null ? TABLE_ROWS : Math.clamp(limit, 0, Integer.MAX_VALUE);
  }

  Output.Builder resultBuilder(Console console, Options options) {
    Output.Builder builder =
        builder(target(), standardFormat(), console)
            .tableRows(tableRows())
            .workers(options.workers())
            .timeZone(options.timeZone())
            .partitionBy(partitionColumns.stream().map(String::strip).toList());
    if (format != null) {
      builder = builder.format(format);
    }
    return compression == null ? builder : builder.compression(compression);
  }

  /// A table of rejects shows them all, since a row that it left out would be lost.
  static Output.Builder rejectBuilder(Path file, Console console) {
    return builder(file, Format.JSONL, console).tableRows(Integer.MAX_VALUE);
  }

  private static Output.Builder builder(Path file, Format standardFormat, Console console) {
    return Console.isStandard(file)
        ? Output.to(console.out(), Console.OUT_NAME).format(standardFormat)
        : Output.to(file);
  }

  static String nameOf(Path file) {
    return Console.isStandard(file) ? Console.OUT_NAME : file.toString();
  }
}
