package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.gpu.kernel.StageWriter.Stage;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/// Schedules a program's stages, from the last to the first, and writes their source.
public final class KernelGenerator {
  public static final String ENTRY_POINT = "run_stage";

  /// The stages of one pass, and what follows them.
  private record Written(List<Stage> stages, Level.Pass pass) {}

  private final KernelTarget target;
  private final Levels levels;
  private final Deque<Written> written = new ArrayDeque<>();

  private KernelGenerator(Program program, KernelTarget target) {
    this.target = target;
    this.levels = new Levels(program);
  }

  public static KernelPlan generate(Program program, KernelTarget target) {
    return new KernelGenerator(program, target).plan(program.results());
  }

  private KernelPlan plan(List<Sink.Store> results) {
    List<PositionCount> extents = results.stream().map(levels::extent).toList();
    results.stream().filter(store -> !isConstantBit(store)).forEach(levels::fill);
    writeAll();

    HeapLayout heap = levels.heap();
    StageTable table =
        new StageTable(written.stream().flatMap(pass -> pass.stages().stream()).toList(), heap);
    List<Command> commands = new ArrayList<>();
    for (Written each : written) {
      Level.Pass pass = each.pass();
      each.stages().forEach(stage -> commands.add(table.add(stage)));
      commands.addAll(pass.after());
      if (!pass.measured().isEmpty()) {
        commands.add(new Command.Measure(List.copyOf(pass.measured())));
      }
    }
    List<KernelPlan.Output> outputs = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      outputs.add(output(results.get(i), extents.get(i)));
    }
    return new KernelPlan(
        table.source(target), heap.cells(), heap.inputs(), heap.columns(), commands, outputs);
  }

  private static boolean isConstantBit(Sink.Store store) {
    return store.storage() == Storage.BIT && store.value().isConstant();
  }

  private KernelPlan.Output output(Sink.Store store, PositionCount extent) {
    if (isConstantBit(store)) {
      return new KernelPlan.Output(store, extent, null, List.of());
    }
    List<HeapColumn> columns = levels.fill(store);
    return new KernelPlan.Output(
        store, extent, columns.getLast(), levels.isReadBack(store) ? List.of() : columns);
  }

  private void writeAll() {
    Level rows = levels.rows();
    int last = rows.lastPass();
    for (Level elements : levels.elements()) {
      last = Math.max(last, rows.passes().of(elements.loop()));
    }
    for (int pass = last; pass >= 0; pass--) {
      for (Level elements : levels.elements().reversed()) {
        if (rows.passes().of(elements.loop()) == pass) {
          writeEveryPass(elements);
        }
      }
      write(rows, pass);
    }
    writeEveryPass(levels.call());
  }

  private void writeEveryPass(Level level) {
    for (int pass = level.lastPass(); pass >= 0; pass--) {
      write(level, pass);
    }
  }

  private void write(Level level, int number) {
    Level.Pass pass = level.take(number);
    List<Stage> stages =
        split(pass.effects()).stream()
            .map(effects -> StageWriter.write(levels, level, number, effects))
            .toList();
    written.addFirst(new Written(stages, pass));
  }

  /// Cuts effects into as few stages as hold their flags and reductions.
  private List<List<ItemEffect>> split(List<ItemEffect> effects) {
    List<List<ItemEffect>> stages = new ArrayList<>();
    int flags = 0;
    int slots = 0;
    for (ItemEffect effect :
        effects.stream().sorted(Comparator.comparingInt(ItemEffect::order)).toList()) {
      int ownFlags = effect instanceof ItemEffect.Flag ? 1 : 0;
      int ownSlots = effect instanceof ItemEffect.Reduce ? 1 : 0;
      if (stages.isEmpty() || flags + ownFlags > Long.SIZE || slots + ownSlots > target.slots()) {
        stages.add(new ArrayList<>());
        flags = 0;
        slots = 0;
      }
      stages.getLast().add(effect);
      flags += ownFlags;
      slots += ownSlots;
    }
    return stages;
  }
}
