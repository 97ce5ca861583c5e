package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.internal.columnar.ArrowErrors;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.ColumnException;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Copier.Piece;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.function.user.Journal;
import dev.arrayfuse.internal.runtime.Intake.Taken;
import dev.arrayfuse.internal.runtime.Job.OnFailure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// Consecutive rows of a stream, which one worker carries through the whole plan.
final class Morsel implements AutoCloseable {
  /// The rows `[from, to)` of a batch.
  record Slice(Taken batch, int from, int to) {
    /// Slices are closed in order, so the last of a batch frees it.
    void close() {
      if (to == batch.input().rows()) {
        batch.memory().close();
      }
    }
  }

  private final List<Slice> slices;
  private final boolean isForDevice;
  private final Workspace memory;
  private final Deque<Outcome> outcomes = new ArrayDeque<>(2);

  Morsel(List<Slice> slices, boolean isForDevice, BufferAllocator allocator) {
    this.slices = slices;
    this.isForDevice = isForDevice;
    this.memory = new Workspace(allocator);
  }

  boolean isForDevice() {
    return isForDevice;
  }

  Map<Long, Column> dictionaries() {
    return slices.getFirst().batch().dictionaries();
  }

  /// The next outcome, once it has run. There are several only if one would have been too large.
  @Nullable Outcome poll() {
    return outcomes.poll();
  }

  boolean isDrained() {
    return outcomes.isEmpty();
  }

  /// @param isTaken whether a column is alive in the batches
  void run(Query query, OnFailure onFailure, IntPredicate isTaken) {
    Slice first = slices.getFirst();
    long rows = 0;
    for (Slice slice : slices) {
      rows += slice.to() - slice.from();
    }
    Journal journal = new Journal(first.batch().input().firstRow() + first.from(), rows);
    if (slices.size() > 1) {
      try {
        Input merged = merged(isTaken);
        run(query, onFailure, journal, merged, 0, merged.rows());
        return;
      } catch (ColumnException e) {
        rethrowUnlessTooLarge(e);
        outcomes.clear();
        memory.close();
      }
    }
    for (Slice slice : slices) {
      run(query, onFailure, journal, slice.batch().input(), slice.from(), slice.to());
    }
  }

  private void run(
      Query query, OnFailure onFailure, Journal journal, Input input, int from, int to) {
    try {
      outcomes.add(Evaluation.run(query, new Job(input, from, to, 1, onFailure, memory, journal)));
    } catch (ColumnException e) {
      rethrowUnlessTooLarge(e);
      if (to - from == 1) {
        throw e;
      }
      int middle = input.cut(query.router().work().slots(), from, to, 2)[1];
      run(query, onFailure, journal, input, from, middle);
      run(query, onFailure, journal, input, middle, to);
    }
  }

  private Input merged(IntPredicate isTaken) {
    Slice first = slices.getFirst();
    Input sample = first.batch().input();
    Copier copier = new Copier(memory, Copier.Sharing.DICTIONARIES);
    List<Column> columns = new ArrayList<>(sample.columns());
    for (int column = 0; column < columns.size(); column++) {
      if (isTaken.test(column)) {
        List<Piece> pieces = new ArrayList<>();
        for (Slice slice : slices) {
          Selection rows = Selection.range(slice.from(), slice.to() - slice.from());
          pieces.add(new Piece(slice.batch().input().columns().get(column), rows));
        }
        columns.set(column, copier.join(columns.get(column).shape(), pieces));
      }
    }
    int rows =
        ArrowErrors.checkedCount(
            slices.stream().mapToLong(slice -> slice.to() - slice.from()).sum());
    return new Input(
        columns, rows, sample.firstRow() + first.from(), false, sample.arguments(), memory);
  }

  @Override
  public void close() {
    memory.close();
    slices.forEach(Slice::close);
  }

  private static void rethrowUnlessTooLarge(ColumnException e) {
    if (!e.isTooLarge()) {
      throw e;
    }
  }
}
