package dev.arrayfuse.internal.runtime;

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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Outputs that the reference evaluator computes a row at a time.
final class ReferenceStage implements Stage {
  /// Boxed values take several times their size in Arrow, so only this much is boxed at once.
  private static final double RANGE_BYTES = 4 << 20;

  private final Projection projection;
  private final List<Integer> outputs;
  private final List<Shape> shapes;
  private final int lambdas;
  private final Work work;

  ReferenceStage(Projection projection, List<Integer> outputs, List<Shape> shapes) {
    Uses uses = Uses.of(projection, outputs);
    this.projection = projection;
    this.outputs = outputs;
    this.shapes = shapes;
    this.lambdas = uses.lambdas();
    this.work = Work.interpreted(uses);
  }

  @Override
  public Backend backend() {
    return Backend.REFERENCE;
  }

  @Override
  public List<Integer> outputs() {
    return outputs;
  }

  @Override
  public int lambdas() {
    return lambdas;
  }

  @Override
  public Work work() {
    return work;
  }

  @Override
  public Computed run(Job job) {
    Work.Amount amount = work.amount(job.input(), job.from(), job.to());
    double shares = job.workers() == 1 ? 1 : CostModel.shares(amount, job.workers());
    int[] cuts =
        job.input()
            .cut(
                work.slots(), job.from(), job.to(), Math.max(shares, amount.bytes() / RANGE_BYTES));
    Computed[] ranges = new Computed[cuts.length - 1];
    AtomicInteger stopRow = new AtomicInteger(job.to());
    Crew.forEach(
        job.workers(),
        ranges.length,
        i ->
            ranges[i] =
                Stacks.deep(
                    () -> job.journal().recording(() -> run(job, cuts[i], cuts[i + 1], stopRow))));
    return ranges.length == 1 ? ranges[0] : join(job, cuts, ranges);
  }

  /// @param stopRow the first row known to have failed, if the rows after such a one do not matter
  private Computed run(Job job, int from, int to, AtomicInteger stopRow) {
    int rows = to - from;
    long failed = clearBits(rows, job.memory());
    long kept = clearBits(rows, job.memory());
    @Nullable Object[][] values = new Object[outputs.size()][rows];
    try (Workspace scratch = new Workspace(job.memory().allocator())) {
      RowReader reader = new RowReader(projection, job.input(), from, to, scratch);
      reader.check(work.slots());
      for (int i = 0; i < rows && from + i < stopRow.get(); i++) {
        try {
          RowReader.Row row = reader.row(from + i);
          if (row.isKept()) {
            Native.putBit(kept, i, true);
            for (int output = 0; output < values.length; output++) {
              values[output][i] = row.output(outputs.get(output));
            }
          }
        } catch (SqlException wordedByReplay) {
          Native.putBit(failed, i, true);
          if (job.onFailure() != Job.OnFailure.REJECT) {
            stopRow.accumulateAndGet(from + i, Math::min);
          }
        }
      }
    }
    List<Column> columns = new ArrayList<>();
    for (int output = 0; output < values.length; output++) {
      columns.add(Boxed.column(shapes.get(output), Arrays.asList(values[output]), job.memory()));
    }
    return new Computed(outputs, columns, failed, projection.filter() == null ? 0 : kept);
  }

  private Computed join(Job job, int[] cuts, Computed[] ranges) {
    long failed = clearBits(job.rows(), job.memory());
    long kept = projection.filter() == null ? 0 : clearBits(job.rows(), job.memory());
    for (int i = 0; i < ranges.length; i++) {
      int rows = cuts[i + 1] - cuts[i];
      Bits.copy(ranges[i].failed(), 0, failed, cuts[i] - job.from(), rows);
      if (kept != 0) {
        Bits.copy(ranges[i].kept(), 0, kept, cuts[i] - job.from(), rows);
      }
    }
    List<Column> columns = new ArrayList<>();
    for (int output = 0; output < outputs.size(); output++) {
      List<Piece> pieces = new ArrayList<>();
      for (Computed range : ranges) {
        Column column = range.columns().get(output);
        pieces.add(new Piece(column, Selection.range(0, column.count())));
      }
      columns.add(new Copier(job.memory(), Copier.Sharing.MEMORY).join(shapes.get(output), pieces));
    }
    return new Computed(outputs, columns, failed, kept);
  }

  private static long clearBits(int count, Workspace memory) {
    long bits = memory.scratch((count + 7L) / 8);
    Bits.fill(bits, 0, count, false);
    return bits;
  }
}
