package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.gpu.kernel.StageWriter.Stage;
import dev.arrayfuse.internal.hof.ir.Domain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// Joins the stages into one kernel, which a table tells what to do around each.
///
/// One entry point keeps a plan to one build, however many stages it has.
final class StageTable {
  private static final int NO_CELL = -1;
  private static final String PARAMETERS = "MEMORY, LOCAL i64* slots, i32 item, i32 row, i32 i2";

  private final HeapLayout heap;
  private final Map<Domain, Long> stagesByDomain;

  /// The cell of the column that holds each element's row, for the domains exploded so far.
  private final Map<Domain, Integer> owners = new HashMap<>();

  private final StringBuilder functions = new StringBuilder();
  private final StringBuilder cases = new StringBuilder();
  private final StringBuilder entries = new StringBuilder();
  private int stages;
  private int entrySize;
  private int slots;

  StageTable(List<Stage> all, HeapLayout heap) {
    this.heap = heap;
    this.stagesByDomain =
        all.stream()
            .collect(
                Collectors.groupingBy(
                    stage -> stage.level().loop().domain(), Collectors.counting()));
  }

  /// Stages must be added in the order in which they run.
  Command.Stage add(Stage stage) {
    Domain domain = stage.level().loop().domain();
    int number = stages++;
    boolean explodes = stage.level().isElements() && !owners.containsKey(domain);
    if (explodes) {
      owners.put(
          domain,
          stagesByDomain.getOrDefault(domain, 0L) > 1
              ? heap.newColumn(stage.items(), HeapColumn.Shape.VALUES, Integer.BYTES).cell()
              : NO_CELL);
    }
    List<Object> entry =
        new ArrayList<>(
            List.of(
                number,
                stage.items().cell(),
                stage.level().isElements() ? stage.level().offsets().sums().cell() : NO_CELL,
                owners.getOrDefault(domain, NO_CELL),
                explodes ? 1 : 0,
                stage.flags().size(),
                stage.reductions().size()));
    stage.flags().forEach(bitmap -> entry.add(bitmap.cell()));
    for (ItemEffect.Reduce reduction : stage.reductions()) {
      entry.addAll(List.of(reduction.combiner().macro(), reduction.column().cell()));
    }
    entries.append(
        entry.stream().map(Object::toString).collect(Collectors.joining(", ", "  ", ",\n")));

    String name = (domain.isCall() ? "call_" : domain.isRows() ? "rows_" : "elements_") + number;
    functions.append("LARGE_FUNCTION u64 %s(%s) %s\n".formatted(name, PARAMETERS, stage.body()));
    cases.append(
        "    case %s: return %s(table, in, out INPUT_NAMES, slots, item, row, i2);\n"
            .formatted(number, name));
    slots = Math.max(slots, stage.reductions().size());
    Command.Stage command = new Command.Stage(entrySize, stage.items(), explodes);
    entrySize += entry.size();
    return command;
  }

  String source(KernelTarget target) {
    StringBuilder source = new StringBuilder(KernelText.prelude(target));
    List<String> buffers =
        heap.inputs().stream()
            .filter(KernelPlan.Input::hasOwnBuffer)
            .map(KernelPlan.Input::buffer)
            .toList();
    source.append("#define INPUTS");
    buffers.forEach(name -> source.append(", GLOBAL const u8* RESTRICT ").append(name));
    source.append("\n#define INPUT_NAMES");
    buffers.forEach(name -> source.append(", ").append(name));
    source.append('\n').append(KernelText.define("ROWS_CELL", KernelPlan.ROWS_CELL));
    source.append(KernelText.define("REDUCES", slots > 0 ? 1 : 0));
    source.append(KernelText.define("SLOTS", Math.max(slots, 1)));
    for (Combiner combiner : Combiner.values()) {
      source.append(combiner.definition());
    }
    return source
        .append(KernelText.resource("operations.cl"))
        .append(functions)
        .append(
            "LARGE_FUNCTION u64 evaluate(i32 stage, " + PARAMETERS + ") {\n  switch (stage) {\n")
        .append(cases)
        .append("    default: return 0;\n  }\n}\n\nCONSTANT_DATA i32 stages[] = {\n")
        .append(entries)
        .append("  0};\n")
        .append(KernelText.resource("stage.cl"))
        .toString();
  }
}
