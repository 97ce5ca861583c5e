package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.Top;
import dev.arrayfuse.internal.runtime.compile.Query;
import dev.arrayfuse.internal.runtime.exec.RowRange.OnFailure;
import dev.arrayfuse.internal.runtime.order.Contest;
import dev.arrayfuse.internal.runtime.order.SortKeys;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/// Turns what a plan has computed into the rows that pass the filter and do not fail.
public final class Evaluation {
  private Evaluation() {}

  public static ResultRows empty(Query query, Workspace memory) {
    Copier copier = new Copier(memory, Copier.Sharing.MEMORY);
    return new ResultRows(
        query.outputs().shapes().stream().map(shape -> copier.join(shape, List.of())).toList(),
        0,
        null,
        null);
  }

  /// Adds the columns that pass through to the computed ones, which `marked` has.
  public static ResultRows survivors(Query query, RowRange range, MarkedRows marked) {
    int rows = range.rows();
    long failed = marked.failed();
    long kept = marked.kept();
    int firstFailed = failed == 0 ? rows : (int) Bits.nextSet(failed, 0, rows);
    ResultRows rejected = null;
    ArrayFuseException failure = null;
    if (firstFailed < rows && range.onFailure() == OnFailure.REJECT) {
      rejected = Replay.rejects(query, range, failed);
      kept =
          kept == 0
              ? range.combine(failed, failed, (bad, _) -> ~bad)
              : range.combine(kept, failed, (good, bad) -> good & ~bad);
    } else if (firstFailed < rows) {
      failure = Replay.error(query.projection(), range, firstFailed);
      if (range.onFailure() == OnFailure.RAISE) {
        throw failure;
      }
      rows = firstFailed;
    }
    Top top = query.projection().top();
    if (top != null && query.projection().generation() == null) {
      kept = best(top, outputs(query, marked.columns()), kept, rows, range.memory());
    }
    Selection ofRange = selection(kept, rows, 0, range.memory());
    Selection ofInput =
        range.from() == 0 ? ofRange : selection(kept, rows, range.from(), range.memory());
    return new ResultRows(
        columns(query, range, marked.columns(), ofRange, ofInput),
        ofRange.count(),
        rejected,
        failure);
  }

  /// Every output for those rows, which are counted from the range's first and from its input's.
  public static List<Column> columns(
      Query query, RowRange range, List<Column> computed, Selection ofRange, Selection ofInput) {
    List<Projection.Output> outputs = query.projection().outputs();
    Column[] columns = outputs(query, computed);
    Copier copier = new Copier(range.memory(), Copier.Sharing.MEMORY);
    boolean isWhole = ofRange.count() == range.rows();
    TaskGroup.forEach(
        !isWhole && CpuCosts.isWorthSharing((long) Long.BYTES * range.rows() * columns.length)
            ? range.workers()
            : 1,
        columns.length,
        output -> {
          int passed = outputs.get(output).passedColumn();
          if (passed >= 0) {
            columns[output] = range.input().select(passed, ofInput, range.memory());
          } else {
            Column survivors = isWhole ? columns[output] : copier.select(columns[output], ofRange);
            columns[output] = query.outputs().finish(output, survivors, range.memory());
          }
        });
    return Arrays.asList(columns);
  }

  /// The computed columns in their places, with gaps for the others.
  private static Column[] outputs(Query query, List<Column> computed) {
    List<Projection.Output> outputs = query.projection().outputs();
    Column[] columns = new Column[outputs.size()];
    Iterator<Column> next = computed.iterator();
    Arrays.setAll(columns, i -> outputs.get(i).passedColumn() < 0 ? next.next() : null);
    return columns;
  }

  /// Bits for only the best of the kept rows, so that no other is copied.
  private static long best(Top top, Column[] outputs, long kept, int rows, Workspace memory) {
    Selection candidates = selection(kept, rows, 0, memory);
    if (candidates.count() <= top.rows()) {
      return kept;
    }
    SortKeys keys = new SortKeys(top, Arrays.asList(outputs), candidates, memory);
    long best = memory.scratch((rows + 7L) / 8);
    Bits.fill(best, 0, rows, false);
    long row = -1;
    int passed = 0;
    for (int winner :
        Contest.winners(candidates.count(), top.rows(), (a, b) -> keys.compare(a, keys, b))) {
      for (; candidates.count() < rows && passed <= winner; passed++) {
        row = Bits.nextSet(kept, row + 1, rows);
      }
      Native.putBit(best, candidates.count() < rows ? row : winner, true);
    }
    return best;
  }

  private static Selection selection(long kept, int rows, int from, Workspace memory) {
    return kept == 0 ? Selection.range(from, rows) : Selection.ofBits(kept, rows, from, memory);
  }
}
