package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.function.user.Journal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;

/// Has the rows that one plan marked as failed computed again by another.
public final class SecondOpinion {
  private SecondOpinion() {}

  /// The marked rows of `first`, each replaced by what `plan` gives for it.
  public static MarkedRows of(
      RowRange range, MarkedRows first, IntPredicate isUsed, Function<RowRange, MarkedRows> plan) {
    Workspace memory = range.memory();
    Selection doubted = Selection.ofBits(first.failed(), range.rows(), range.from(), memory);
    int count = doubted.count();
    if (count == 0) {
      return first;
    }
    List<Column> inputs = new ArrayList<>(range.input().columns());
    for (int i = 0; i < inputs.size(); i++) {
      inputs.set(i, isUsed.test(i) ? range.input().select(i, doubted, memory) : inputs.get(i));
    }
    InputBatch batch =
        new InputBatch(inputs, count, 0, 0, false, range.input().arguments(), memory);
    MarkedRows second =
        plan.apply(
            new RowRange(
                batch,
                0,
                count,
                range.workers(),
                RowRange.OnFailure.REJECT,
                memory,
                new Journal(0, count)));
    long positions = memory.scratch(4L * range.rows());
    for (int row = 0, next = 0; row < range.rows(); row++) {
      boolean isDoubted = Native.getBit(first.failed(), row);
      Native.putInt(positions + 4L * row, isDoubted ? range.rows() + next : row);
      if (isDoubted) {
        Native.putBit(first.failed(), row, Native.getBit(second.failed(), next));
        if (first.kept() != 0) {
          Native.putBit(first.kept(), row, Native.getBit(second.kept(), next));
        }
        next++;
      }
    }
    Copier copier = new Copier(memory, Copier.Sharing.MEMORY);
    Selection merged = Selection.ofPositions(positions, range.rows(), memory);
    List<Column> columns = new ArrayList<>();
    for (Column column : first.columns()) {
      List<Copier.Piece> both =
          List.of(
              new Copier.Piece(column, Selection.range(0, range.rows())),
              new Copier.Piece(second.columns().get(columns.size()), Selection.range(0, count)));
      columns.add(copier.select(copier.join(column.shape(), both), merged));
    }
    return new MarkedRows(columns, first.failed(), first.kept());
  }
}
