package dev.arrayfuse.internal.runtime.stream;

import dev.arrayfuse.internal.columnar.ArrowErrors;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.ColumnException;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Copier.Piece;
import dev.arrayfuse.internal.columnar.Dictionaries;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Generation;
import dev.arrayfuse.internal.expr.function.user.Journal;
import dev.arrayfuse.internal.runtime.exec.GeneratedRows;
import dev.arrayfuse.internal.runtime.exec.InputBatch;
import dev.arrayfuse.internal.runtime.exec.ResultRows;
import dev.arrayfuse.internal.runtime.exec.RowRange;
import dev.arrayfuse.internal.runtime.exec.RowRange.OnFailure;
import dev.arrayfuse.internal.runtime.place.Dispatcher;
import dev.arrayfuse.internal.runtime.stream.ReadAhead.Taken;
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
  private int workers = 1;
  private final Workspace memory;

  /// There are several only if one would have been too large.
  private final Deque<ResultRows> outputs = new ArrayDeque<>(2);

  private final @Nullable Generation generation;
  private final boolean keepsDictionaries;

  /// That of the batch that was made last.
  private final Workspace batchMemory;

  private @Nullable GeneratedRows generated;
  private @Nullable ResultRows ready;

  /// @param keepsDictionaries whether strings may stay indexes where the schema does not say so
  Morsel(
      List<Slice> slices,
      boolean isForDevice,
      @Nullable Generation generation,
      boolean keepsDictionaries,
      BufferAllocator allocator) {
    this.slices = slices;
    this.isForDevice = isForDevice;
    this.generation = generation;
    this.keepsDictionaries = keepsDictionaries;
    this.memory = new Workspace(allocator);
    this.batchMemory = new Workspace(allocator);
  }

  boolean isForDevice() {
    return isForDevice;
  }

  boolean isLent() {
    return slices.getFirst().batch().input().isLent();
  }

  Map<Long, Column> dictionaries() {
    return slices.getFirst().batch().dictionaries();
  }

  /// The next batch, once it has run. It lives until the one after it is asked for.
  ResultRows poll() {
    ResultRows batch = ready != null ? ready : makeBatch();
    ready = null;
    return batch;
  }

  private ResultRows makeBatch() {
    batchMemory.close();
    if (generation != null && (generated == null || !generated.hasNext())) {
      generated = new GeneratedRows(generation, outputs.remove(), memory);
    }
    ResultRows batch = generated == null ? outputs.remove() : generated.next(batchMemory);
    return keepsDictionaries ? batch : batch.decoded(batchMemory);
  }

  boolean isDrained() {
    return ready == null && outputs.isEmpty() && (generated == null || !generated.hasNext());
  }

  /// @param isTaken whether a column is alive in the batches
  void run(Dispatcher dispatcher, int ownWorkers, OnFailure onFailure, IntPredicate isTaken) {
    workers = ownWorkers;
    evaluate(dispatcher, onFailure, isTaken);
    ready = makeBatch();
  }

  private void evaluate(Dispatcher dispatcher, OnFailure onFailure, IntPredicate isTaken) {
    Slice first = slices.getFirst();
    long rows = slices.stream().mapToLong(slice -> slice.to() - slice.from()).sum();
    Journal journal = new Journal(first.batch().input().firstNumber() + first.from(), rows);
    if (slices.size() > 1) {
      try {
        InputBatch merged = merged(ArrowErrors.checkedCount(rows), isTaken);
        run(dispatcher, onFailure, journal, merged, 0, merged.rows());
        return;
      } catch (ColumnException e) {
        rethrowUnlessTooLarge(e);
        outputs.clear();
        memory.close();
      }
    }
    for (Slice slice : slices) {
      run(dispatcher, onFailure, journal, slice.batch().input(), slice.from(), slice.to());
    }
  }

  private void run(
      Dispatcher dispatcher,
      OnFailure onFailure,
      Journal journal,
      InputBatch input,
      int from,
      int to) {
    try {
      outputs.add(
          dispatcher.evaluate(new RowRange(input, from, to, workers, onFailure, memory, journal)));
    } catch (ColumnException e) {
      rethrowUnlessTooLarge(e);
      if (to - from == 1) {
        throw e;
      }
      int middle = input.cut(dispatcher.cost().slots(), from, to, 2)[1];
      run(dispatcher, onFailure, journal, input, from, middle);
      run(dispatcher, onFailure, journal, input, middle, to);
    }
  }

  private InputBatch merged(int rows, IntPredicate isTaken) {
    Slice first = slices.getFirst();
    InputBatch sample = first.batch().input();
    Copier copier = new Copier(memory, Copier.Sharing.DICTIONARIES);
    List<Column> columns = new ArrayList<>(sample.columns());
    for (int column = 0; column < columns.size(); column++) {
      if (isTaken.test(column)) {
        List<Piece> pieces = new ArrayList<>();
        for (Slice slice : slices) {
          Selection part = Selection.range(slice.from(), slice.to() - slice.from());
          pieces.add(
              new Piece(
                  Dictionaries.decoded(slice.batch().input().columns().get(column), memory), part));
        }
        columns.set(column, copier.join(pieces.getFirst().column().shape(), pieces));
      }
    }

    return new InputBatch(
        columns,
        rows,
        sample.firstRow() + first.from(),
        sample.firstNumber() + first.from(),
        false,
        sample.arguments(),
        memory);
  }

  @Override
  public void close() {
    batchMemory.close();
    memory.close();
    slices.forEach(Slice::close);
  }

  private static void rethrowUnlessTooLarge(ColumnException e) {
    if (!e.isTooLarge()) {
      throw e;
    }
  }
}
