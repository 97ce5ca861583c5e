package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.ir.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/// Writes the function that one work-item of a stage runs. It has no barriers: it leaves its flags
/// and the terms of its reductions for `stage.cl` to combine.
final class StageWriter {
  /// @param body the function, from its opening brace
  /// @param flags the bitmap for each bit of the function's result
  /// @param reductions one for each slot of local memory
  record Stage(
      Level level,
      PositionCount items,
      String body,
      List<HeapColumn> flags,
      List<ItemEffect.Reduce> reductions) {}

  private final Code code = new Code();
  private final StepWriter loops;
  private final List<String> declarations = new ArrayList<>();
  private final List<String> statements = new ArrayList<>();
  private final List<HeapColumn> flags = new ArrayList<>();
  private final List<ItemEffect.Reduce> reductions = new ArrayList<>();

  private StageWriter(Levels levels) {
    loops = new StepWriter(levels, code);
  }

  static Stage write(Levels levels, Level level, int pass, List<ItemEffect> effects) {
    return new StageWriter(levels).stage(level, pass, effects);
  }

  private Stage stage(Level level, int pass, List<ItemEffect> effects) {
    declarations.addAll(List.of("{", "u64 flags = 0;"));
    if (level.isElements()) {
      declarations.add("i32 element = item;");
    }
    effects.forEach(effect -> statements.add(statement(effect)));
    statements.removeIf(String::isEmpty);
    statements.addAll(List.of("return flags;", "}"));
    code.prepend(statements);
    loops.write(level, pass);
    code.prepend(declarations);
    return new Stage(level, level.extent(), code.text(), flags, reductions);
  }

  private String statement(ItemEffect effect) {
    return switch (effect) {
      case ItemEffect.Write write ->
          Spelling.write(write.column(), write.storage(), "item", code.use(write.value()));
      case ItemEffect.Flag flag -> {
        flags.add(flag.column());
        yield "flags |= (u64) " + code.use(flag.value()) + " << " + (flags.size() - 1) + ";";
      }
      case ItemEffect.Reduce reduce -> {
        reductions.add(reduce);
        yield "slots[" + (reductions.size() - 1) + " * GROUP] = " + terms(reduce.sinks()) + ";";
      }
      case ItemEffect.Scatter(Sink.Store store, Prefix kept, HeapColumn column) ->
          "if (bit_at(in, 8 * table[%s], item)) %s"
              .formatted(
                  kept.source().cell(),
                  Spelling.write(
                      column, store.storage(), kept.before("item"), code.use(store.value())));
      case ItemEffect.Count(Sink.Store store, HeapColumn column) -> {
        String count = code.newVariable("count");
        declarations.add("i64 " + count + " = 0;");
        loops.onStore(store, () -> count + " += " + code.use(store.keep()) + ";");
        // A count that does not fit must still make the total too large.
        yield "OUT(i32, " + column.cell() + ")[item] = (i32) min_i64(" + count + ", MAX_i32);";
      }
      case ItemEffect.Append(Sink.Store store, Prefix counts, HeapColumn column) -> {
        String next = code.newVariable("next");
        declarations.add("i32 " + next + " = " + counts.before("item") + ";");
        loops.onStore(
            store,
            () ->
                (store.keep().isConstant(1) ? "" : "if (" + code.use(store.keep()) + ") ")
                    + Spelling.write(
                        column, store.storage(), next + "++", code.use(store.value())));
        yield "";
      }
    };
  }

  private String terms(List<Sink> sinks) {
    if (sinks.size() == 1) {
      return SinkVariables.term(sinks.getFirst(), code::use);
    }
    StringJoiner bits = new StringJoiner(" | ");
    for (int bit = 0; bit < sinks.size(); bit++) {
      bits.add("(u64) " + SinkVariables.term(sinks.get(bit), code::use) + " << " + bit);
    }
    return bits.toString();
  }
}
