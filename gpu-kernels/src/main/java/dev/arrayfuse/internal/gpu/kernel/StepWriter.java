package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.backend.RowBlocks;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Defines the values that a stage's effects have used, walking the loops backwards as [Code]
/// needs.
final class StepWriter {
  /// Where the steps of a loop get their values from.
  ///
  /// @param level null in a loop that only ever runs serially
  /// @param earlier whether an earlier stage can provide a value
  /// @param isFold whether each work-item walks its own row's elements
  private record Scope(@Nullable Level level, Predicate<Value> earlier, boolean isFold) {
    static final Scope SERIAL = new Scope(null, _ -> false, false);
  }

  private final Levels levels;
  private final Code code;
  private final Map<Sink, SinkVariables> accumulators = new HashMap<>();
  private final Map<Sink.Store, List<Supplier<String>>> storeActions = new HashMap<>();

  /// Whether the current loop over a row's elements needs their positions among all elements.
  private boolean usesElement;

  StepWriter(Levels levels, Code code) {
    this.levels = levels;
    this.code = code;
  }

  /// Has a statement written where a serial loop feeds that store.
  void onStore(Sink.Store store, Supplier<String> statement) {
    storeActions.computeIfAbsent(store, _ -> new ArrayList<>()).add(statement);
  }

  void write(Level level, int pass) {
    steps(level.loop(), new Scope(level, value -> level.passes().of(value) < pass, false));
    for (Level outer = level.outer(); outer != null; outer = outer.outer()) {
      steps(outer.loop(), new Scope(outer, _ -> true, false));
    }
  }

  /// Returns the declarations that must come before the loop, if it is serial.
  private List<String> steps(Loop loop, Scope scope) {
    List<String> declarations = new ArrayList<>();
    int inner = loop.domain().isRows() ? levels.elements().size() : 0;
    for (Step step : loop.steps().reversed()) {
      switch (step) {
        case Step.Compute(Value value) -> {
          if (code.needs(value) && !load(value, scope)) {
            compute(value, scope, declarations);
          }
        }
        case Loop nested -> {
          List<Value> results = new ArrayList<>();
          for (Value result : nested.results()) {
            if (code.needs(result) && !load(result, scope)) {
              results.add(result);
            }
          }
          if (loop.domain().isRows()) {
            finish(levels.elements().get(--inner), results);
          } else if (!nested.domain().isRows()) {
            serial(nested, results, Scope.SERIAL, "");
          }
        }
      }
    }
    return declarations;
  }

  private boolean load(Value value, Scope scope) {
    Level level = scope.level();
    if (level == null || levels.facts().isCheap(value) || !scope.earlier().test(value)) {
      return false;
    }
    code.define(
        value, Spelling.read(level.column(value).cell(), value.lane().storage(), position(level)));
    return true;
  }

  private String position(Level level) {
    usesElement |= level.isElements();
    return level.isElements() ? "element" : Spelling.index(level.loop().domain());
  }

  private void compute(Value value, Scope scope, List<String> declarations) {
    String index = Spelling.index(value.domain());
    Value run = value.runStart();
    if (scope.isFold() && run != null && RowBlocks.serve(value.source(), run)) {
      code.define(value, fromBlocks(value, index));
      return;
    }
    String expression =
        switch (value.node()) {
          case Node.Index _ -> index;
          case Node.Read(Source source, Value start) ->
              read(source, start.isConstant(0) ? index : code.use(start) + " + " + index);
          case Node.Gather(Source source, Value position) -> gather(source, code.use(position));
          case Node.Apply apply -> Spelling.apply(apply, code::use);
          case Node.State(Sink.Fold fold, int slot) -> accumulator(fold).slot(slot);
          case Node.Scan(Value addend) -> {
            Level level = scope.level();
            if (level != null && !levels.facts().isOrdered(value)) {
              yield scanned(level, addend);
            }
            String sum = code.newVariable("scan");
            declarations.add("i32 " + sum + " = 0;");
            code.prepend("%s = add_i32(%1$s, %s);".formatted(sum, code.use(addend)));
            yield sum;
          }
          case Node.Find(Value table, List<Value> key) ->
              "find_word(%s, %s)"
                  .formatted(
                      array(Objects.requireNonNull(table.source())), code.use(key.getFirst()));
          case Node.Constant _,
              Node.Listed _,
              Node.Result _,
              Node.Invoke _,
              Node.Reported _,
              Node.Span _ ->
              throw new IllegalStateException("no kernel computes " + value);
        };
    code.define(value, expression);
  }

  private String scanned(Level level, Value addend) {
    Prefix prefix = level.prefix(addend);
    return level.isElements()
        ? "sub_i32(" + prefix.before(position(level)) + ", " + prefix.before("element - i2") + ")"
        : prefix.before(position(level));
  }

  private KernelPlan.Input plain(Source.Input input) {
    return levels.heap().input(input, KernelPlan.Form.PLAIN);
  }

  private String array(Source source) {
    return switch (source) {
      case Source.Input input -> plain(input).array();
      case Sink.Store store ->
          "IN(%s, %s)".formatted(Spelling.type(store.storage()), levels.readBack(store).cell());
    };
  }

  private String read(Source source, String position) {
    if (source.storage() != Storage.BIT) {
      return array(source) + "[" + position + "]";
    }
    return switch (source) {
      case Source.Input input ->
          "bit_at(%s, table[%s], %s)"
              .formatted(plain(input).buffer(), plain(input).cell(), position);
      case Sink.Store store ->
          "bit_at(in, 8 * table[%s], %s)".formatted(levels.readBack(store).cell(), position);
    };
  }

  /// Neighbouring work-items then read neighbouring values.
  private String fromBlocks(Value load, String index) {
    Source.Input source = (Source.Input) Objects.requireNonNull(load.source());
    KernelPlan.Input values = levels.heap().input(source, KernelPlan.Form.BLOCKS);
    KernelPlan.Input starts = levels.heap().input(source, KernelPlan.Form.BLOCK_STARTS);
    String position =
        "%s[row] + %s * table[%s]".formatted(starts.array(), index, starts.sizeCell());
    String read = values.array() + "[" + position + "]";
    return load.node() instanceof Node.Read
        ? read
        : "(u64) (%s) < (u64) table[%s] ? %s : 0".formatted(position, values.sizeCell(), read);
  }

  private String gather(Source source, String position) {
    int count =
        switch (source) {
          case Source.Input input -> plain(input).sizeCell();
          case Sink.Store store -> levels.extent(store).cell();
        };
    return "(u32) "
        + position
        + " < (u32) table["
        + count
        + "] ? "
        + read(source, position)
        + " : 0";
  }

  /// A row's share of a loop over its elements: it collects the pieces of the reductions, and runs
  /// what must keep its order.
  private void finish(Level level, List<Value> results) {
    List<Value> folds = new ArrayList<>();
    List<Value> checked = new ArrayList<>();
    for (Value result : results) {
      switch (sink(result)) {
        case Sink.Reduce reduce -> code.define(result, reduced(level, reduce));
        case Sink.FirstOverflow _ -> checked.add(result);
        case Sink.Fold _ -> folds.add(result);
        case Sink.Store _, Sink.Arrange _ ->
            throw new IllegalStateException("no kernel computes " + result);
      }
    }
    Predicate<Value> earlier =
        value -> !levels.facts().isOrdered(value) && !levels.facts().suitsAFold(value);
    serial(level.loop(), folds, new Scope(level, earlier, true), "");
    serial(
        level.loop(),
        checked,
        new Scope(level, earlier, false),
        checked.stream()
            .map(result -> mayOverflow(level, (Sink.FirstOverflow) sink(result)))
            .collect(Collectors.joining(" | ")));
  }

  private String reduced(Level level, Sink.Reduce reduce) {
    Prefix offsets = level.offsets();
    Prefix ranks = level.existingPrefix(reduce.operand());
    if (reduce.reduction() == Reduction.COUNT && ranks != null) {
      return ranks.before(offsets.before("row + 1")) + " - " + ranks.before(offsets.before("row"));
    }
    String whole = reduceRow(level, reduce, SinkVariables.identity(reduce));
    return reduce.reduction() == Reduction.ANY
        ? "(i32) (" + whole + " >> " + level.reduction(reduce).sinks().indexOf(reduce) + " & 1)"
        : "(" + Spelling.type(reduce.reduction().result(reduce.operand().lane())) + ") " + whole;
  }

  private String mayOverflow(Level level, Sink.FirstOverflow sum) {
    return "may_overflow(%s, %s, %s)"
        .formatted(code.use(sum.start()), reduceRow(level, sum, "0"), Spelling.limit(sum.range()));
  }

  private static String reduceRow(Level level, Sink sink, String identity) {
    ItemEffect.Reduce effect = level.reduction(sink);
    return "reduce_row(%s, %s, IN(i64, %s), %s, row)"
        .formatted(
            effect.combiner().macro(), identity, effect.column().cell(), level.offsets().array());
  }

  /// Writes a `for` loop, if any of its results or stores is wanted.
  ///
  /// @param condition unless empty, the loop is skipped where this is false
  private void serial(Loop loop, List<Value> results, Scope scope, String condition) {
    if (results.isEmpty()
        && (scope.level() != null
            || StepInputs.filledBy(loop).noneMatch(storeActions::containsKey))) {
      return;
    }
    Map<Sink, SinkVariables> own = new LinkedHashMap<>();
    for (Value result : results) {
      SinkVariables accumulator =
          own.computeIfAbsent(sink(result), sink -> new SinkVariables(sink, code.newVariable("s")));
      code.define(result, accumulator.slot(((Node.Result) result.node()).slot()));
    }
    accumulators.putAll(own);
    code.prepend("}");
    own.values().forEach(accumulator -> code.prepend(accumulator.updates(code)));
    for (Sink sink : loop.sinks()) {
      if (sink instanceof Sink.Store store) {
        storeActions.getOrDefault(store, List.of()).forEach(action -> code.prepend(action.get()));
      }
    }
    usesElement &= scope.level() == null;
    List<String> declarations = steps(loop, scope);
    String index = Spelling.index(loop.domain());
    Level level = scope.level();
    if (level != null && usesElement) {
      code.prepend("i32 element = " + level.offsets().before("row") + " + " + index + ";");
    }
    code.prepend(
        (condition.isEmpty() ? "" : "if (" + condition + ") ")
            + "for (i32 %s = 0; %1$s < %s; %1$s++) {"
                .formatted(index, code.use(loop.domain().length())));
    code.prepend(declarations);
    own.values().forEach(accumulator -> code.prepend(accumulator.declarations(code)));
  }

  private SinkVariables accumulator(Sink sink) {
    return Objects.requireNonNull(accumulators.get(sink), "a state is read outside its fold");
  }

  private static Sink sink(Value result) {
    return ((Node.Result) result.node()).sink();
  }
}
