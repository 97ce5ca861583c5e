package dev.arrayfuse.internal.cli;

import static java.util.Objects.requireNonNullElse;

import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.Cases;
import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.perf.workload.Scale;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The flags that choose the performance report's cases and the size of their data.
final class ScaleFlags {
  private static final int ROWS = 200_000;
  private static final int PARTITIONS = 16;

  @Option(
      names = "--cases",
      paramLabel = "NAME",
      split = ",",
      description = "Built-in cases, or the groups headline and field. Default: all.")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "Rows to generate (default: 200000), or the most to read (default: all).")
  @Nullable Integer rows;

  @Option(
      names = "--length",
      paramLabel = "N",
      description = "The headline cases' mean array length. Default: 96.")
  @Nullable Integer length;

  @Option(
      names = "--shape",
      paramLabel = "NAME",
      description = "Their rows: dense (the default), ragged, skewed or short.")
  @Nullable Rows shape;

  @Option(
      names = "--batch-rows",
      paramLabel = "N",
      description = "Rows in a generated batch. Default: 4096.")
  @Nullable Integer batchRows;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "Parts of the input, each a stream or a peer's task. Default: 16.")
  int partitions = PARTITIONS;

  /// @param reads whether the input is the user's
  Scale scale(boolean reads) {
    if (reads && (!names.isEmpty() || length != null || shape != null || batchRows != null)) {
      throw Failure.usage(
          "--cases, --length, --shape and --batch-rows are for generated data, and cannot go with"
              + " --input.");
    }
    Scale scale =
        new Scale(
            requireNonNullElse(rows, reads ? Integer.MAX_VALUE : ROWS),
            requireNonNullElse(length, Rows.LENGTH),
            requireNonNullElse(shape, Rows.DENSE),
            partitions,
            requireNonNullElse(batchRows, Rows.BATCH_ROWS));
    EngineFlags.checkAtLeast("--rows", scale.rows(), 1);
    EngineFlags.checkAtLeast("--length", scale.length(), 1);
    EngineFlags.checkAtLeast("--partitions", partitions, 1);
    EngineFlags.checkAtLeast("--batch-rows", scale.batchRows(), 1);
    return scale;
  }

  List<Case> cases() {
    return names.isEmpty()
        ? Cases.ALL
        : names.stream().flatMap(ScaleFlags::named).distinct().toList();
  }

  private static Stream<Case> named(String name) {
    List<Case> found =
        switch (name) {
          case "headline" -> Cases.HEADLINE;
          case "field" -> Cases.FIELD;
          default -> Cases.ALL.stream().filter(each -> each.label().equals(name)).toList();
        };
    if (found.isEmpty()) {
      throw Failure.usage(
          "There is no case '%s'. There are headline, field, %s."
              .formatted(name, String.join(", ", Cases.ALL.stream().map(Case::label).toList())));
    }
    return found.stream();
  }
}
