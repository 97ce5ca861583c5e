package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// A loop that gets a work-item for each position, and the work that has been asked of it.
///
/// Stages are written last to first. Each asks earlier passes for what it reads, so that nothing is
/// computed or kept that nobody uses.
final class Level {
  /// @param after the scans and packs of what the effects wrote
  /// @param measured the totals that the host must then read
  record Pass(
      List<ItemEffect> effects, List<Command> after, List<PositionCount.Measured> measured) {
    Pass() {
      this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }
  }

  /// Stores of an inner domain that keep the same positions are counted once.
  private record Kept(Domain over, Value keep) {}

  private record Counted(Prefix prefix, int pass) {}

  private final Loop loop;
  private final @Nullable Level outer;
  private final HeapLayout heap;
  private final Passes passes;
  private final TreeMap<Integer, Pass> pending = new TreeMap<>();
  private final Map<Value, HeapColumn> columns = new HashMap<>();
  private final Map<Value, Prefix> prefixes = new HashMap<>();
  private final Map<Kept, Counted> counts = new HashMap<>();
  private final Map<Sink, ItemEffect.Reduce> reductions = new HashMap<>();
  private final Map<Integer, ItemEffect.Reduce> sharedAnys = new HashMap<>();
  private int firstTaken = Integer.MAX_VALUE;

  Level(Loop loop, @Nullable Level outer, HeapLayout heap) {
    this.loop = loop;
    this.outer = outer;
    this.heap = heap;
    this.passes = new Passes(loop);
  }

  Loop loop() {
    return loop;
  }

  @Nullable Level outer() {
    return outer;
  }

  Passes passes() {
    return passes;
  }

  boolean isElements() {
    return loop.domain().depth() == 2;
  }

  PositionCount extent() {
    if (loop.domain().isCall()) {
      return new PositionCount(KernelPlan.ONE_CELL, new PositionCount.One());
    }
    if (loop.domain().isRows()) {
      return new PositionCount(KernelPlan.ROWS_CELL, new PositionCount.Rows());
    }
    PositionCount extent = heap.extent(loop.domain(), offsets().totalCell());
    if (extent.limit() instanceof PositionCount.Measured measured) {
      Level rows = Objects.requireNonNull(outer);
      rows.measure(rows.passes.of(loop.domain().length()), measured);
    }
    return extent;
  }

  /// Where each row's elements start among all of them.
  Prefix offsets() {
    return Objects.requireNonNull(outer).prefix(loop.domain().length());
  }

  /// The column that keeps a value for later stages.
  HeapColumn column(Value value) {
    return columns.computeIfAbsent(
        value,
        _ -> {
          Storage storage = value.lane().storage();
          HeapColumn column = newValues(extent(), storage);
          add(passes.of(value), new ItemEffect.Write(value, storage, column));
          return column;
        });
  }

  Prefix prefix(Value addend) {
    return prefixes.computeIfAbsent(
        addend,
        _ -> {
          int pass = passes.of(addend);
          if (addend.lane() == Lane.BOOL) {
            HeapColumn bits = heap.newBitmap(extent());
            return scan(pass, new ItemEffect.Flag(addend, bits), heap.newBitmap(extent()));
          }
          HeapColumn sums = newSums();
          return scan(pass, new ItemEffect.Write(addend, Storage.I32, sums), sums);
        });
  }

  /// The prefix sums of that value, if something else needs them anyway.
  @Nullable Prefix existingPrefix(Value addend) {
    return prefixes.get(addend);
  }

  /// The effect that reduces a [Sink.Reduce]'s operand or a [Sink.FirstOverflow]'s magnitudes.
  ItemEffect.Reduce reduction(Sink sink) {
    return reductions.computeIfAbsent(
        sink,
        _ -> {
          int pass = passes.of(sink.operands().getLast());
          boolean any = sink instanceof Sink.Reduce reduce && reduce.reduction() == Reduction.ANY;
          ItemEffect.Reduce effect = any ? sharedAnys.get(pass) : null;
          if (effect == null || effect.sinks().size() == Long.SIZE) {
            effect = newReduction(sink);
            add(pass, effect);
          }
          if (any) {
            sharedAnys.put(pass, effect);
          }
          effect.sinks().add(sink);
          return effect;
        });
  }

  /// How many values a store of this level, or of a serial loop in it, ends up with.
  PositionCount extent(Sink.Store store) {
    if (!store.over().equals(loop.domain())) {
      int cell = counted(store).prefix().totalCell();
      return new PositionCount(cell, new PositionCount.Measured(cell));
    }
    return store.keep().isConstant(1)
        ? extent()
        : new PositionCount(prefix(store.keep()).totalCell(), extent().limit());
  }

  /// Has a store filled.
  ///
  /// @return the columns that this takes; the last holds the store as Arrow would
  List<HeapColumn> fill(Sink.Store store) {
    PositionCount extent = extent(store);
    boolean bits = store.storage() == Storage.BIT;
    int pass = passes.of(store.value());
    if (store.over().equals(loop.domain()) && store.keep().isConstant(1)) {
      HeapColumn column = bits ? heap.newBitmap(extent) : newValues(extent, store.storage());
      add(
          pass,
          bits
              ? new ItemEffect.Flag(store.value(), column)
              : new ItemEffect.Write(store.value(), store.storage(), column));
      return List.of(column);
    }
    HeapColumn values = newValues(extent, store.storage());
    if (store.over().equals(loop.domain())) {
      pass = Math.max(pass, passes.of(store.keep()) + 1);
      add(pass, new ItemEffect.Scatter(store, prefix(store.keep()), values));
    } else {
      Counted counted = counted(store);
      pass = Math.max(passes.of(store), counted.pass() + 1);
      add(pass, new ItemEffect.Append(store, counted.prefix(), values));
    }
    if (!bits) {
      return List.of(values);
    }
    // Neighbouring bits come from different work-groups, so each is written as a byte first.
    HeapColumn bitmap = heap.newBitmap(extent);
    pass(pass).after().add(new Command.Pack(values, bitmap));
    return List.of(values, bitmap);
  }

  /// The last pass that has work, or -1.
  int lastPass() {
    return pending.isEmpty() ? -1 : pending.lastKey();
  }

  /// Hands over the work of a pass. From now on, only earlier passes can be asked for more.
  Pass take(int number) {
    firstTaken = number;
    return Objects.requireNonNullElseGet(pending.remove(number), Pass::new);
  }

  private Counted counted(Sink.Store store) {
    return counts.computeIfAbsent(
        new Kept(store.over(), store.keep()),
        _ -> {
          int pass = passes.of(store);
          HeapColumn sums = newSums();
          Prefix prefix = scan(pass, new ItemEffect.Count(store, sums), sums);
          measure(pass, new PositionCount.Measured(prefix.totalCell()));
          return new Counted(prefix, pass);
        });
  }

  private ItemEffect.Reduce newReduction(Sink sink) {
    return new ItemEffect.Reduce(
        sink instanceof Sink.Reduce reduce ? Combiner.of(reduce.reduction()) : Combiner.SATURATING,
        new ArrayList<>(),
        heap.newColumn(extent(), HeapColumn.Shape.PIECES, Long.BYTES));
  }

  private Prefix scan(int pass, ItemEffect source, HeapColumn sums) {
    Prefix prefix = new Prefix(source.column(), sums, heap.newCell());
    add(pass, source);
    HeapColumn tiles = heap.newColumn(extent(), HeapColumn.Shape.TILES, Long.BYTES);
    pass(pass).after().add(new Command.Scan(source.column(), sums, tiles, prefix.totalCell()));
    return prefix;
  }

  private void measure(int pass, PositionCount.Measured limit) {
    List<PositionCount.Measured> measured = pass(pass).measured();
    if (!measured.contains(limit)) {
      measured.add(limit);
    }
  }

  private HeapColumn newValues(PositionCount extent, Storage storage) {
    return heap.newColumn(extent, HeapColumn.Shape.VALUES, (int) storage.bytes(1));
  }

  private HeapColumn newSums() {
    return heap.newColumn(extent(), HeapColumn.Shape.SUMS, Integer.BYTES);
  }

  private void add(int pass, ItemEffect effect) {
    pass(pass).effects().add(effect);
  }

  private Pass pass(int number) {
    if (number >= firstTaken) {
      throw new IllegalStateException("pass " + number + " is already written");
    }
    return pending.computeIfAbsent(number, _ -> new Pass());
  }
}
