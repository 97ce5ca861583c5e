package dev.arrayfuse.internal.runtime.place;

import dev.arrayfuse.internal.expr.Escapes;
import dev.arrayfuse.internal.expr.Generation;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.hash.LookupTable;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.runtime.compile.Query;
import dev.arrayfuse.internal.runtime.exec.CostEstimate;
import dev.arrayfuse.internal.runtime.exec.Fragment;
import dev.arrayfuse.internal.runtime.exec.FusedFragment;
import dev.arrayfuse.internal.runtime.exec.PhysicalPlan;
import dev.arrayfuse.internal.runtime.exec.ReferenceFragment;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Writes what `explain` says.
public final class Explanation {
  /// The length of the lists for which break-even sizes are given.
  private static final int LIST_LENGTH = 100;

  private static final int LONGEST_NAMES = 70;

  static final String DOUBTED =
      "the rows that fail on the device, or have a string that is not ASCII";

  private final Projection projection;
  private final StringBuilder text = new StringBuilder();
  private int loops;

  private Explanation(Projection projection) {
    this.projection = projection;
  }

  /// @param offload null unless the back end is `AUTO` and there is something to place
  static String of(
      Query query, Map<String, LookupTable> tables, PhysicalPlan plan, @Nullable Offload offload) {
    Explanation explanation = new Explanation(query.projection());
    explanation.describe(query, tables, plan);
    if (offload != null) {
      explanation.describe(offload);
    }
    return explanation.text.toString();
  }

  static String ofLate(Projection late, PhysicalPlan plan) {
    Explanation explanation = new Explanation(late);
    explanation.line(0, "Computed only for those rows: %s", explanation.names(late.computed()));
    plan.fragments().forEach(explanation::describe);
    plan.fallbacks().forEach(fallback -> explanation.line(1, "%s", fallback));
    return explanation.text.toString();
  }

  private void describe(Query query, Map<String, LookupTable> tables, PhysicalPlan plan) {
    int workers = query.options().workers();
    line(0, "Back end: %s, %s", query.options().backend(), count(workers, "worker"));
    if (projection.filter() != null) {
      line(0, "Filter: %s", query.options().filter().orElse("yes"));
    }
    tables.forEach(
        (name, table) ->
            line(
                0,
                "Lookup table %s: %s, %s of %s, values of %s",
                name,
                count(table.rows(), "row"),
                count(table.distinctKeys(), "key"),
                table.keyType().sql(),
                table.valueType().sql()));
    String passed =
        projection.outputs().stream()
            .filter(output -> output.passedColumn() >= 0 && !output.name().isEmpty())
            .map(Projection.Output::name)
            .collect(Collectors.joining(", "));
    if (!passed.isEmpty()) {
      line(0, "Passed through: %s", passed);
    }

    if (projection.generation() != null) {
      for (Generation.Generator generator : projection.generation().generators()) {
        line(0, "Rows from: %s", generator.text());
      }
    }
    plan.fragments().forEach(this::describe);
    if (!plan.fallbacks().isEmpty()) {
      line(0, "\nFallbacks:");
      plan.fallbacks().forEach(fallback -> line(1, "%s", fallback));
    }
  }

  private void describe(Fragment fragment) {
    switch (fragment) {
      case ReferenceFragment _ ->
          line(0, "\nOn the reference evaluator, a row at a time: %s", names(fragment.outputs()));
      case FusedFragment kernels -> {
        line(0, "\nOn %s: %s", place(kernels), names(fragment.outputs()));
        int before = loops;
        for (Loop loop : kernels.program().call().inner()) {
          if (loop.domain().isRows()) {
            loop.inner().forEach(inner -> describe(inner, 1, ""));
          } else {
            describe(loop, 1, ", once per batch");
          }
        }
        if (loops == before) {
          line(1, "No loop over elements: one pass over the rows");
        }
      }
    }
  }

  private static String place(FusedFragment fragment) {
    return fragment.engine() instanceof Device device
        ? "the device %s, through %s".formatted(device.name(), device.launcher())
        : fragment.engine().name();
  }

  private void describe(Loop loop, int depth, String note) {
    String actions =
        LoopWords.actions(loop).stream().map(", "::concat).collect(Collectors.joining());
    String lambdas = loop.lambdas().isEmpty() ? "" : ", " + count(loop.lambdas().size(), "lambda");
    line(
        depth,
        "Loop %d over %s%s%s",
        ++loops,
        new LoopWords(projection).subject(loop),
        note + actions,
        lambdas);
    loop.lambdas().forEach(lambda -> line(depth + 1, "%s", lambda));
    loop.inner().forEach(inner -> describe(inner, depth + 1, ""));
  }

  private void describe(Offload offload) {
    Offload.Choices choices = offload.choices();
    Device device = choices.device();
    if (device == null) {
      line(0, "\nEverything stays on the CPU, since there is no GPU. %s", choices.absence());
      return;
    }
    line(
        0,
        "\nFor each batch, AUTO may move loops to %s, through %s:",
        device.name(),
        device.launcher());
    Device.Speeds speeds = offload.speeds();
    for (FusedFragment group : choices.groups()) {
      line(1, "%s: eligible, %s", names(group.outputs()), verdict(offload, group.cost(), speeds));
    }
    offload
        .planner()
        .refusals(device)
        .forEach(
            (output, reason) -> line(1, "%s: not eligible, %s", names(List.of(output)), reason));
  }

  private static String verdict(
      Offload offload, CostEstimate cost, Device.@Nullable Speeds speeds) {
    if (speeds == null) {
      return "but the device has failed";
    }
    CostEstimate.Amount row = cost.amount(1, LIST_LENGTH);
    OptionalLong rows = offload.breakEvenRows(cost, LIST_LENGTH, speeds);
    String size =
        rows.isEmpty()
            ? "but never faster there"
            : String.format(Locale.ROOT, "break-even at %,d rows a batch", rows.getAsLong());
    return String.format(
        Locale.ROOT,
        "%s (a row with arrays of %d elements takes %,.0f operations, %,.0f bytes up at %.1f GB/s and %,.0f down at %.1f GB/s)",
        size,
        LIST_LENGTH,
        row.operations(),
        row.bytesIn(),
        speeds.upBytesPerSecond() / 1e9,
        row.bytesOut(),
        speeds.downBytesPerSecond() / 1e9);
  }

  /// Outputs without an alias are named by their text, so a list of them can be long.
  private String names(List<Integer> outputs) {
    if (outputs.isEmpty()) {
      return "the filter";
    }
    StringBuilder names = new StringBuilder();
    for (int i = 0; i < outputs.size(); i++) {
      String name = projection.outputs().get(outputs.get(i)).name();
      if (i > 0 && names.length() + name.length() > LONGEST_NAMES) {
        return names + " and " + (outputs.size() - i) + " more";
      }
      names.append(i > 0 ? ", " : "").append(name);
    }
    return names.toString();
  }

  private static String count(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  @SuppressWarnings("AnnotateFormatMethod") // Its annotation would be a dependency.
  private void line(int depth, String format, Object... values) {
    Object[] safe =
        Stream.of(values)
            .map(
                value ->
                    value instanceof String words
                        ? Escapes.line(words.replaceAll("\\s+", " "))
                        : value)
            .toArray();
    text.repeat("  ", depth)
        .append(String.format(Locale.ROOT, format, safe).stripTrailing())
        .append('\n');
  }
}
