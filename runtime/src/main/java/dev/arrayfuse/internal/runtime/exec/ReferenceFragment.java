package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Copier.Piece;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.hof.arrow.Boxed;
import dev.arrayfuse.internal.runtime.compile.Uses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Outputs that the reference evaluator computes a row at a time.
public record ReferenceFragment(
    Projection projection, List<Integer> outputs, List<Shape> shapes, Uses uses, CostEstimate cost)
    implements Fragment {
  /// Boxed values take several times their size in Arrow, so only this much is boxed at once.
  private static final double PIECE_BYTES = 4 << 20;

  public static ReferenceFragment of(
      Projection projection, List<Integer> outputs, List<Shape> shapes) {
    Uses uses = Uses.of(projection, outputs);
    return new ReferenceFragment(projection, outputs, shapes, uses, CostEstimate.interpreted(uses));
  }

  @Override
  public Backend backend() {
    return Backend.REFERENCE;
  }

  @Override
  public int lambdas() {
    return uses.lambdas();
  }

  @Override
  public MarkedRows run(RowRange range) {
    CostEstimate.Amount amount = cost.amount(range);
    double shares = range.workers() == 1 ? 1 : CpuCosts.shares(amount, range.workers());
    int[] cuts =
        range
            .input()
            .cut(
                cost.slots(),
                range.from(),
                range.to(),
                Math.max(shares, amount.bytes() / PIECE_BYTES));
    MarkedRows[] pieces = new MarkedRows[cuts.length - 1];
    AtomicInteger stopRow = new AtomicInteger(range.to());
    TaskGroup.forEach(
        range.workers(),
        pieces.length,
        i ->
            pieces[i] =
                Stacks.withRoom(
                    uses.depth(),
                    () ->
                        range
                            .journal()
                            .recording(() -> run(range, cuts[i], cuts[i + 1], stopRow))));
    return pieces.length == 1 ? pieces[0] : join(range, cuts, pieces);
  }

  /// @param stopRow the first row known to have failed, if the rows after such a one do not matter
  private MarkedRows run(RowRange range, int from, int to, AtomicInteger stopRow) {
    int rows = to - from;
    long failed = clearBits(rows, range.memory());
    long kept = clearBits(rows, range.memory());
    @Nullable Object[][] values = new Object[outputs.size()][rows];
    try (Workspace scratch = new Workspace(range.memory().allocator())) {
      RowEvaluator reader = new RowEvaluator(projection, range.input(), from, to, scratch);
      reader.check(cost.slots());
      for (int i = 0; i < rows && from + i < stopRow.get(); i++) {
        try {
          RowEvaluator.Row row = reader.row(from + i);
          if (row.isKept()) {
            Native.putBit(kept, i, true);
            for (int output = 0; output < values.length; output++) {
              values[output][i] = row.output(outputs.get(output));
            }
          }
        } catch (SqlException wordedByReplay) {
          Native.putBit(failed, i, true);
          if (range.onFailure() != RowRange.OnFailure.REJECT) {
            stopRow.accumulateAndGet(from + i, Math::min);
          }
        }
      }
    }
    List<Column> columns = new ArrayList<>();
    for (int output = 0; output < values.length; output++) {
      columns.add(Boxed.column(shapes.get(output), Arrays.asList(values[output]), range.memory()));
    }
    return new MarkedRows(columns, failed, projection.filter() == null ? 0 : kept);
  }

  private MarkedRows join(RowRange range, int[] cuts, MarkedRows[] pieces) {
    long failed = clearBits(range.rows(), range.memory());
    long kept = projection.filter() == null ? 0 : clearBits(range.rows(), range.memory());
    for (int i = 0; i < pieces.length; i++) {
      int rows = cuts[i + 1] - cuts[i];
      Bits.copy(pieces[i].failed(), 0, failed, cuts[i] - range.from(), rows);
      if (kept != 0) {
        Bits.copy(pieces[i].kept(), 0, kept, cuts[i] - range.from(), rows);
      }
    }
    List<Column> columns = new ArrayList<>();
    for (int output = 0; output < outputs.size(); output++) {
      List<Piece> parts = new ArrayList<>();
      for (MarkedRows piece : pieces) {
        Column column = piece.columns().get(output);
        parts.add(new Piece(column, Selection.range(0, column.count())));
      }
      columns.add(
          new Copier(range.memory(), Copier.Sharing.MEMORY).join(shapes.get(output), parts));
    }
    return new MarkedRows(columns, failed, kept);
  }

  private static long clearBits(int count, Workspace memory) {
    long bits = memory.scratch((count + 7L) / 8);
    Bits.fill(bits, 0, count, false);
    return bits;
  }
}
