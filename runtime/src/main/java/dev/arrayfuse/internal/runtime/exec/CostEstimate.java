package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.hof.hash.LookupTable;
import dev.arrayfuse.internal.hof.hash.Table;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.runtime.compile.Uses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/// What some fragments do for each row, each element, each element of an element, and so on.
public final class CostEstimate {
  /// What the reference evaluator spends on an element, in SIMD operations.
  private static final double INTERPRETED_OPERATIONS = 500;

  /// Strings are read a byte or a word at a time.
  private static final double OPERATIONS_PER_TEXT_BYTE = 8;

  /// The totals for some rows.
  ///
  /// @param ordered those of the operations that only different rows can do side by side
  public record Amount(
      double rows, double operations, double ordered, double bytesIn, double bytesOut) {
    public double bytes() {
      return bytesIn + bytesOut;
    }

    public Amount times(double factor) {
      return new Amount(
          rows * factor,
          operations * factor,
          ordered * factor,
          bytesIn * factor,
          bytesOut * factor);
    }
  }

  private static final class Level {
    double operations;
    double ordered;
    double bytesIn;
    double bytesOut;

    /// How long its arrays usually are, if they are the matches of a lookup.
    double matches;
  }

  private final List<Level> levels = new ArrayList<>();
  private int[] slots = {};
  private int waits;

  private boolean readsText;

  private CostEstimate() {}

  /// That of a fused program.
  ///
  /// @param tables the hash table in a slot, if it has one that the plan knows
  public static CostEstimate of(
      Program program, List<Field> columns, IntFunction<@Nullable Table> tables) {
    CostEstimate cost = new CostEstimate();
    List<Source.Input> inputs =
        program.inputs().stream().filter(input -> !input.equals(Source.Input.FIRST_ROW)).toList();
    cost.slots = inputs.stream().mapToInt(Source.Input::slot).distinct().toArray();
    for (Source.Input input : inputs) {

      if (input.slot() < columns.size()) {
        cost.add(input, columns.get(input.slot()).type());
      }
    }
    for (Sink.Store store : program.results()) {
      double kept = store.keep().isConstant(1) ? 1 : 0.5;
      cost.level(store.over().depth() - 1).bytesOut += kept * store.storage().bits() / 8;
    }
    cost.waits = 2;
    for (Loop loop : program.rows().withInner()) {
      cost.add(loop);
      if (!loop.domain().isRows()
          && loop.domain().length().source() instanceof Source.Input lengths
          && tables.apply(lengths.slot()) instanceof LookupTable table
          && lengths.path().getFirst() == Table.MATCHES) {
        Level level = cost.level(loop.domain().depth() - 1);
        level.matches = Math.max(level.matches, table.usualMatches());
      }
    }
    return cost;
  }

  private void add(Source.Input input, DataType column) {
    DataType type = column;
    int depth = 0;
    for (int child : input.path()) {
      type = type instanceof DataType.MapOf map ? Types.entries(map) : type;
      if (!Types.isNested(type)) {
        readsText = true;
        return;
      }
      depth += type instanceof DataType.Array ? 1 : 0;
      type = Types.children(type).get(child);
    }
    if (input.part() == Source.Part.ADDRESS) {
      readsText = true;
    } else {
      level(depth).bytesIn += input.storage().bits() / 8.0;
    }
  }

  private void add(Loop loop) {
    Level level = level(loop.domain().depth() - 1);
    long steps = loop.steps().stream().filter(Step.Compute.class::isInstance).count();
    level.operations += (double) steps + loop.sinks().size();
    if (loop.sinks().stream().anyMatch(Sink.Fold.class::isInstance)) {
      level.ordered += (double) steps;
    }
    waits += 2;
  }

  static CostEstimate interpreted(Uses uses) {
    CostEstimate cost = new CostEstimate();
    cost.slots = uses.slots().stream().toArray();
    cost.readsText = true;
    for (int depth = 0; depth < 2; depth++) {
      cost.level(depth).operations = INTERPRETED_OPERATIONS * (1 + uses.lambdas());
      cost.level(depth).bytesOut = Long.BYTES * (1.0 + uses.lambdas());
    }
    return cost;
  }

  static CostEstimate sum(List<CostEstimate> parts) {
    CostEstimate sum = new CostEstimate();
    BitSet slots = new BitSet();
    for (CostEstimate part : parts) {
      Arrays.stream(part.slots).forEach(slots::set);
      sum.waits += part.waits;

      sum.readsText |= part.readsText;
      for (int depth = 0; depth < part.levels.size(); depth++) {
        Level level = part.levels.get(depth);
        sum.level(depth).operations += level.operations;
        sum.level(depth).ordered += level.ordered;
        sum.level(depth).bytesIn += level.bytesIn;
        sum.level(depth).bytesOut += level.bytesOut;
        sum.level(depth).matches = Math.max(sum.level(depth).matches, level.matches);
      }
    }
    sum.slots = slots.stream().toArray();
    return sum;
  }

  private Level level(int depth) {
    while (levels.size() <= Math.max(depth, 0)) {
      levels.add(new Level());
    }
    return levels.get(Math.max(depth, 0));
  }

  /// The columns and parameters that are read.
  public int[] slots() {
    return slots;
  }

  /// The operations in the program's text.
  public double steps() {
    return levels.stream().mapToDouble(level -> level.operations).sum();
  }

  /// About how many launches and transfers a device must wait for.
  public int waits() {
    return waits;
  }

  public Amount amount(RowRange range) {
    return amount(range.input(), range.from(), range.to());
  }

  public Amount amount(InputBatch input, int from, int to) {
    return amount(
        to - from,
        depth -> input.listLength(slots, from, to, depth),
        readsText ? input.textBytes(slots, from, to) : 0);
  }

  /// For rows in which every list has that length.
  public Amount amount(double rows, double listLength) {
    return amount(rows, _ -> listLength, 0);
  }

  private Amount amount(double rows, IntToDoubleFunction listLength, double textBytes) {
    double positions = rows;
    double operations = textBytes * OPERATIONS_PER_TEXT_BYTE;
    double ordered = 0;
    double bytesIn = textBytes;
    double bytesOut = 0;
    for (int depth = 0; depth < levels.size(); depth++) {
      Level level = levels.get(depth);
      positions *= depth == 0 ? 1 : Math.max(level.matches, listLength.applyAsDouble(depth - 1));
      operations += positions * level.operations;
      ordered += positions * level.ordered;
      bytesIn += positions * level.bytesIn;
      bytesOut += positions * level.bytesOut;
    }
    return new Amount(rows, operations, ordered, bytesIn, bytesOut);
  }
}
