package dev.arrayfuse.internal.cpu.lanes;

import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.cpu.fused.VectorLoop;
import dev.arrayfuse.internal.cpu.instruction.Buffers;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.instruction.Window;
import dev.arrayfuse.internal.cpu.lanes.LaneRecipe.Operand;
import dev.arrayfuse.internal.cpu.primitive.Cells;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.hof.backend.RowBlocks;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Runs a [LanePlan] on the rows of one tile: a block of them at a time, and within that a stretch
/// of positions at a time, so that every fold finds the elements in the cache.
final class LaneSweep implements AutoCloseable {
  private final FoldGroup group;
  private final LanePlan plan;
  private final TileRows rows;
  private final List<Register> captures;
  private final List<BlockPool.Loan> loans = new ArrayList<>();
  private final Map<Operand, RowValues> values = new HashMap<>();
  private final Tile stretch = new Tile(1);

  /// The rows of the first block that come before the tile.
  private final int shift;

  private final int firstResidentRow;

  LaneSweep(
      FoldGroup group,
      LanePlan plan,
      TileRows rows,
      List<Register> captures,
      int firstResidentRow) {
    this.group = group;
    this.plan = plan;
    this.rows = rows;
    this.captures = captures;
    this.firstResidentRow = firstResidentRow;
    shift = firstResidentRow % RowBlocks.ROWS;
  }

  /// @param results one for each slot
  void run(Buffers buffers, Window[] sources, int vectorBits, List<Register> results) {
    long table = borrow((rows.longest + 1L) * plan.positionBytes());
    long shared = table + (rows.longest + 1L) * plan.lineBytes();
    plan.table()
        .run(
            captures.stream().mapToLong(capture -> capture.get(rows.example)).toArray(),
            sources,
            table,
            shared,
            rows.longest + 1);
    RunReader[] readers =
        plan.runs().stream().map(run -> reader(run, buffers, vectorBits)).toArray(RunReader[]::new);
    Part[] parts = new Part[plan.parts().size()];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = new Part(plan.parts().get(i), plan.trainees().get(i).loop());
    }
    boolean isLight = plan.isLight();
    long[] elements = new long[readers.length];
    for (int row = -shift; row < rows.count; row += RowBlocks.ROWS) {
      Interrupts.check();
      int length = rows.longestOfBlock(row);
      int step = isLight && areInBlocks(readers, row, length) ? Tile.CAPACITY : Stretch.POSITIONS;
      for (int from = 0; from < length; from += step) {
        stretch.size = Math.min(step, length - from);
        for (int i = 0; i < readers.length; i++) {
          elements[i] = readers[i].read(row, firstResidentRow + row, from, stretch);
        }
        for (Part part : parts) {
          part.run(row, table + (long) from * plan.lineBytes(), elements);
        }
      }
    }
    for (int slot = 0; slot < results.size(); slot++) {
      finish(slot, shared, results.get(slot));
    }
  }

  private boolean areInBlocks(RunReader[] readers, int row, int length) {
    for (RunReader reader : readers) {
      if (!reader.hasBlock(firstResidentRow + row, length)) {
        return false;
      }
    }
    return true;
  }

  private RunReader reader(LanePlan.Run run, Buffers buffers, int vectorBits) {
    boolean mayBeBlocked = group.isOverRows() && RowBlocks.serve(run.source(), run.start());
    return new RunReader(
        run,
        buffers.reader(run.source()),
        mayBeBlocked ? buffers.blocks((Source.Input) run.source()) : null,
        values(new Operand(LaneRecipe.Kind.CAPTURE, group.captures.indexOf(run.start()))).first(),
        borrow(RunReader.BYTES),
        vectorBits,
        plan.isLight());
  }

  /// One generated loop, bound to this tile's memory.
  private final class Part {
    private final VectorLoop loop;
    private final int rowsAtOnce;
    private final long[] slots;
    private final int[] widths;

    /// For each input, the number of its run, or else -1 and the address of its first row.
    private final int[] runs;

    private final long[] firsts;

    Part(LaneRecipe recipe, VectorLoop loop) {
      this.loop = loop;
      rowsAtOnce = recipe.lanes * recipe.ways;
      int count = recipe.inputs.size();
      slots = new long[LaneRecipe.FIXED_SLOTS + count];
      widths = new int[count];
      runs = new int[count];
      firsts = new long[count];
      for (int i = 0; i < count; i++) {
        Operand operand = recipe.operand(recipe.inputs.get(i));
        widths[i] = (int) LaneWriter.stored(recipe.inputs.get(i)).storage().bytes(1);
        runs[i] = operand.kind() == LaneRecipe.Kind.ELEMENT ? operand.index() : -1;
        firsts[i] = runs[i] < 0 ? values(operand).first() : 0;
      }
    }

    void run(int row, long lines, long[] elements) {
      slots[LaneRecipe.TABLE_SLOT] = lines;
      slots[LaneRecipe.CHOICE_SLOT] = lines;
      for (int lane = 0; lane < RowBlocks.ROWS; lane += rowsAtOnce) {
        for (int i = 0; i < runs.length; i++) {
          slots[LaneRecipe.FIXED_SLOTS + i] =
              (runs[i] < 0 ? firsts[i] + (long) row * widths[i] : elements[runs[i]])
                  + (long) lane * widths[i];
        }
        loop.run(slots, stretch);
      }
    }
  }

  private void finish(int slot, long shared, Register result) {
    FoldGroup.Slot own = group.slots.get(slot);
    Register start = capture(own.start());
    Register length = capture(group.lengths.get(own.loop()));
    int place = plan.sharedSlots().indexOf(slot);
    long first = shared + (long) place * Long.BYTES;
    long line = (long) plan.sharedSlots().size() * Long.BYTES;
    if (place >= 0 && !rows.hasEmpty && !plan.ending().get(own.loop())) {
      result.setUniform(
          Cells.get(LaneWriter.stored(own.start()).storage(), first + rows.longest * line, 0));
      return;
    }
    RowValues states = values(new Operand(LaneRecipe.Kind.STATE, slot));
    for (int row = 0; row < rows.count && (place >= 0 || rows.hasEmpty); row++) {
      long steps = length.get(row);
      if (steps == 0) {
        states.set(row, start.get(row));
      } else if (place >= 0) {
        states.set(row, Cells.get(states.storage(), first + steps * line, 0));
      }
    }
    states.copyTo(result, rows.count);
  }

  private RowValues values(Operand operand) {
    return values.computeIfAbsent(
        operand,
        _ -> {
          Register source =
              operand.kind() == LaneRecipe.Kind.STATE
                  ? capture(group.slots.get(operand.index()).start())
                  : captures.get(operand.index());
          long memory = borrow((rows.count + 3L * RowBlocks.ROWS) * Long.BYTES);
          return RowValues.of(source, rows.count, memory, shift);
        });
  }

  private Register capture(Value value) {
    return captures.get(group.captures.indexOf(value));
  }

  private long borrow(long bytes) {
    loans.add(BlockPool.SHARED.borrow(bytes));
    return loans.getLast().address();
  }

  @Override
  public void close() {
    loans.forEach(BlockPool.Loan::close);
  }
}
